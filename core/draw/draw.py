"""A draw is its entrants plus an ordered list of changes. All else is those changes replayed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.answers import MeetAnswer, PathAnswer, meeting_from, path_from
from core.bracket import Bracket, Format, Pairing
from core.draw.changes import Applied, Change
from core.draw.event import Event
from core.draw.finding import NameIndex
from core.lookahead import Lookahead
from core.numbering import Numbering
from core.players import Player
from core.roster.reader import Notes


@dataclass(frozen=True)
class Lot:
    number: int
    is_random: bool  # or the organiser chose it
    protect: int


@dataclass(frozen=True)
class Draw:
    """Never altered. To make changes, apply them to `replay()` and pass that to `after`."""

    entrants: tuple[Player | None, ...]  # by number, as first drawn; None is a typed BYE
    pairing: Pairing
    format: Format = Format.SINGLE
    title: str | None = None
    lot: Lot | None = None
    notes: Notes = field(default_factory=Notes)
    author: int | None = None
    language: str | None = None  # of its post, whoever edits that later
    changes: tuple[Change, ...] = ()

    def replay(self) -> Event:
        bracket = Bracket.asked(len(self.entrants), self.pairing, self.format)
        return Event(self.entrants, bracket, self.changes)

    def after(self, event: Event) -> "Draw":
        return replace(self, changes=event.changes)

    @cached_property
    def _event(self) -> Event:
        return self.replay()

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self._event.tournament)

    @property
    def players(self) -> Mapping[int, Player]:
        """By number, as they are now."""
        return self._event.players

    @property
    def bracket(self) -> Bracket:
        return self._event.tournament.bracket

    @property
    def numbering(self) -> Numbering:
        return self.lookahead.numbering

    @cached_property
    def ready(self) -> dict[int, tuple[int, int]]:
        return self._event.tournament.ready()

    @property
    def champion(self) -> int | None:
        return self._event.tournament.champion

    @property
    def history(self) -> Sequence[Applied]:
        return self._event.history

    @property
    def index(self) -> NameIndex:
        return self._event.index

    def find(self, typed: str) -> int:
        return self._event.find(typed)

    def is_out(self, number: int) -> bool:
        return self.lookahead.elimination(number) is not None

    def ask(self, numbers: Sequence[int]) -> MeetAnswer | PathAnswer:
        """Two players ask when they meet, and one asks for their path."""
        if len(numbers) == 2:
            return meeting_from(self.lookahead, *numbers)
        return path_from(self.lookahead, *numbers)
