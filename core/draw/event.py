"""A draw's named players and their tournament, and the rules for changing them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.bracket import Bracket, Format, Pairing
from core.draw.finding import NameIndex
from core.players import MAX_PLAYERS, Player
from core.refusal import Refusal
from core.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Won:
    number: int  # the winner's; their match is the one that was ready


@dataclass(frozen=True, slots=True)
class Withdrew:
    number: int


@dataclass(frozen=True, slots=True)
class Added:
    number: int
    player: Player


Change = Won | Withdrew | Added
Entry = tuple[Change, Player, Player | None]  # whom it was about, and their opponent


class Event:
    def __init__(self, entrants: Sequence[Player | None], pairing: Pairing, format: Format) -> None:
        self.players = {number: player for number, player in enumerate(entrants, 1) if player}
        self.numbers = {player.name: number for number, player in self.players.items()}
        self.tournament = Tournament(Bracket.asked(len(entrants), pairing, format), self.players)
        self.log: list[Entry] = []

    @cached_property
    def index(self) -> NameIndex:
        return NameIndex(self.players)

    def find(self, typed: str) -> int:
        """The number of the one player meant."""
        return self.numbers.get(typed) or self.index.find(typed)

    def ready_match(self, number: int) -> tuple[int, int]:
        """The match that this player can win now, and their opponent in it."""
        self._require_playing(number)
        slot = self.tournament.slot_of(number)
        if not (opponent := self.tournament.holders[slot ^ 1]):
            raise Refusal("no_opponent_yet", name=self.players[number].name)
        return slot // 2, opponent

    def apply(self, change: Change) -> None:
        """Changes nothing if it refuses."""
        opponent = None
        match change:
            case Won(number):
                opponent = self.players[self.ready_match(number)[1]]
                self.tournament.win(number)
            case Withdrew(number):
                self._require_playing(number)
                self.tournament.withdraw(number)
            case Added(number, player):
                self._add(number, player)
        self.log.append((change, self.players[change.number], opponent))

    def _require_playing(self, number: int) -> None:
        if number not in self.players:
            raise Refusal("no_such_player", player=number, size=len(self.players))
        if number in self.tournament.withdrawn:
            raise Refusal("already_withdrawn", name=self.players[number].name)
        if number in self.tournament.beaten:
            raise Refusal("already_out", name=self.players[number].name)
        if number == self.tournament.champion:
            raise Refusal("already_champion", name=self.players[number].name)

    @property
    def capacity(self) -> int:
        """The highest number that a player can have."""
        return min(1 << self.tournament.bracket.rounds, MAX_PLAYERS)

    def is_open(self, number: int) -> bool:
        return 1 <= number <= self.capacity and self.tournament.is_open(number)

    def _add(self, number: int, player: Player) -> None:
        if self.numbers.get(player.name, number) != number or not self.is_open(number):
            raise Refusal("already_entered", name=player.name)
        if replaced := self.players.get(number):
            del self.numbers[replaced.name]
        self.players[number], self.numbers[player.name] = player, number
        self.tournament.enter(number)
        self.__dict__.pop("index", None)
