"""A draw is its entrants plus a log that only grows. All else is that log replayed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from core.answers import MeetAnswer, PathAnswer, meeting_from, path_from
from core.bracket import Bracket, Format, Pairing
from core.draw.changes import Applied, Change, Submission, Switched, Won, in_force
from core.draw.finding import NameIndex
from core.draw.player_table import PlayerId
from core.draw.state import DrawState
from core.engine.lookahead import Lookahead
from core.engine.numbering import Numbering
from core.engine.standings import FinalPlace
from core.lot.teams import lot_would_help, teammates_round
from core.players import Player
from core.refusal import Refusal
from core.roster.reader import Notes


@dataclass(frozen=True)
class Lot:
    number: int
    is_random: bool
    protect: int


def is_seed(number: int, lot: Lot | None) -> bool:
    """The numbers that a lot gives out say nothing of strength, so they are not shown."""
    return not lot or number <= lot.protect


class Call(NamedTuple):
    """A call is for two particular people in one match."""

    match: int
    a: PlayerId
    b: PlayerId

    @property
    def players(self) -> tuple[PlayerId, PlayerId]:
        return self.a, self.b


class ToldCall(NamedTuple):
    call: Call
    members: tuple[int, ...]  # These accounts were called.


class ToldResult(NamedTuple):
    call: Call
    winner: PlayerId

    @property
    def loser(self) -> PlayerId:
        return self.call.b if self.winner == self.call.a else self.call.a


class Announcement(NamedTuple):
    """What the record remembers of one message to the channel."""

    id: int  # A later message has a higher id.
    called: tuple[ToldCall, ...] = ()
    results: tuple[ToldResult, ...] = ()
    closed: tuple[Call, ...] = ()  # These were called off, or their results were taken back.
    ending: str | None = None  # It is a checksum of the top places, or "" if they were withdrawn.


class LastSubmission(NamedTuple):
    """This is the last submission with any change in force, which an undo takes back."""

    id: int
    start: int  # This is the position of its first change.
    in_force: list[Applied]


@dataclass(frozen=True)
class Draw:
    """A draw never alters. To change it, apply changes to `replay()` and pass that to `after`."""

    entrants: tuple[Player | None, ...]  # These are in their first order, and None is a typed BYE.
    pairing: Pairing
    format: Format = Format.SINGLE
    title: str | None = None
    lot: Lot | None = None
    # Versions 1.1 and 1.2 stored these. Nothing shows them, but a record must stay whole.
    old_notes: Notes = field(default_factory=Notes)
    author: int | None = None
    language: str | None = None  # The post keeps this language, whoever edits it later.
    third_place: bool = False
    is_copy: bool = False  # It was posted from a file, which anybody could have written.
    began_online: bool = False
    log: tuple[Submission, ...] = ()
    announcements: tuple[Announcement, ...] = ()

    @property
    def changes(self) -> list[Change]:
        return [change for submission in self.log for change in submission.changes]

    def replay(self) -> DrawState:
        authors = [submission.author for submission in self.log for _ in submission.changes]
        return DrawState(self.entrants, self.first_bracket(), self.changes, authors, self.online)

    def first_bracket(self) -> Bracket:
        """Returns the bracket as it was before any late entry."""
        bracket = Bracket.asked(len(self.entrants), self.pairing, self.format)
        if not self.third_place:
            return bracket
        if self.format == Format.DOUBLE:
            raise Refusal("third_in_double")
        numbers = [number for number, player in enumerate(self.entrants, 1) if player]
        if len(numbers) < 4:
            raise Refusal("third_needs_four")
        if len({(bracket.line(it) - 1) >> (bracket.rounds - 2) for it in numbers}) < 4:
            raise Refusal("third_needs_semis")  # One quarter of the bracket is empty.
        return replace(bracket, third_place=True)

    def after(
        self,
        state: DrawState,
        id_: int | None = None,
        author: int | None = None,
        even_if_empty: bool = False,
    ) -> "Draw":
        """Returns the draw with the state's new changes as one more submission."""
        new = tuple(state.changes[len(self.changes) :])
        if not new and not even_if_empty:
            return self
        taken = {submission.id for submission in self.log}
        id_ = id_ or next(it for it in count(1) if it not in taken)
        return replace(self, log=(*self.log, Submission(id_, author, new)))

    @cached_property
    def _state(self) -> DrawState:
        return self.replay()

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self._state.tournament)

    @property
    def players(self) -> Mapping[int, Player]:
        return self._state.players

    @property
    def bracket(self) -> Bracket:
        return self._state.tournament.bracket

    @property
    def numbering(self) -> Numbering:
        return self.lookahead.numbering

    @cached_property
    def ready(self) -> dict[int, tuple[int, ...]]:
        return self._state.tournament.ready()

    @property
    def champion(self) -> int | None:
        return self._state.tournament.champion

    @property
    def standings(self) -> dict[int, FinalPlace]:
        return self.lookahead.standings

    @property
    def history(self) -> list[Applied]:
        """Returns the changes that are in force, oldest first."""
        return list(self._state.history.values())

    @property
    def results(self) -> list[Applied]:
        return [it for it in self.history if isinstance(it.change, Won)]

    def result_of(self, match: int) -> Won:
        return self._state.result_of(match)

    def last_result(self, player: int) -> Won | None:
        results = self._state.tournament.results
        return next((self.result_of(it) for it in reversed(results) if player in results[it]), None)

    def author_of(self, result: Won) -> int | None:
        """A result from the terminal or from format 2 has no author, and counts as the draw's."""
        return self._state.author_of(result) or self.author

    def id_of(self, number: int) -> PlayerId:
        return self._state.id_of(number)

    def player_of(self, id_: PlayerId) -> Player:
        return self._state.player_of(id_)

    def carries_on(self, earlier: "Draw") -> bool:
        """Says whether this draw has the same entrants as another, and all of its changes."""
        changes = earlier.changes
        is_same = (self.entrants, self.lot) == (earlier.entrants, earlier.lot)
        is_same = is_same and self.first_bracket() == earlier.first_bracket()
        return is_same and self.changes[: len(changes)] == changes

    @property
    def has_begun(self) -> bool:
        return any(applied.player for applied in self.history)

    @cached_property
    def online(self) -> bool:
        """Says whether players are called to their matches, and may report them."""
        changes = self.changes
        standing = (changes[position] for position in in_force(changes))
        switches = [change for change in standing if isinstance(change, Switched)]
        return switches[-1].online if switches else self.began_online

    @property
    def teammates_round(self) -> int | None:
        return teammates_round(self.bracket, self.players)

    @property
    def would_gain_from_a_lot(self) -> bool:
        return not self.lot and lot_would_help(self.bracket, self.players)

    @property
    def last_submission(self) -> LastSubmission | None:
        history, start = self._state.history, len(self._state.changes)
        for submission in reversed(self.log):
            end, start = start, start - len(submission.changes)
            if in_force := [history[it] for it in range(start, end) if it in history]:
                return LastSubmission(submission.id, start, in_force)
        return None

    @property
    def index(self) -> NameIndex:
        return self._state.players.index

    def find(self, typed: str, member: int | None = None) -> int:
        return self._state.players.find(typed, member)

    def is_out(self, number: int) -> bool:
        return self.lookahead.is_out(number)

    def ask(self, numbers: Sequence[int]) -> MeetAnswer | PathAnswer:
        """Two players ask when they meet, and one asks for their path."""
        if len(numbers) == 2:
            return meeting_from(self.lookahead, *numbers)
        return path_from(self.lookahead, *numbers)
