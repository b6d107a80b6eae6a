"""Whom one player can face in each round."""

from dataclasses import dataclass
from heapq import merge
from itertools import islice

from core.bracket import Bracket, Pairing
from core.refusal import Refusal

MAX_LISTED = 8


@dataclass(frozen=True, slots=True)
class Opponents:
    """How many players could be the opponent in a round (0 is a bye), and the lowest few."""

    round: int
    count: int
    lowest: tuple[int, ...]


def opponents(bracket: Bracket, player: int) -> tuple[Opponents, ...]:
    if bracket.size < 2:
        raise Refusal("too_few_players", count=bracket.size)
    if player not in bracket:
        raise Refusal("no_such_player", player=player, size=bracket.size)
    rounds = []
    for round_ in range(1, bracket.rounds + 1):
        runs = _other_side(bracket, player, round_)
        lowest = tuple(islice(merge(*runs), MAX_LISTED))
        rounds.append(Opponents(round_, sum(map(len, runs)), lowest))
    return tuple(rounds)


def _other_side(bracket: Bracket, player: int, round_: int) -> list[range]:
    """Returns the players on the other side of a match as ranges, which cost no memory."""
    end = bracket.size + 1
    if bracket.pairing == Pairing.ADJACENT:
        width = 1 << (round_ - 1)
        first = (((player - 1) // width) ^ 1) * width + 1
        return [range(first, min(first + width, end))]
    # Seeds snake up and down the round's positions: 1 to field, then back, and so on.
    field = 1 << (bracket.rounds - round_ + 1)
    lap = 2 * field
    offset = (player - 1) % lap
    favourite = field - min(offset, lap - 1 - offset)
    return [range(favourite, end, lap), range(lap + 1 - favourite, end, lap)]
