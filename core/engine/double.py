"""What double elimination adds to an answer: meetings after a drop, and a projected run."""

from dataclasses import dataclass
from typing import NamedTuple

from core.bracket import Format, Pairing
from core.engine.lookahead import Lookahead
from core.engine.matches import Round, Side
from core.engine.standings import FinalPlace


@dataclass(frozen=True, slots=True)
class OtherMeetings:
    """The earliest losers' round for a first meeting and for a rematch, where there is one."""

    first: int | None
    rematch: int | None
    projected: tuple[Round, ...] | None  # A seeded bracket has them meet here if better seeds win.


@dataclass(frozen=True, slots=True)
class ProjectedMatch:
    round: Round
    opponent: int
    won: bool


@dataclass(frozen=True, slots=True)
class Run:
    matches: tuple[ProjectedMatch, ...]
    place: FinalPlace


class _WaysDown(NamedTuple):
    """These are the matches that a player can reach after a loss.

    The loss comes before, at or after their meeting with the other player.
    """

    before: set[int]
    at: set[int]
    after: set[int]

    @property
    def all(self) -> set[int]:
        return self.before | self.at | self.after


def other_meetings(lookahead: Lookahead, a: int, b: int) -> OtherMeetings:
    meeting = lookahead.meeting_match(a, b)
    assert meeting is not None
    of_a, of_b = _ways_down(lookahead, a, meeting), _ways_down(lookahead, b, meeting)
    # They miss each other on the winners' side only if one drops before they would meet.
    if_a_drops_early = of_a.before & of_b.all
    if_b_drops_early = of_b.before & of_a.all
    first = if_a_drops_early | if_b_drops_early
    # Otherwise one drops at their meeting, and the other must follow later.
    if_a_loses_it = of_a.at & of_b.after
    if_b_loses_it = of_b.at & of_a.after
    rematch = if_a_loses_it | if_b_loses_it
    have_played = any({a, b} == set(pair) for pair in lookahead.tournament.results.values())
    if have_played:
        first, rematch = set(), first

    projected = None
    if lookahead.bracket.pairing == Pairing.SEEDED:
        run = lookahead.projection.runs.get(a, ())
        projected = tuple(lookahead.numbering.round_of(index) for index, rival in run if rival == b)
    return OtherMeetings(_earliest(lookahead, first), _earliest(lookahead, rematch), projected)


def _ways_down(lookahead: Lookahead, player: int, meeting: int) -> _WaysDown:
    ways = _WaysDown(set(), set(), set())
    ahead = lookahead.matches_ahead(player)
    if lookahead.matches[ahead[0]].side == Side.LOSERS:
        ways.before.update(ahead)
    for index in ahead:
        if (drop := lookahead.drop_slot(index)) is not None:
            reached = (
                ways.before if index < meeting else ways.at if index == meeting else ways.after
            )
            reached.update(lookahead.matches.matches_from(drop))
    return ways


def _earliest(lookahead: Lookahead, matches: set[int]) -> int | None:
    if not matches:
        return None
    round_ = lookahead.numbering.round_of(min(matches))
    return round_.number if round_.side == Side.LOSERS else None


def projected_run(lookahead: Lookahead, player: int) -> Run | None:
    """Returns the player's run if better seeds win, or None unless seeded and double."""
    if (lookahead.bracket.format, lookahead.bracket.pairing) != (Format.DOUBLE, Pairing.SEEDED):
        return None
    round_of, is_favourite = lookahead.numbering.round_of, lookahead.tournament.is_favourite
    matches = tuple(
        ProjectedMatch(round_of(index), opponent, won=is_favourite(player, opponent))
        for index, opponent in lookahead.projection.runs.get(player, ())
    )
    lost = lookahead.projection.beaten.get(player)
    return Run(matches, FinalPlace(1) if lost is None else lookahead.standings_rule.of_loser(lost))
