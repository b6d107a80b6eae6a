"""A bracket's shape. A pairing is only a map from a player's number to a line."""

from dataclasses import dataclass
from enum import StrEnum


class Pairing(StrEnum):
    ADJACENT = "adjacent"  # 1 v 2, 3 v 4; an odd player at the end gets a bye
    SEEDED = "seeded"  # 1 v 16, 8 v 9; the top seeds get the byes, all in round 1


@dataclass(frozen=True, slots=True)
class Path:
    """A player's position in each round from the first, and the rounds sat out."""

    positions: tuple[int, ...]
    byes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Bracket:
    size: int
    pairing: Pairing = Pairing.ADJACENT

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
        """The player's line, from 1 at the top of the bracket padded to a power of two."""
        if self.pairing == Pairing.ADJACENT:
            return player
        # Each round folds the seeds in half, worst onto best. A seed's Gray code records
        # which folds move it, and read backwards that is its line.
        folds = (player - 1) ^ ((player - 1) >> 1)
        return int(f"{folds:0{self.rounds}b}"[::-1], 2) + 1

    def path(self, player: int, last_round: int) -> Path:
        index = self.line(player) - 1
        if self.pairing == Pairing.SEEDED:
            byes = [1] if player <= self.byes else []
        else:
            last = self.size - 1
            byes = [won + 1 for won in range(last_round) if (index >> won) ^ 1 > last >> won]
        return Path(tuple([(index >> won) + 1 for won in range(last_round)]), tuple(byes))
