"""When two players meet, if both keep winning."""

from dataclasses import dataclass
from typing import Literal

from core.bracket import Bracket, Format, Pairing, Path
from core.double import OtherMeetings, other_meetings
from core.outlook import numbered_outlook

NEVER = -1
Reason = Literal["too_few_players", "no_such_player", "same_player"]


@dataclass(frozen=True, slots=True)
class Meeting:
    """The round and both paths up to it; or round -1, no paths and the reason."""

    round: int
    rounds: int
    paths: tuple[Path, ...] = ()
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class Solution:
    """All that there is to say about two numbered players."""

    bracket: Bracket
    a: int
    b: int
    meeting: Meeting
    round_if_seeded: int | None = None  # when nobody chose the pairing, and seeds would differ
    others: OtherMeetings | None = None  # in double elimination


def solve(
    size: int, a: int, b: int, pairing: Pairing | None = None, format: Format = Format.SINGLE
) -> Solution:
    """The solver behind /meet. With no pairing chosen, it also tries the numbers as seeds."""
    return solve_in(Bracket.asked(size, pairing, format), a, b, pairing)


def solve_in(bracket: Bracket, a: int, b: int, chosen: Pairing | None) -> Solution:
    meeting = meet(bracket, a, b)
    if bracket.format == Format.DOUBLE and not meeting.reason:
        others = other_meetings(numbered_outlook(bracket), a, b)
        return Solution(bracket, a, b, meeting, others=others)
    seeded = meeting.round if chosen else meeting_round(bracket.size, a, b, Pairing.SEEDED)
    if seeded != meeting.round:
        return Solution(bracket, a, b, meeting, round_if_seeded=seeded)
    return Solution(bracket, a, b, meeting)


def meeting_round(size: int, a: int, b: int, pairing: Pairing = Pairing.ADJACENT) -> int:
    """The round alone, or -1: the fast way in, with no paths to build."""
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
