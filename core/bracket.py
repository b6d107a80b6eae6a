"""A bracket's shape. A pairing is only a map from a player's number to a line."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from core.refusal import Refusal

MAX_DOUBLE = 1024


class Pairing(StrEnum):
    ADJACENT = "adjacent"  # It pairs 1 v 2 and 3 v 4. An odd player at the end gets a bye.
    SEEDED = "seeded"  # It pairs 1 v 16 and 8 v 9. The top seeds get the byes, all in round 1.


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"  # Its winners' side is the single-elimination bracket.


@dataclass(frozen=True, slots=True)
class Path:
    """A player's position in each round from the first, and the rounds sat out."""

    positions: tuple[int, ...]
    byes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Bracket:
    size: int
    pairing: Pairing = Pairing.ADJACENT
    format: Format = Format.SINGLE
    third_place: bool = False  # The semi-finals' losers then play each other.

    @classmethod
    def asked(cls, size: int, pairing: Pairing | None, format: Format) -> Self:
        """Returns the bracket that a user means, who may have left the pairing out."""
        if format == Format.SINGLE:
            return cls(size, pairing or Pairing.ADJACENT)
        if size > MAX_DOUBLE:
            raise Refusal("too_big_for_double", limit=MAX_DOUBLE)
        return cls(size, pairing or Pairing.SEEDED, format)

    @property
    def rounds(self) -> int:
        return max(self.size - 1, 0).bit_length()

    @property
    def byes(self) -> int:
        empty_lines = (1 << self.rounds) - self.size
        # Adjacent empty lines lie together at the end, and each whole block of them is one bye.
        return empty_lines if self.pairing == Pairing.SEEDED else empty_lines.bit_count()

    def __contains__(self, player: int) -> bool:
        return 1 <= player <= self.size

    def line(self, player: int) -> int:
        """Returns the player's line, from 1 at the top of the bracket padded to a power of two."""
        if self.pairing == Pairing.ADJACENT:
            return player
        # Each round folds the seeds in half, worst onto best. A seed's Gray code records
        # which folds move it, and read backwards that is its line.
        folds = (player - 1) ^ ((player - 1) >> 1)
        return int(f"{folds:0{self.rounds}b}"[::-1], 2) + 1

    def path(self, player: int, last_round: int) -> Path:
        index = self.line(player) - 1
        positions = [(index >> wins) + 1 for wins in range(last_round)]
        return Path(tuple(positions), self._bye_rounds(player, last_round))

    def _bye_rounds(self, player: int, last_round: int) -> tuple[int, ...]:
        if self.pairing == Pairing.SEEDED:
            return (1,) if player <= self.byes else ()
        # Only the last position of an odd field has no neighbour. Both count from 0 here.
        byes = []
        position, last = player - 1, self.size - 1
        for round_ in range(1, last_round + 1):
            if position == last and last % 2 == 0:
                byes.append(round_)
            position, last = position // 2, last // 2
        return tuple(byes)
