"""How soon teammates can meet in a draw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from core.bracket import Bracket
from core.players import Player, loosely


@dataclass(frozen=True, slots=True)
class Clashes:
    """The earliest round in which teammates can meet, and the pairs who can, by number."""

    round: int
    pairs: tuple[tuple[int, int], ...]
    avoidable: bool  # whether a free draw by lot would keep teammates further apart


def team_ids(players: Sequence[Player]) -> list[int]:
    """The same number for teammates, and one of their own for those with no team."""
    first: dict[str, int] = {}
    return [
        first.setdefault(loosely(player.team), index) if player.team else index
        for index, player in enumerate(players)
    ]


def clashes(bracket: Bracket, players: Sequence[Player]) -> Clashes | None:
    """None when nobody has a teammate."""
    placed = sorted(
        (team, bracket.line(number) - 1, number) for number, team in enumerate(team_ids(players), 1)
    )
    # Of a team's players, those who can meet soonest are next to each other down the bracket.
    pairs = sorted(
        ((line ^ next_line).bit_length(), min(a, b), max(a, b))
        for (team, line, a), (next_team, next_line, b) in pairwise(placed)
        if team == next_team
    )
    if not pairs:
        return None
    earliest = pairs[0][0]
    # At best, each team is split as evenly as can be between the two sides of every match.
    uneven = False
    for won in range(bracket.rounds):
        sides = Counter((team, line >> won) for team, line, _ in placed)
        uneven |= any(count > sides[team, side ^ 1] + 1 for (team, side), count in sides.items())
    return Clashes(earliest, tuple((a, b) for round_, a, b in pairs if round_ == earliest), uneven)
