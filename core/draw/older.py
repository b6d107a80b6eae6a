"""Reads the formats that earlier versions stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import core.draw.validate as validate
from core.bracket import Pairing
from core.draw.changes import MAX_CHANGES, Added, Submission, Withdrew
from core.draw.channel import (
    Told,
    as_called,
    as_newly_posted,
    ending_of,
    played_calls,
    ready_calls,
    results_of,
)
from core.draw.draw import Announcement, Call, Draw
from core.draw.player_table import AGAIN, PlayerTable
from core.players import MAX_NAME, MAX_PLAYERS, Player, tidy
from core.refusal import Refusal


def read_format_1(data: bytes, pairing: Pairing) -> Draw:
    """Reads one name a line, with no tidying: "1. FC" and "BYE" are names in this format."""
    try:
        *names, rest = data.decode().split("\n")
    except UnicodeDecodeError:
        raise Refusal("damaged_record") from None
    if rest or not 2 <= len(names) <= MAX_PLAYERS or not all(names):
        raise Refusal("damaged_record")
    return _with_distinct_entrants(Draw(tuple(map(Player, names)), pairing))


def from_format_2(draw: Draw, changes: Any) -> Draw:
    """Each change becomes a submission of its own. A result there names only its winner."""
    names = [player.name for player in draw.entrants if player]
    validate.require(len(set(names)) == len(names))
    draw = _with_distinct_entrants(draw)
    state = draw.replay()
    for fields in validate.items(changes, MAX_CHANGES):
        match fields:
            case ["won", number]:
                state.make(state.ready_result(validate.count(number)))
            case ["withdrew", number]:
                state.make(Withdrew(validate.count(number)))
            case ["added", number, player]:
                number = validate.count(number)
                state.make(Added(number, _distinct(state.players, number, validate.player(player))))
            case _:
                raise ValueError
    log = (Submission(id_, None, (change,)) for id_, change in enumerate(state.changes, 1))
    return as_newly_posted(replace(draw, log=tuple(log)))


def from_format_3(draw: Draw, pinged: Any) -> Draw:
    """Format 3 kept each ping as a match and a member, and always announced an ending."""
    pings = {(validate.count(match), validate.snowflake(member)) for match, member in pinged}

    def was_called(match: int, pair: Sequence[int]) -> bool:
        members = [member for player in pair for member in draw.players[player].members]
        return all((match, member) in pings for member in members) if members else draw.online

    ready = [
        as_called(draw, call)
        for call, pair in ready_calls(draw).items()
        if was_called(call.match, pair)
    ]
    played = played_calls(draw)
    results = (
        it for it in results_of(draw) if draw.online or was_called(it.call.match, played[it.call])
    )
    told = Announcement(0, tuple(ready), tuple(results), ending=ending_of(draw) or None)
    return replace(draw, announcements=(told,))


def from_format_4(draw: Draw) -> Draw:
    """Format 4 kept neither the accounts that it called nor the results that it told.

    It closed a played call as it told its result. Late entrants of one name shared an id.
    """
    if not draw.announcements:
        return draw
    with_new_ids = {_with_shared_ids(it): it for it in (*played_calls(draw), *ready_calls(draw))}
    *earlier, last = announcements = [
        told._replace(
            called=tuple(as_called(draw, with_new_ids.get(it, it)) for it, _ in told.called),
            closed=tuple(with_new_ids.get(it, it) for it in told.closed),
        )
        for told in draw.announcements
    ]
    told = Told(replace(draw, announcements=tuple(announcements)))
    closed = (it for it in results_of(draw) if it.call not in told.calls)
    results = tuple(it for it in closed if draw.online or it.call in told.ever_closed)
    return replace(draw, announcements=(*earlier, last._replace(results=results)))


def _with_shared_ids(call: Call) -> Call:
    ids = (it.partition(AGAIN)[0] if isinstance(it, str) else it for it in call.players)
    return Call(call.match, *ids)


def _with_distinct_entrants(draw: Draw) -> Draw:
    table = PlayerTable(())
    for number, player in enumerate(draw.entrants, 1):
        if player:
            table.put(number, _distinct(table, number, player))
    return replace(draw, entrants=tuple(map(table.get, range(1, len(draw.entrants) + 1))))


def _distinct(table: PlayerTable, number: int, player: Player) -> Player:
    """Mends what older formats allowed: names that differ only in case, and a shared member."""
    name, suffix = player.name, number
    while not table.has_room_for(name, number):
        name = f"{tidy(player.name)[: MAX_NAME - 12]} #{suffix}".strip()
        suffix += MAX_PLAYERS
    members = tuple(it for it in player.members if table.by_member.get(it, number) == number)
    return Player(name, player.team, members)
