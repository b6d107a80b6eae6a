"""The rest of a tournament, if the better seed always wins."""

from collections import defaultdict

from core.engine.tournament import EMPTY, Tournament, ends_the_event, unplayed_outcome


class Projection:
    """This keeps its own slots, because playing on a Tournament would take twice as long."""

    def __init__(self, tournament: Tournament) -> None:
        matches, holders = tournament.matches, list(tournament.holders)
        # Each player has a list of (match, opponent).
        self.runs = defaultdict[int, list[tuple[int, int]]](list)
        self.beaten = dict(tournament.beaten)
        for index, match in enumerate(matches):
            onward, drop = matches.winner_to[index], matches.loser_to.get(index)
            if holders[onward] is not None:
                continue
            upper, lower = holders[2 * index : 2 * index + 2]
            winner, loser = unplayed_outcome(upper, lower)
            if upper and lower:
                is_upper_better = tournament.is_favourite(upper, lower)
                winner, loser = (upper, lower) if is_upper_better else (lower, upper)
                self.runs[upper].append((index, lower))
                self.runs[lower].append((index, upper))
                if drop is None or ends_the_event(match, 2 * index + (winner == lower)):
                    self.beaten[loser], loser = index, EMPTY
            holders[onward] = winner
            if drop is not None:
                holders[drop] = loser
