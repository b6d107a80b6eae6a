"""The two questions, "when do we meet?" and "whom could I face?", with one answer type each.

`solve` and `solve_path` answer for numbered players before any result, and in single elimination
build nothing. `meeting_from` and `path_from` answer from wherever a tournament stands.
"""

from dataclasses import dataclass
from typing import Literal

from core.bracket import Bracket, Format, Pairing, Path
from core.double import OtherMeetings, Run, other_meetings, projected_run
from core.lookahead import Elimination, Lookahead, Step, numbered_lookahead
from core.matches import Round, Side
from core.meeting import Reason, meet, meeting_round
from core.opponents import opponents


@dataclass(slots=True)
class MeetAnswer:
    """The round in which two players meet if both keep winning, or the reason why they cannot."""

    bracket: Bracket
    a: int
    b: int
    round: Round | None = None
    reason: Reason | Literal["out"] | None = None
    paths: tuple[Path, ...] = ()  # each one's positions, if they meet on the winners' side
    on_the_way: tuple[tuple[Step, ...], ...] = ()  # in a draw: each one's matches before that
    eliminations: tuple[Elimination, ...] = ()  # of those who are out
    others: OtherMeetings | None = None  # in double elimination
    round_if_seeded: int | None = None  # when nobody chose the pairing, and seeds would differ


@dataclass(slots=True)
class PathAnswer:
    bracket: Bracket
    player: int
    steps: tuple[Step, ...] = ()  # none for the champion
    run: Run | None = None
    elimination: Elimination | None = None


def solve(
    size: int, a: int, b: int, pairing: Pairing | None = None, format: Format = Format.SINGLE
) -> MeetAnswer:
    """The solver behind /meet. With no pairing chosen, it also tries the numbers as seeds."""
    bracket = Bracket.asked(size, pairing, format)
    answer = _on_the_winners_side(bracket, a, b)
    if answer.round and format == Format.DOUBLE:
        answer.others = other_meetings(numbered_lookahead(bracket), a, b)
    elif answer.round and not pairing:
        as_seeds = meeting_round(size, a, b, Pairing.SEEDED)
        answer.round_if_seeded = as_seeds if as_seeds != answer.round.number else None
    return answer


def _on_the_winners_side(bracket: Bracket, a: int, b: int) -> MeetAnswer:
    meeting = meet(bracket, a, b)
    round_ = None if meeting.reason else Round(Side.WINNERS, meeting.round, meeting.rounds)
    return MeetAnswer(bracket, a, b, round_, meeting.reason, meeting.paths)


def solve_path(bracket: Bracket, player: int) -> PathAnswer:
    rounds = opponents(bracket, player)  # which also refuses a player who is not there
    if bracket.format == Format.DOUBLE:
        return path_from(numbered_lookahead(bracket), player)
    steps = (Step(Round(Side.WINNERS, it.round, len(rounds)), it.count, it.lowest) for it in rounds)
    return PathAnswer(bracket, player, tuple(steps))


def solve_routes(
    bracket: Bracket, players: list[int], chosen: Pairing | None
) -> MeetAnswer | PathAnswer | None:
    """What a picture's routes show: a meeting for two players, and a path for one."""
    if len(players) == 2:
        return solve(bracket.size, players[0], players[1], chosen, bracket.format)
    return solve_path(bracket, players[0]) if players else None


def meeting_from(lookahead: Lookahead, a: int, b: int) -> MeetAnswer:
    bracket = lookahead.bracket
    if a == b:
        return MeetAnswer(bracket, a, b, reason="same_player")
    if eliminations := tuple(filter(None, map(lookahead.elimination, (a, b)))):
        return MeetAnswer(bracket, a, b, reason="out", eliminations=eliminations)

    match = lookahead.meeting_match(a, b)
    answer = MeetAnswer(bracket, a, b, round_ := lookahead.numbering.round_of(match))
    if round_.side == Side.WINNERS:
        answer.paths = meet(bracket, a, b).paths
    answer.on_the_way = tuple(
        tuple(step for step in lookahead.steps(player, match, rival) if step.count)
        for player, rival in ((a, b), (b, a))
    )
    if bracket.format == Format.DOUBLE:
        answer.others = other_meetings(lookahead, a, b)
    return answer


def path_from(lookahead: Lookahead, player: int) -> PathAnswer:
    tournament, elimination = lookahead.tournament, lookahead.elimination(player)
    if elimination or player == tournament.champion:
        return PathAnswer(lookahead.bracket, player, elimination=elimination)
    # Until the winners' side is won, the grand final's opponent could be almost anybody.
    is_unbeaten = lookahead.side(tournament.slot_of(player)) == Side.WINNERS
    steps = lookahead.steps(player, before=tournament.matches.grand_final if is_unbeaten else None)
    return PathAnswer(lookahead.bracket, player, steps, projected_run(lookahead, player))
