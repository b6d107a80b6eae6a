"""The file that a post stores. Read each format for ever: docs/format.md has them all."""

import json
import re
from dataclasses import replace
from itertools import islice, starmap
from typing import Any

import core.draw.validate as validate
from core.accounts import MAX_ACCOUNTS
from core.bracket import Format, Pairing
from core.draw.changes import (
    MAX_CHANGES,
    Added,
    Change,
    Linked,
    Renamed,
    Reopened,
    Submission,
    Switched,
    Undid,
    Withdrew,
    Won,
)
from core.draw.draw import Announcement, Call, Draw, Lot, ToldCall, ToldResult
from core.draw.older import from_format_2, from_format_3, from_format_4
from core.draw.player_table import AGAIN, PlayerId
from core.players import MAX_PLAYERS, Player
from core.refusal import Refusal
from core.roster.columns import Role
from core.roster.reader import Notes

VERSION = 5
RECORD = "draw.bracket"  # Discord would show a .json or a .txt as a box of code.
MAX_RECORD_BYTES = 10 * 2**20  # Discord lets anybody upload this much.
MAX_TOKENS = 1_000_000  # Parsing millions of values would fill the memory.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]')
_START = re.compile(r'\s*\{\s*"\w+"\s*:')
_SHARED_KEYS = (
    "version title format pairing lot author language columns left_out draw_sheet players"
)
_OWN_KEYS = {
    2: "changes",
    3: "third_place copy online log pinged",
    4: "third_place copy online log told",
    5: "third_place copy online log told",
}


def is_record(data: bytes) -> bool:
    return bool(_START.match(data[:1000].decode(json.detect_encoding(data), errors="replace")))


def check_record_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise Refusal("record_too_big", mebibytes=MAX_RECORD_BYTES // 2**20)


def write_record(draw: Draw) -> bytes:
    lot = draw.lot
    record = {
        "version": VERSION,
        "title": draw.title,
        "format": draw.format,
        "pairing": draw.pairing,
        "third_place": draw.third_place,
        "lot": lot and {"number": lot.number, "random": lot.is_random, "protect": lot.protect},
        "author": _id_json(draw.author),
        "copy": draw.is_copy,
        "online": draw.began_online,
        "language": draw.language,
        "columns": draw.old_notes.columns,
        "left_out": draw.old_notes.left_out,
        "draw_sheet": draw.old_notes.is_draw_sheet,
        "players": [player and _player_json(player) for player in draw.entrants],
        "log": [
            [str(id_), _id_json(author), *map(change_json, changes)]
            for id_, author, changes in draw.log
        ],
        "told": list(map(_announcement_json, draw.announcements)),
    }
    text = json.dumps(record, separators=(",", ":"))
    check_record_size(len(text))
    if _has_too_many_values(text):
        raise Refusal("record_too_long")
    return text.encode()


def _has_too_many_values(text: str) -> bool:
    return len(text) > MAX_TOKENS and any(islice(_TOKEN.finditer(text), MAX_TOKENS, None))


def _id_json(id_: int | None) -> str | None:
    return None if id_ is None else str(id_)


def _player_json(player: Player) -> dict[str, object]:
    fields = {"name": player.name, "team": player.team, "members": list(map(str, player.members))}
    return {**fields, "linked": True} if player.has_custom_name and player.members else {**fields}


def _announcement_json(told: Announcement) -> list[object]:
    results = [[*call, winner] for call, winner in told.results]
    called = [[*call, *map(str, members)] for call, members in told.called]
    return [str(told.id), called, results, told.closed, told.ending]


def change_json(change: Change) -> list[object]:
    match change:
        case Won(match, number, loser):
            return [change.kind, number, loser, match]
        case Withdrew(number):
            return [change.kind, number]
        case Added(number, player):
            return [change.kind, number, _player_json(player)]
        case Renamed(number, name):
            return [change.kind, number, name]
        case Linked(number, members):
            return [change.kind, number, *map(str, members)]
        case Switched(online):
            return [change.kind, online]
        case Reopened(positions) | Undid(positions):
            return [change.kind, *positions]


def read_record(data: bytes) -> Draw:
    check_record_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data))  # An editor may have saved it again.
        validate.require(not _has_too_many_values(text))
        record = json.loads(text)
        if validate.typed(record["version"], int) <= VERSION:
            draw = _draw(record)
            # This replays it: a change that could not have happened is damage too.
            validate.require(draw.players)
            return draw
    except (ValueError, TypeError, LookupError, RecursionError):  # A Refusal is a ValueError.
        raise Refusal("damaged_record") from None
    raise Refusal("newer_record")


