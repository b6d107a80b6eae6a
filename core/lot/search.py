"""Moves players round in cycles until no arrangement keeps teammates further apart.

This is min-cost flow by cancelling negative cycles, on the tree that drawing.py describes. The cost
is the pairs of teammates under each node, a node of one round outweighing all of the later ones.
It is convex, so an arrangement with no cheaper cycle is the best there is.

A vertex (team, node) is a player of that team passing through that node: up from their seat, then
down to another, whose holder has to move on in turn. Where a team has nobody, its player travels
free, so all teams share one ANYONE vertex there, and the graph stays near the roster's size.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heappop, heappush

ANYONE = -1
# Thousands of players with many protected could take minutes. Past this many steps (a count, not
# a clock, so that a draw repeats) the search finishes round 1 and leaves the rest as it stands.
MAX_EFFORT = 300_000
_BITS_A_ROUND = 64  # No count of pairs fills them, so a round outweighs all later ones.
Vertex = tuple[int, int]


def _weight(depth: int) -> int:
    """Weighs one pair of teammates under a node of this depth. Deeper is an earlier round."""
    return 1 << _BITS_A_ROUND * depth


class Search:
    def __init__(
        self, rounds: int, seats: dict[int, int], teams: list[int], protected: dict[int, int]
    ) -> None:
        """`seats` (leaf to player) is changed in place; `protected` maps a leaf to a team."""
        self.rounds, self.seats, self.teams = rounds, seats, teams
        self.weights = [_weight(depth) for depth in range(rounds + 2)]
        placed = protected | {leaf: teams[player] for leaf, player in seats.items()}
        self.counts = Counter(it for leaf, team in placed.items() for it in self._above(team, leaf))
        self.costs: dict[Vertex, int] = {}
        self.came_from: dict[Vertex, Vertex] = {}
        self.queue: list[tuple[int, int, Vertex]] = []
        self.effort = 0

    def improve(self, check_time: Callable[[], None]) -> None:
        """Runs Bellman-Ford from every vertex at once, and carries on after each cycle found."""
        for vertex, count in self.counts.items():
            if count > 1:
                self._enqueue(vertex)
        # No cycle is long enough to add savings this small up to one pair in round 1.
        below_round_one = self.weights[self.rounds] >> _BITS_A_ROUND // 2
        while self.queue:
            check_time()
            change, _, vertex = heappop(self.queue)
            if self.effort > MAX_EFFORT and -change < below_round_one:
                return
            changed = []
            for change, onward in self._savings(vertex):
                self.costs[onward] = self.costs.get(onward, 0) + change
                self.came_from[onward] = vertex
                changed.append(onward)
            # Every cycle takes somebody's seat, so only there is it worth looking for one.
            if changed and vertex[0] == ANYONE and vertex[1] in self.seats:
                changed += self._rotate(self._cycle_behind(vertex))
            for onward in changed:
                self._enqueue(onward)

    def _enqueue(self, vertex: Vertex) -> None:
        """The largest saving comes out first, and of equal ones the newest."""
        if savings := self._savings(vertex):
            self.effort += 1
            heappush(self.queue, (min(savings)[0], -self.effort, vertex))

    def _savings(self, vertex: Vertex) -> list[tuple[int, Vertex]]:
        """Returns the neighbours that are cheaper to reach through this vertex, with the saving."""
        here = self.costs.get(vertex, 0)
        return [
            (change, onward)
            for onward, step in self._steps(vertex)
            if (change := here + step - self.costs.get(onward, 0)) < 0
        ]

    def _above(self, team: int, leaf: int) -> list[Vertex]:
        return [(team, leaf >> up) for up in range(self.rounds + 1)]

    def _steps(self, vertex: Vertex) -> Iterator[tuple[Vertex, int]]:
        """Yields where the travelling player can go next, and the weighted pairs that it adds."""
        team, node = vertex
        depth = node.bit_length()
        if team == ANYONE:
            if depth <= self.rounds:
                yield from (((ANYONE, 2 * node), 0), ((ANYONE, 2 * node + 1), 0))
            elif node in self.seats:
                yield (self.teams[self.seats[node]], node), 0
        elif count := self.counts[vertex]:
            if node > 1:
                mates_left_behind = count - 1
                yield (team, node // 2), -mates_left_behind * self.weights[depth]
            for half in (2 * node, 2 * node + 1) if depth <= self.rounds else ():
                if not (mates := self.counts[team, half]):
                    yield (ANYONE, half), 0
                elif depth < self.rounds:  # Taking a teammate's own seat would change nothing.
                    yield (team, half), mates * self.weights[depth + 1]

    def _cycle_behind(self, vertex: Vertex) -> list[Vertex]:
        """Returns, backwards, the cycle that the cheapest way here comes out of, if any."""
        trail: dict[Vertex, int] = {}
        while vertex not in trail:
            if vertex not in self.came_from:
                return []
            trail[vertex], vertex = len(trail), self.came_from[vertex]
        return list(trail)[trail[vertex] :]

    def _rotate(self, cycle: list[Vertex]) -> list[Vertex]:
        """Moves each player on the cycle one seat on. Returns the vertices whose steps changed."""
        for vertex in cycle:
            del self.came_from[vertex]
        leaves = [node for team, node in cycle if team == ANYONE and node in self.seats]
        movers = [self.seats[leaf] for leaf in leaves[1:] + leaves[:1]]
        changed = []
        for leaf, player in zip(leaves, movers, strict=True):
            gone = self._above(self.teams[self.seats[leaf]], leaf)
            come = self._above(self.teams[player], leaf)
            self.counts.subtract(gone)
            self.counts.update(come)
            self.seats[leaf] = player
            changed += [(ANYONE, leaf), *gone, *come]
        return changed
