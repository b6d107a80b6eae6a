"""Where a bracket's branches go: columns and rows, before any pixels."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean

from core import Bracket

MAX_ONE_SIDED = 32


@dataclass(frozen=True)
class Branch:
    """One position in one round: the line on which its holder comes to the match."""

    round: int
    position: int
    row: float
    mirrored: bool  # on the right-hand side, running leftwards


class Layout:
    """Empty lines get no row, so a bye is a branch with no opposite number."""

    def __init__(self, bracket: Bracket) -> None:
        self.two_sided = bracket.size > MAX_ONE_SIDED
        lines = sorted(map(bracket.line, range(1, bracket.size + 1)))
        half = 1 << (bracket.rounds - 1)
        sides = [lines]
        if self.two_sided:
            sides = [[it for it in lines if it <= half], [it for it in lines if it > half]]
        grown = [list(_grow(side, bracket.rounds)) for side in sides]
        # Shift the sides so that the finalists face each other.
        final_rows = [side[-1][2] for side in grown]
        self.branches = {
            (round_, position): Branch(
                round_, position, row + max(final_rows) - final_rows[index], mirrored=index == 1
            )
            for index, side in enumerate(grown)
            for round_, position, row in side
        }
        self.rows = max(branch.row for branch in self.branches.values()) + 1

    def opposite(self, branch: Branch) -> Branch | None:
        return self.branches.get((branch.round, ((branch.position - 1) ^ 1) + 1))

    def match_row(self, branch: Branch) -> float:
        return (branch.row + (self.opposite(branch) or branch).row) / 2


def _grow(lines: list[int], rounds: int) -> Iterator[tuple[int, int, float]]:
    """(round, position, row) of each branch, midway between the branches that lead to it."""
    rows = {line: float(row) for row, line in enumerate(lines)}
    for round_ in range(1, rounds + 1):
        feeders: dict[int, list[float]] = {}
        for position, row in rows.items():
            yield round_, position, row
            feeders.setdefault((position + 1) // 2, []).append(row)
        rows = {position: mean(pair) for position, pair in feeders.items()}
