"""When two players meet, if both keep winning."""

from dataclasses import dataclass
from typing import Literal

from core.bracket import Bracket, Pairing, Path

NEVER = -1
Reason = Literal["too_few_players", "no_such_player", "same_player"]


@dataclass(frozen=True, slots=True)
class Meeting:
    """The round and both paths up to it; or round -1, no paths and the reason."""

    round: int
    rounds: int
    paths: tuple[Path, ...] = ()
    reason: Reason | None = None


def meeting_round(size: int, a: int, b: int, pairing: Pairing = Pairing.ADJACENT) -> int:
    """Returns only the round, or -1. It is faster than `meet`, because it builds no paths."""
    if a == b or not (1 <= a <= size and 1 <= b <= size):
        return NEVER
    if pairing == Pairing.SEEDED:
        bracket = Bracket(size, pairing)
        a, b = bracket.line(a), bracket.line(b)
    # A round drops the last bit of a line's index; the two meet when the last difference goes.
    return ((a - 1) ^ (b - 1)).bit_length()


def meet(bracket: Bracket, a: int, b: int) -> Meeting:
    round_ = meeting_round(bracket.size, a, b, bracket.pairing)
    if round_ != NEVER:
        return Meeting(round_, bracket.rounds, (bracket.path(a, round_), bracket.path(b, round_)))
    if bracket.size < 2:
        return Meeting(NEVER, bracket.rounds, reason="too_few_players")
    if a in bracket and b in bracket:
        return Meeting(NEVER, bracket.rounds, reason="same_player")
    return Meeting(NEVER, bracket.rounds, reason="no_such_player")
