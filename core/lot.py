"""A reproducible draw by lot that keeps teammates apart.

The bracket is a binary tree numbered as a heap: the final is node 1, node v has the halves 2v and
2v + 1, and the lines are its leaves. Players are indexes into the roster.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from core.bracket import Bracket, Pairing
from core.exchanges import Exchanges
from core.players import Player
from core.refusal import Refusal
from core.teams import team_ids


def draw_by_lot(players: Sequence[Player], lot: int, protect: int = 0) -> tuple[Player, ...]:
    """The players in a new seed order, the first `protect` of them where they were.

    As few pairs of teammates as possible can meet in round 1, then in round 2, and so on.
    """
    if lot < 0:  # Random ignores the sign
        raise Refusal("bad_lot", lot=lot)
    if not 0 <= protect <= len(players):
        raise Refusal("bad_protect", protect=protect, size=len(players))
    bracket, teams = Bracket(len(players), Pairing.SEEDED), team_ids(players)
    leaves = [(1 << bracket.rounds) + bracket.line(seed) - 1 for seed in range(1, len(players) + 1)]
    protected = {leaf: teams[player] for player, leaf in enumerate(leaves[:protect])}
    # Of Random's methods, only random() is promised to give the same on every Python. All that
    # follows sees only this order and who is whose teammate, which is what makes it fair.
    random = Random(lot).random
    drawn = sorted(range(protect, len(players)), key=lambda _: random())
    room = Counter(leaf >> up for leaf in leaves[protect:] for up in range(bracket.rounds + 1))
    kept = Counter(
        (team, leaf >> up) for leaf, team in protected.items() for up in range(bracket.rounds)
    )
    seats: dict[int, int] = {}

    def deal(node: int, group: list[int]) -> None:
        """Splits every team as evenly between the node's halves as their room allows."""
        if node >> bracket.rounds:
            seats[node] = group[0]
            return
        left, right = 2 * node, 2 * node + 1
        members = defaultdict(list)
        for player in group:
            members[teams[player]].append(player)
        # The pairs added by sending each next member left rather than right; ties go by lot.
        price = {
            player: kept[team, left] + gone - kept[team, right] - (len(mates) - 1 - gone) + random()
            for team, mates in members.items()
            for gone, player in enumerate(mates)
        }
        group = sorted(group, key=price.__getitem__)
        for half, share in ((left, group[: room[left]]), (right, group[room[left] :])):
            if share:
                deal(half, share)

    if drawn:
        deal(1, drawn)
    if protected:  # with nobody protected, dealing is already exact
        Exchanges(bracket.rounds, seats, teams, protected).exhaust()
    return (*players[:protect], *(players[seats[leaf]] for leaf in leaves[protect:]))
