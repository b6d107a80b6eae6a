"""The channel is told the difference between what it has been told and how the draw stands.

A ready pairing that was not called is called. A called one that is neither ready nor played is
off. A result that was not told is told, and one that no longer stands is taken back. That one rule
covers corrections, late entries, a spell offline and a message that did not go out.

A player may read only their pings, so they are pinged whenever the last one stops being true.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from core.accounts import MAX_ACCOUNTS
from core.draw.changes import Reopened, Undid, Won
from core.draw.draw import Announcement, Call, Draw, ToldCall, ToldResult
from core.draw.player_table import PlayerId
from core.draw.state import Effect

TOP_PLACES = 8


class Told:
    """What a draw's announcements add up to: the channel's last word on each pairing."""

    def __init__(self, draw: Draw) -> None:
        self.calls: dict[Call, tuple[int, ...]] = {}
        self.results: dict[ToldResult, None] = {}  # Two instances may each have told a winner.
        self.ever_closed: set[Call] = set()
        self.called_at: dict[Call, int] = {}
        self.ending: str | None = None
        for id_, called, results, closed, ending in draw.announcements:
            for call in (*closed, *(it.call for it in called)):
                self.results.pop(ToldResult(call, call.a), None)
                self.results.pop(ToldResult(call, call.b), None)
            for call in (*closed, *(it.call for it in results)):
                self.calls.pop(call, None)
            self.ever_closed.update(closed)
            self.results.update(dict.fromkeys(results))
            self.calls.update(called)
            self.called_at.update((call, id_) for call, _ in called)
            self.ending = self.ending if ending is None else ending


class Cause(NamedTuple):
    """How a result came to count or to stop counting, and who did that."""

    effect: Effect
    author: int | None = None


class UntoldResult(NamedTuple):
    result: ToldResult
    cause: Cause
    to_ping: Sequence[PlayerId]


@dataclass
class Untold:
    taken_back: list[UntoldResult] = field(default_factory=list)
    results: list[UntoldResult] = field(default_factory=list)
    off: list[Call] = field(default_factory=list)
    passed_on: list[ToldCall] = field(default_factory=list)  # These accounts no longer play.
    to_call: list[ToldCall] = field(default_factory=list)
    ending: str | None = None
    corrects_an_ending: bool = False


def untold(draw: Draw) -> Untold:
    """A draw that is not online has only its ending to tell."""
    told, ending = Told(draw), ending_of(draw)
    to_tell = Untold(corrects_an_ending=told.ending is not None)
    if ending != (told.ending or ""):
        to_tell.ending = ending
    if not draw.online:
        return to_tell
    ready, results, (why_in, why_out) = ready_calls(draw), results_of(draw), _causes(draw)
    standing, played = set(results), {result.call for result in results}
    for result in (it for it in told.results if it not in standing):
        cause = why_out.get(result.call.match, Cause(Effect.LOST))
        to_tell.taken_back.append(UntoldResult(result, cause, result.call.players))
    corrected = {it.result.call for it in to_tell.taken_back}
    cancelled = corrected | told.ever_closed.difference(told.calls)
    for result in (it for it in results if it not in told.results or it.call in corrected):
        cause = why_in[result.call.match]
        to_tell.results.append(
            UntoldResult(result, cause, _must_hear(draw, result, cause, cancelled))
        )
    to_tell.off = [call for call in told.calls if call not in played and call not in ready]
    for call, members in told.calls.items():
        playing = accounts_to_ping(draw, call.players)
        if gone := tuple(it for it in members if it not in playing):
            to_tell.passed_on.append(ToldCall(call, gone))

    # A call that still stands is repeated if another ping would otherwise be a player's last.
    pinged = {player for it in (*to_tell.taken_back, *to_tell.results) for player in it.to_ping}
    pinged.update(player for call in to_tell.off for player in call.players)
    # If the calls do not all fit, whoever has waited longest for one goes first.
    in_turn = sorted(ready, key=lambda call: told.called_at.get(call, -1))
    for call, members in (as_called(draw, it) for it in in_turn):
        if told.calls.get(call) != members or pinged.intersection(call.players):
            to_tell.to_call.append(ToldCall(call, members))
    return to_tell


def _must_hear(
    draw: Draw, result: ToldResult, cause: Cause, cancelled: set[Call]
) -> Sequence[PlayerId]:
    """Both players hear of a result that undoes a ping, and a loser hears of a winner's claim."""
    if cause.effect is Effect.RESTORED or result.call in cancelled:
        return result.call.players
    return [result.loser] if cause.author in draw.player_of(result.winner).members else []


