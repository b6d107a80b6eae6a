"""Drawing by lot: shuffle, deal, then search for anything better.

The bracket is a binary tree numbered as a heap: the final is node 1, node v has the halves 2v and
2v + 1, and the lines are its leaves. Players are indexes into the roster.
"""

from collections.abc import Callable, Sequence
from random import Random

from core.bracket import Bracket, Pairing
from core.lot.dealing import Dealer
from core.lot.search import Search
from core.lot.teams import team_ids
from core.players import Player
from core.refusal import Refusal


def draw_by_lot(
    players: Sequence[Player],
    lot: int,
    protect: int = 0,
    *,
    check_time: Callable[[], None] = lambda: None,
) -> tuple[Player, ...]:
    """Returns the players in a new seed order, the first `protect` of them where they were.

    As few pairs of teammates as possible can meet in round 1, then in round 2, and so on.
    A long search calls `check_time` as it goes, which can raise to abandon the draw.
    """
    if lot < 0:  # Random ignores the sign.
        raise Refusal("bad_lot", lot=lot)
    if not 0 <= protect <= len(players):
        raise Refusal("bad_protect", protect=protect, size=len(players))
    bracket, teams = Bracket(len(players), Pairing.SEEDED), team_ids(players)
    first_leaf = 1 << bracket.rounds
    leaves = [first_leaf + bracket.line(seed) - 1 for seed in range(1, len(players) + 1)]
    free_leaves = leaves[protect:]
    protected = {leaf: teams[player] for player, leaf in enumerate(leaves[:protect])}

    # Of Random's methods, only random() is promised to give the same on every Python. All that
    # follows sees only this order and who is whose teammate, which is what makes it fair.
    random = Random(lot).random
    drawn = sorted(range(protect, len(players)), key=lambda _: random())
    seats = Dealer(bracket.rounds, free_leaves, teams, protected, random).deal(drawn)
    if protected:  # With nobody protected, dealing is already exact.
        Search(bracket.rounds, seats, teams, protected).improve(check_time)
    return (*players[:protect], *(players[seats[leaf]] for leaf in free_leaves))
