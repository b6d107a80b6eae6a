"""What can happen to a draw. Each `kind` is its word in the record and in the catalogues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from core.players import Player

MAX_CHANGES = 30_000


@dataclass(frozen=True, slots=True)
class Won:
    kind: ClassVar = "won"
    match: int  # This is its index in the padded list, which no late entry alters.
    number: int
    loser: int


@dataclass(frozen=True, slots=True)
class Withdrew:
    kind: ClassVar = "withdrew"
    number: int


@dataclass(frozen=True, slots=True)
class Added:
    kind: ClassVar = "added"
    number: int
    player: Player


@dataclass(frozen=True, slots=True)
class Renamed:
    kind: ClassVar = "renamed"
    number: int
    name: str


@dataclass(frozen=True, slots=True)
class Linked:
    kind: ClassVar = "linked"
    number: int
    members: tuple[int, ...]  # These take the place of any that the player had.


@dataclass(frozen=True, slots=True)
class Switched:
    kind: ClassVar = "online"
    online: bool


@dataclass(frozen=True, slots=True)
class Reopened:
    kind: ClassVar = "reopened"
    # These count through all changes: a result, then those that depended on it.
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Undid:
    kind: ClassVar = "undid"
    positions: tuple[int, ...]


Change = Won | Withdrew | Added | Renamed | Linked | Switched | Reopened | Undid


class Submission(NamedTuple):
    """The changes that somebody made in one go. A log of these only ever grows."""

    id: int
    author: int | None
    changes: tuple[Change, ...]


class Applied(NamedTuple):
    """A change, with the people that it was about at the time.

    `other` is the loser, the player who was replaced or is back, or the player before a renaming.
    """

    change: Change
    player: Player | None = None
    other: Player | None = None


def in_force(changes: Sequence[Change]) -> list[int]:
    """Returns the positions of the changes that no later change takes back.

    Undoing a reopening takes the reopening back, and so restores its results.
    """
    positions, taken_back = [], set[int]()
    for position in reversed(range(len(changes))):
        change = changes[position]
        if position in taken_back:
            continue
        if isinstance(change, Reopened | Undid):
            taken_back.update(change.positions)
        if not isinstance(change, Undid):
            positions.append(position)
    return positions[::-1]
