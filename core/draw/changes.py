"""What can happen to a draw. Each `kind` is its word in the record and in the catalogues."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from core.players import Player

MAX_CHANGES = 30_000


@dataclass(frozen=True, slots=True)
class Won:
    kind: ClassVar = "won"
    number: int  # the winner's; their match is the one that was ready


@dataclass(frozen=True, slots=True)
class Withdrew:
    kind: ClassVar = "withdrew"
    number: int


@dataclass(frozen=True, slots=True)
class Added:
    kind: ClassVar = "added"
    number: int
    player: Player


Change = Won | Withdrew | Added


class Applied(NamedTuple):
    """A change, with the people that it was about at the time."""

    change: Change
    player: Player
    opponent: Player | None