def _causes(draw: Draw) -> tuple[dict[int, Cause], dict[int, Cause]]:
    """Returns, by match, what last gave it a result and what last took one away."""
    changes, why_in, why_out = draw.changes, dict[int, Cause](), dict[int, Cause]()

    def note(causes: dict[int, Cause], positions: Sequence[int], cause: Cause) -> None:
        results = (changes[position] for position in positions)
        causes.update((it.match, cause) for it in results if isinstance(it, Won))

    for _, author, submitted in draw.log:
        for change in submitted:
            if isinstance(change, Won):
                why_in[change.match] = Cause(Effect.MADE, author)
            elif isinstance(change, Reopened):
                note(why_out, change.positions, Cause(Effect.REOPENED, author))
            elif isinstance(change, Undid):
                note(why_out, change.positions, Cause(Effect.UNDONE, author))
                for undone in (changes[position] for position in change.positions):
                    if isinstance(undone, Reopened):
                        note(why_in, undone.positions, Cause(Effect.RESTORED, author))
    return why_in, why_out


def ready_calls(draw: Draw) -> dict[Call, Sequence[int]]:
    return {_call(draw, index, pair): pair for index, pair in draw.ready.items()}


def called_off(before: Draw, after: Draw) -> list[Call]:
    still_on = ready_calls(after).keys() | played_calls(after).keys()
    return [call for call in ready_calls(before) if call not in still_on]


def as_called(draw: Draw, call: Call) -> ToldCall:
    return ToldCall(call, accounts_to_ping(draw, call.players))


def accounts_to_ping(draw: Draw, players: Sequence[PlayerId]) -> tuple[int, ...]:
    teams = (draw.player_of(player).members[:MAX_ACCOUNTS] for player in players)
    return tuple(member for team in teams for member in team)


def played_calls(draw: Draw) -> dict[Call, Sequence[int]]:
    results = draw.lookahead.tournament.results
    return {_call(draw, index, pair): pair for index, pair in results.items()}


def results_of(draw: Draw) -> tuple[ToldResult, ...]:
    return tuple(ToldResult(call, draw.id_of(pair[0])) for call, pair in played_calls(draw).items())


def _call(draw: Draw, index: int, pair: Sequence[int]) -> Call:
    return Call(index, *map(draw.id_of, sorted(pair)))


def ending_of(draw: Draw) -> str:
    """Returns a checksum of the top places, or "" while any match is left."""
    if draw.ready:
        return ""
    places = [(draw.id_of(player), place.number) for player, place in draw.standings.items()]
    return f"{crc32(ascii([it for it in places if it[1] <= TOP_PLACES]).encode()):x}"


def as_newly_posted(draw: Draw) -> Draw:
    """A copy's old calls are under another post, and the copy itself shows what has been played."""
    first = Announcement(0, results=results_of(draw), ending=ending_of(draw) or None)
    return replace(draw, announcements=(first,) if first.results or first.ending else ())


def with_calls_forgotten(draw: Draw, now: int) -> Draw:
    """Returns the draw as if its ready matches had not been called, so that they are again.

    One whose result or accounts have changed is left as told, since the channel must hear of that.
    """
    told = Told(draw).calls.items()
    standing = tuple(call for call in ready_calls(draw) if as_called(draw, call) in told)
    forgetting = Announcement(next_announcement_id(draw, now), closed=standing)
    return replace(draw, announcements=(*draw.announcements, forgetting))


def next_announcement_id(draw: Draw, now: int) -> int:
    return max([now, *(it.id + 1 for it in draw.announcements)])