def _draw(record: dict[str, Any]) -> Draw:
    validate.require(
        record.keys() == {*_SHARED_KEYS.split(), *_OWN_KEYS[record["version"]].split()}
    )
    players, left_out = validate.items(record["players"], MAX_PLAYERS), record["left_out"]
    notes = Notes(
        tuple(
            (Role(role), validate.text(label)) for role, label in validate.items(record["columns"])
        ),
        tuple(
            (validate.count if type(row) is int else validate.text)(row)
            for row in validate.items(left_out)
        ),
        validate.typed(record["draw_sheet"], bool),
    )
    draw = Draw(
        entrants=tuple(None if it is None else validate.player(it) for it in players),
        pairing=Pairing(record["pairing"]),
        format=Format(record["format"]),
        title=None if record["title"] is None else validate.text(record["title"]),
        lot=None if record["lot"] is None else _lot(**record["lot"]),
        old_notes=notes,
        author=_optional_id(record["author"]),
        language=None if record["language"] is None else validate.text(record["language"]),
    )
    validate.require(sum(map(bool, draw.entrants)) >= 2)
    if record["version"] == 2:
        return from_format_2(draw, record["changes"])
    draw = replace(
        draw,
        third_place=validate.typed(record["third_place"], bool),
        is_copy=validate.typed(record["copy"], bool),
        began_online=validate.typed(record["online"], bool),
        log=_log(record["log"]),
    )
    if record["version"] == 3:
        return from_format_3(draw, validate.typed(record["pinged"], list))
    told = validate.typed(record["told"], list)
    if record["version"] == 4:  # It had no results, and a list of players that is no longer needed.
        told = [[id_, called, [], closed, ending] for id_, called, closed, _, ending in told]
    draw = replace(draw, announcements=tuple(_announcement(draw, *fields) for fields in told))
    return from_format_4(draw) if record["version"] == 4 else draw


def _announcement(
    draw: Draw, id_: Any, called: Any, results: Any, closed: Any, ending: Any
) -> Announcement:
    def player(value: Any) -> PlayerId:
        if type(value) is str:
            name, is_again, earlier_entries = value.partition(AGAIN)
            validate.require(not is_again or re.fullmatch("[1-9][0-9]{0,4}", earlier_entries))
            validate.text(name)
            return value
        validate.require(validate.count(value) and draw.entrants[value - 1])
        return int(value)

    def call(match: Any, a: Any, b: Any) -> Call:
        return Call(validate.count(match), player(a), player(b))

    def told_call(match: Any, a: Any, b: Any, *members: Any) -> ToldCall:
        return ToldCall(call(match, a, b), validate.members([*members], most=2 * MAX_ACCOUNTS))

    def result(match: Any, a: Any, b: Any, winner: Any) -> ToldResult:
        validate.require(winner in (a, b))
        return ToldResult(call(match, a, b), player(winner))

    validate.require(ending is None or re.fullmatch("[0-9a-f]{0,8}", ending))
    return Announcement(
        validate.snowflake(id_),
        tuple(starmap(told_call, validate.items(called))),
        tuple(starmap(result, validate.items(results))),
        tuple(starmap(call, validate.items(closed))),
        ending,
    )


def _optional_id(value: Any) -> int | None:
    return None if value is None else validate.snowflake(value)


def _lot(number: Any, random: Any, protect: Any) -> Lot:
    return Lot(validate.count(number), validate.typed(random, bool), validate.count(protect))


def _log(submissions: Any) -> tuple[Submission, ...]:
    log: dict[int, Submission] = {}
    earlier: list[Change] = []
    for id_, author, *changes in validate.items(submissions, MAX_CHANGES):
        start = len(earlier)
        for fields in changes:
            earlier.append(_change(fields, earlier))
        validate.require(len(earlier) <= MAX_CHANGES and validate.snowflake(id_) not in log)
        log[int(id_)] = Submission(int(id_), _optional_id(author), tuple(earlier[start:]))
    return tuple(log.values())


def _change(fields: Any, earlier: list[Change]) -> Change:
    match fields:
        case ["won", number, loser, match]:
            return Won(*map(validate.count, (match, number, loser)))
        case ["withdrew", number]:
            return Withdrew(validate.count(number))
        case ["added", number, player]:
            return Added(validate.count(number), validate.player(player))
        case ["renamed", number, name]:
            return Renamed(validate.count(number), validate.text(name))
        case ["linked", number, *members] if members:
            return Linked(validate.count(number), validate.members(members))
        case ["online", online]:
            return Switched(validate.typed(online, bool))
        case ["reopened", *positions] if positions:
            validate.require(all(isinstance(earlier[validate.count(it)], Won) for it in positions))
            return Reopened(tuple(positions))
        case ["undid", *positions] if positions:
            validate.require(
                not any(isinstance(earlier[validate.count(it)], Undid) for it in positions)
            )
            return Undid(tuple(positions))
    raise ValueError
