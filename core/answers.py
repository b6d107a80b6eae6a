"""The two questions, "when do we meet?" and "whom could I face?", with one answer type each.

`solve` and `solve_path` answer for numbered players before any result, and in single elimination
build nothing. `meeting_from` and `path_from` answer from wherever a tournament stands.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.bracket import Bracket, Format, Pairing, Path
from core.engine.double import OtherMeetings, Run, other_meetings, projected_run
from core.engine.lookahead import Finish, Lookahead, Step, numbered_lookahead
from core.engine.matches import Round, Side
from core.meeting import Reason, meet, meeting_round
from core.opponents import opponents


class AfterLoss(NamedTuple):
    """The earliest that a player who has dropped can meet one who has not, and what that takes."""

    round: Round
    unbeaten: int
    must_lose: Round
    met_in: int  # These two are the matches of those rounds.
    lost_in: int


class NextMatch(NamedTuple):
    number: int
    is_ready: bool
    step: Step


@dataclass(slots=True)
class MeetAnswer:
    """The round in which two players meet if both keep winning, or the reason why they cannot."""

    bracket: Bracket
    a: int
    b: int
    round: Round | None = None
    reason: Reason | Literal["out", "apart"] | None = None
    paths: tuple[Path, ...] = ()  # Only a meeting on the winners' side has paths.
    on_the_way: tuple[tuple[Step, ...], ...] = ()  # A draw lists each one's earlier matches.
    finishes: tuple[Finish, ...] = ()  # These are the players with no match left.
    after_loss: AfterLoss | None = None
    may_play_for_third: bool = False  # They do if both lose their semi-finals.
    others: OtherMeetings | None = None
    # It is set if no pairing was chosen, and seeds would differ.
    round_if_seeded: int | None = None


@dataclass(slots=True)
class PathAnswer:
    bracket: Bracket
    player: int
    steps: tuple[Step, ...] = ()
    run: Run | None = None
    next_match: NextMatch | None = None
    finish: Finish | None = None


def solve(
    size: int, a: int, b: int, pairing: Pairing | None = None, format: Format = Format.SINGLE
) -> MeetAnswer:
    """Answers /meet. With no pairing chosen, it also tries the numbers as seeds."""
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
    rounds = opponents(bracket, player)
    if bracket.format == Format.DOUBLE:
        return path_from(numbered_lookahead(bracket), player)
    steps = (Step(Round(Side.WINNERS, it.round, len(rounds)), it.count, it.lowest) for it in rounds)
    return PathAnswer(bracket, player, tuple(steps))


def solve_routes(
    bracket: Bracket, players: list[int], chosen: Pairing | None
) -> MeetAnswer | PathAnswer | None:
    """Answers for a picture's routes: a meeting for two players, and a path for one."""
    if len(players) == 2:
        return solve(bracket.size, players[0], players[1], chosen, bracket.format)
    return solve_path(bracket, players[0]) if players else None


def meeting_from(lookahead: Lookahead, a: int, b: int) -> MeetAnswer:
    bracket = lookahead.bracket
    if a == b:
        return MeetAnswer(bracket, a, b, reason="same_player")
    if finishes := tuple(filter(None, map(lookahead.finish, (a, b)))):
        return MeetAnswer(bracket, a, b, reason="out", finishes=finishes)

    match = lookahead.meeting_match(a, b)
    after_loss = meeting_after_loss(lookahead, a, b)
    if match is None:  # One of them is to play for third place.
        round_ = after_loss.round if after_loss else None
        reason: Literal["apart"] | None = None if after_loss else "apart"
        return MeetAnswer(bracket, a, b, round_, reason, after_loss=after_loss)

    round_ = lookahead.numbering.round_of(match)
    answer = MeetAnswer(bracket, a, b, round_, after_loss=after_loss)
    if bracket.third_place and round_.number == bracket.rounds:
        answer.may_play_for_third = bool(_drops(lookahead, a) and _drops(lookahead, b))
    if round_.side == Side.WINNERS:
        answer.paths = meet(bracket, a, b).paths
    answer.on_the_way = tuple(
        tuple(step for step in lookahead.steps(player, match, rival) if step.count)
        for player, rival in ((a, b), (b, a))
    )
    if bracket.format == Format.DOUBLE:
        answer.others = other_meetings(lookahead, a, b)
    return answer


def _drops(lookahead: Lookahead, player: int) -> dict[int, int]:
    """Returns the slot that a loss in each match ahead would send the player to."""
    slots = {index: lookahead.drop_slot(index) for index in lookahead.matches_ahead(player)}
    return {index: slot for index, slot in slots.items() if slot is not None}


def meeting_after_loss(lookahead: Lookahead, a: int, b: int) -> AfterLoss | None:
    return _after_loss(lookahead, a, b) or _after_loss(lookahead, b, a)


def _after_loss(lookahead: Lookahead, dropped: int, unbeaten: int) -> AfterLoss | None:
    ahead = lookahead.matches_ahead(dropped)
    if lookahead.matches[ahead[0]].side == Side.WINNERS:
        return None
    chances = [
        (meeting, lost)
        for lost, slot in _drops(lookahead, unbeaten).items()
        for meeting in lookahead.matches.matches_from(slot)
        if meeting in ahead
    ]
    if not chances:
        return None
    (met_in, lost_in), round_of = min(chances), lookahead.numbering.round_of
    return AfterLoss(round_of(met_in), unbeaten, round_of(lost_in), met_in, lost_in)


def path_from(lookahead: Lookahead, player: int) -> PathAnswer:
    if finish := lookahead.finish(player):
        return PathAnswer(lookahead.bracket, player, finish=finish)
    slot = lookahead.tournament.slot_of(player)
    # Until the winners' side is won, the grand final's opponent could be almost anybody.
    is_unbeaten = lookahead.side(slot) == Side.WINNERS
    steps = lookahead.steps(player, before=lookahead.matches.grand_final if is_unbeaten else None)
    run = projected_run(lookahead, player)

    number, is_ready = lookahead.numbering.numbers[slot // 2], bool(lookahead.holders[slot ^ 1])
    next_match = NextMatch(number, is_ready, next(step for step in steps if step.count))
    return PathAnswer(lookahead.bracket, player, steps, run, next_match)
