"""The rest of a tournament, if the better seed always wins."""

from collections import Counter, defaultdict

from core.matches import Side
from core.tournament import EMPTY, Tournament, ends_the_event, unplayed_outcome


class Projection:
    def __init__(self, tournament: Tournament) -> None:
        self.matches = matches = tournament.matches
        self.runs = defaultdict[int, list[tuple[int, int]]](list)  # player -> (match, opponent)
        self.beaten = dict(tournament.beaten)
        holders = list(tournament.holders)
        for index, match in enumerate(matches):
            onward, drop = matches.winner_to[index], matches.loser_to.get(index)
            if holders[onward] is not None:
                continue
            upper, lower = holders[2 * index : 2 * index + 2]
            winner, loser = unplayed_outcome(upper, lower)
            if upper and lower:
                winner, loser = min(upper, lower), max(upper, lower)
                self.runs[upper].append((index, lower))
                self.runs[lower].append((index, upper))
                if drop is None or ends_the_event(match, 2 * index + (winner == lower)):
                    self.beaten[loser], loser = index, EMPTY
            holders[onward] = winner
            if drop is not None:
                holders[drop] = loser
        self.out_at = Counter(map(self._progress, self.beaten.values()))

    def _progress(self, index: int) -> tuple[bool, int]:
        match = self.matches[index]
        return match.side == Side.FINAL, match.stage

    def place(self, player: int) -> tuple[int, bool]:
        """Where the player finishes, and whether others share that place."""
        if player not in self.beaten:
            return 1, False
        progress = self._progress(self.beaten[player])
        outlasted_by = 1 + sum(count for later, count in self.out_at.items() if later > progress)
        return outlasted_by + 1, self.out_at[progress] > 1
