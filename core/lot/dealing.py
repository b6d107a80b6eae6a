"""Deals players down the tree, splitting every team as evenly as each node's halves allow."""

from collections import Counter, defaultdict
from collections.abc import Callable


class Dealer:
    def __init__(
        self,
        rounds: int,
        free_leaves: list[int],
        teams: list[int],
        protected: dict[int, int],
        random: Callable[[], float],
    ) -> None:
        """`protected` maps a leaf to the team of the player who keeps it."""
        self.rounds, self.teams, self.random = rounds, teams, random
        self.room = Counter(leaf >> up for leaf in free_leaves for up in range(rounds + 1))
        self.kept = Counter(
            (team, leaf >> up) for leaf, team in protected.items() for up in range(rounds)
        )
        self.seats: dict[int, int] = {}

    def deal(self, group: list[int], node: int = 1) -> dict[int, int]:
        """Seats the group under the node. Returns the player on each leaf."""
        is_leaf = node >> self.rounds
        if group and is_leaf:
            self.seats[node] = group[0]
        elif group:
            left, right = 2 * node, 2 * node + 1
            prices = self._prices(group, left, right)
            cheapest_first = sorted(group, key=prices.__getitem__)
            self.deal(cheapest_first[: self.room[left]], left)
            self.deal(cheapest_first[self.room[left] :], right)
        return self.seats

    def _prices(self, group: list[int], left: int, right: int) -> dict[int, float]:
        """Prices players by the pairs added if they go left, not right. A lot breaks ties."""
        members = defaultdict(list)
        for player in group:
            members[self.teams[player]].append(player)
        prices = {}
        for team, mates in members.items():
            for gone_left, player in enumerate(mates):
                on_left = self.kept[team, left] + gone_left
                on_right = self.kept[team, right] + len(mates) - 1 - gone_left
                prices[player] = on_left - on_right + self.random()
        return prices
