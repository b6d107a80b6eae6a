"""A draw replayed: its named players, their tournament, and the rules for changing them."""

from collections.abc import Iterable, Sequence

from core.bracket import Bracket
from core.draw.changes import MAX_CHANGES, Added, Applied, Change, Withdrew, Won
from core.draw.finding import NameIndex
from core.players import MAX_NAME, MAX_PLAYERS, Player
from core.refusal import Refusal
from core.roster.cells import public_text
from core.roster.places import is_bye
from core.tournament import Tournament


class Event:
    """A change that is refused alters nothing."""

    def __init__(
        self, entrants: Sequence[Player | None], bracket: Bracket, changes: Iterable[Change]
    ) -> None:
        self.entrants, self.first_bracket = entrants, bracket
        self._replay(changes)

    def _replay(self, changes: Iterable[Change]) -> None:
        self.players = {number: it for number, it in enumerate(self.entrants, 1) if it}
        self.numbers = {player.name: number for number, player in self.players.items()}
        self.tournament = Tournament(self.first_bracket, self.players)
        self.history: list[Applied] = []
        self._index: NameIndex | None = None
        for change in changes:
            self.apply(change)

    @property
    def changes(self) -> tuple[Change, ...]:
        return tuple(applied.change for applied in self.history)

    @property
    def index(self) -> NameIndex:
        self._index = self._index or NameIndex(self.players)
        return self._index

    def find(self, typed: str) -> int:
        """The number of the one player meant."""
        return self.numbers.get(typed) or self.index.find(typed)

    def win(self, typed: str) -> None:
        self.apply(Won(self.find(typed)))

    def win_as_shown(self, shown: "Event", winners: Iterable[int]) -> None:
        """Only in the matches that were ready in an earlier state, between the same people."""
        decided_before = dict(self.tournament.results)
        for number in dict.fromkeys(winners):
            match, opponent = shown._ready_match(number)
            a, b = shown.players[number], shown.players[opponent]
            if match in decided_before:
                winner = self.players[decided_before[match][0]]
                raise Refusal("already_decided", a=a.name, b=b.name, winner=winner.name)
            if match in self.tournament.results:
                raise Refusal("two_winners", a=a.name, b=b.name)
            holders = self.tournament.holders[2 * match : 2 * match + 2]
            if {self.players.get(holder or 0) for holder in holders} != {a, b}:
                raise Refusal("match_changed", a=a.name, b=b.name)
            self.apply(Won(number))

    def withdraw(self, typed: str) -> None:
        self.apply(Withdrew(self.find(typed)))

    def add(self, name: str, members: tuple[int, ...] = ()) -> None:
        name = public_text(name, 0)
        if not name or is_bye(name) or len(name) > MAX_NAME:
            raise Refusal("not_a_name", limit=MAX_NAME)
        by_id = [self.index.by_member[it] for it in members if it in self.index.by_member]
        if not (known := by_id or self.index.named(name)):
            self.apply(Added(self._free_number(), Player(name, members=members)))
        elif not by_id and members:
            raise Refusal("already_entered", name=name)
        elif self._is_open(known[0]):  # they withdrew, and are back
            self.apply(Added(known[0], self.players[known[0]]))
        elif known[0] in self.tournament.withdrawn:
            raise Refusal("place_gone", name=self.players[known[0]].name)
        else:
            raise Refusal("already_entered", name=self.players[known[0]].name)

    def undo(self, count: int = 1) -> None:
        if count > len(self.history):
            raise Refusal("nothing_to_undo")
        self._replay(self.changes[:-count])

    def apply(self, change: Change) -> None:
        if len(self.history) >= MAX_CHANGES:
            raise Refusal("too_many_changes", limit=MAX_CHANGES)
        opponent = None
        match change:
            case Won(number):
                opponent = self.players[self._ready_match(number)[1]]
                self.tournament.win(number)
            case Withdrew(number):
                self._require_playing(number)
                self.tournament.withdraw(number)
            case Added(number, player):
                self._enter(number, player)
        self.history.append(Applied(change, self.players[change.number], opponent))

    def _ready_match(self, number: int) -> tuple[int, int]:
        """The match that this player can win now, and their opponent in it."""
        self._require_playing(number)
        slot = self.tournament.slot_of(number)
        if not (opponent := self.tournament.holders[slot ^ 1]):
            raise Refusal("no_opponent_yet", name=self.players[number].name)
        return slot // 2, opponent

    def _require_playing(self, number: int) -> None:
        if number not in self.players:
            raise Refusal("no_such_player", player=number, size=len(self.players))
        if number in self.tournament.withdrawn:
            raise Refusal("already_withdrawn", name=self.players[number].name)
        if number in self.tournament.beaten:
            raise Refusal("already_out", name=self.players[number].name)
        if number == self.tournament.champion:
            raise Refusal("already_champion", name=self.players[number].name)

    def _free_number(self) -> int:
        bracket, withdrawn = self.tournament.bracket, self.tournament.withdrawn
        typed_byes = [it for it in range(1, bracket.size) if it not in self.players]
        next_seed = bracket.size + 1
        for number in (*withdrawn, *typed_byes, next_seed):
            if self._is_open(number):
                return number
        if typed_byes or next_seed <= self._highest_number:
            raise Refusal("bye_gone", seed=min(typed_byes, default=next_seed))
        raise Refusal("places_gone") if withdrawn else Refusal("bracket_full")

    @property
    def _highest_number(self) -> int:
        return min(1 << self.tournament.bracket.rounds, MAX_PLAYERS)

    def _is_open(self, number: int) -> bool:
        return 1 <= number <= self._highest_number and self.tournament.is_open(number)

    def _enter(self, number: int, player: Player) -> None:
        if self.numbers.get(player.name, number) != number or not self._is_open(number):
            raise Refusal("already_entered", name=player.name)
        if replaced := self.players.get(number):
            del self.numbers[replaced.name]
        self.players[number], self.numbers[player.name] = player, number
        self.tournament.enter(number)
        self._index = None
