"""What double elimination adds to an answer: meetings after a drop, and a projected run."""

from dataclasses import dataclass

from core.bracket import Format, Pairing
from core.matches import Round, Side
from core.outlook import Outlook


@dataclass(frozen=True, slots=True)
class OtherMeetings:
    """The earliest losers' round for a first meeting and for a rematch, where there is one."""

    first: int | None
    rematch: int | None
    projected: tuple[Round, ...] | None  # if seeded: where they meet when better seeds win


@dataclass(frozen=True, slots=True)
class ProjectedMatch:
    round: Round
    opponent: int
    won: bool


@dataclass(frozen=True, slots=True)
class Run:
    matches: tuple[ProjectedMatch, ...]
    place: int
    joint: bool


def other_meetings(outlook: Outlook, a: int, b: int) -> OtherMeetings:
    """For two players who are still in."""
    meeting = outlook.meeting_match(a, b)
    a_before, a_there, a_after = _ways_down(outlook, a, meeting)
    b_before, b_there, b_after = _ways_down(outlook, b, meeting)
    # They miss each other above only if one of them is gone by then.
    first = a_before & (b_before | b_there | b_after) | b_before & (a_there | a_after)
    rematch = a_there & b_after | b_there & a_after
    if any({a, b} == set(players) for players in outlook.tournament.results.values()):
        first, rematch = set(), first

    projected = None
    if outlook.bracket.pairing == Pairing.SEEDED:
        run = outlook.projection.runs.get(a, ())
        projected = tuple(outlook.listing.round_of(index) for index, rival in run if rival == b)
    return OtherMeetings(_earliest(outlook, first), _earliest(outlook, rematch), projected)


def _ways_down(outlook: Outlook, player: int, meeting: int) -> tuple[set[int], set[int], set[int]]:
    """The matches that a player can reach by dropping before, at and after a match."""
    before, there, after = set[int](), set[int](), set[int]()
    ahead = outlook.matches_ahead(player)
    if outlook.wiring.matches[ahead[0]].side == Side.LOSERS:
        before.update(ahead)
    for index in ahead:
        if (drop := outlook.drop_slot(index)) is not None:
            reached = before if index < meeting else there if index == meeting else after
            reached.update(outlook.wiring.matches_from(drop))
    return before, there, after


def _earliest(outlook: Outlook, matches: set[int]) -> int | None:
    if not matches:
        return None
    round_ = outlook.listing.round_of(min(matches))
    return round_.number if round_.side == Side.LOSERS else None


def projected_run(outlook: Outlook, player: int) -> Run | None:
    """None unless the bracket is seeded double elimination."""
    if (outlook.bracket.format, outlook.bracket.pairing) != (Format.DOUBLE, Pairing.SEEDED):
        return None
    matches = tuple(
        ProjectedMatch(outlook.listing.round_of(index), opponent, won=player < opponent)
        for index, opponent in outlook.projection.runs.get(player, ())
    )
    return Run(matches, *outlook.projection.place(player))
