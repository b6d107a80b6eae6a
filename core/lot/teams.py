"""How soon teammates can meet in a draw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from core.bracket import Bracket
from core.meeting import meeting_round
from core.players import Player, team_key


def team_ids(players: Sequence[Player]) -> list[int]:
    """Numbers the teams. Each player with no team gets a number of their own."""
    first: dict[str, int] = {}
    return [
        first.setdefault(team_key(player.team), index) if player.team else index
        for index, player in enumerate(players)
    ]


def teammates_round(bracket: Bracket, players: Mapping[int, Player]) -> int | None:
    """Returns the first round in which teammates can meet, or None when nobody has a teammate."""
    # Of a team's players, those who can meet soonest are next to each other down the bracket.
    rounds = (
        meeting_round(bracket.size, a, b, bracket.pairing)
        for (team, _, a), (next_team, _, b) in pairwise(_placed(bracket, players))
        if team == next_team
    )
    return min(rounds, default=None)


def lot_would_help(bracket: Bracket, players: Mapping[int, Player]) -> bool:
    """Says whether any team could be split more evenly between the two sides of a match."""
    placed = _placed(bracket, players)
    for won in range(bracket.rounds):
        sides = Counter((team, index >> won) for team, index, _ in placed)
        if any(count > sides[team, side ^ 1] + 1 for (team, side), count in sides.items()):
            return True
    return False


def _placed(bracket: Bracket, players: Mapping[int, Player]) -> list[tuple[int, int, int]]:
    """Returns (team, line index, number) for each player, by team and then down the bracket."""
    teams = zip(players, team_ids(list(players.values())), strict=True)
    return sorted((team, bracket.line(number) - 1, number) for number, team in teams)
