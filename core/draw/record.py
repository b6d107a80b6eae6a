"""The files that a post stores. Read each format for ever: docs/format.md has them all."""

import json
import re
from dataclasses import replace
from itertools import islice
from typing import Any
from zlib import crc32

from core.bracket import Format, Pairing
from core.draw.changes import MAX_CHANGES, Added, Change, Withdrew, Won
from core.draw.draw import Draw, Lot
from core.players import MAX_NAME, MAX_PLAYERS, Player
from core.refusal import Refusal
from core.roster.columns import Role
from core.roster.reader import Notes

VERSION = 2
RECORD, NAMES = "draw.json", "draw.txt"
MAX_RECORD_BYTES = 10 * 2**20  # what Discord lets anybody upload
MAX_TOKENS = 600_000  # more than the longest draw has; parsing millions would fill the memory
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{,]')
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def revision(draw: Draw) -> str:
    """Names the draw's present state: how many changes, and their checksum."""
    changes = json.dumps([_change_json(change) for change in draw.changes])
    return f"{len(draw.changes)}.{crc32(changes.encode()):x}"


def as_of(draw: Draw, wanted: str) -> Draw:
    """The draw at an earlier revision, unless an undo has since taken another course."""
    count = int(wanted.partition(".")[0])
    earlier = draw if count == len(draw.changes) else replace(draw, changes=draw.changes[:count])
    if revision(earlier) != wanted:
        raise Refusal("stale_form")
    return earlier


def write_names(draw: Draw) -> bytes:
    """For people, with a BOM so that Discord previews it as UTF-8. Format 2 never reads it."""
    players, size = draw.players, draw.bracket.size
    names = (players[it].name if it in players else "BYE" for it in range(1, size + 1))
    return "".join(f"{name}\n" for name in names).encode("utf-8-sig")


def read_format_1(data: bytes, pairing: Pairing) -> Draw:
    """Line for line, with none of a roster's tidying: "1. FC" and "BYE" are names here."""
    try:
        *names, rest = data.decode().split("\n")
    except UnicodeDecodeError:
        raise Refusal("damaged_record", file=NAMES) from None
    if rest or not 2 <= len(names) <= MAX_PLAYERS or not all(names):
        raise Refusal("damaged_record", file=NAMES)
    return Draw(tuple(map(Player, names)), pairing)


def write_record(draw: Draw) -> bytes:
    lot = draw.lot
    record = {
        "version": VERSION,
        "title": draw.title,
        "format": draw.format,
        "pairing": draw.pairing,
        "lot": lot and {"number": lot.number, "random": lot.is_random, "protect": lot.protect},
        "author": draw.author and str(draw.author),
        "language": draw.language,
        "columns": draw.notes.columns,
        "left_out": draw.notes.left_out,
        "draw_sheet": draw.notes.is_draw_sheet,
        "players": [player and _player_json(player) for player in draw.entrants],
        "changes": [_change_json(change) for change in draw.changes],
    }
    data = json.dumps(record, separators=(",", ":")).encode()
    check_record_size(len(data))
    return data


def _player_json(player: Player) -> dict[str, object]:
    # Ids are text, because many JSON readers round large numbers.
    return {"name": player.name, "team": player.team, "members": list(map(str, player.members))}


def _change_json(change: Change) -> list[object]:
    if isinstance(change, Added):
        return [change.kind, change.number, _player_json(change.player)]
    return [change.kind, change.number]


def check_record_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise Refusal("record_too_big", mebibytes=MAX_RECORD_BYTES // 2**20)


def read_record(data: bytes) -> Draw:
    check_record_size(len(data))
    try:
        text = data.decode(json.detect_encoding(data))  # an editor may have saved it again
        _require(not any(islice(_TOKEN.finditer(text), MAX_TOKENS, None)))
        record = json.loads(text)
        if _typed(record["version"], int) <= VERSION:
            draw = _draw(record)
            _require(draw.players)  # replays it: a change that could not have happened is damage
            return draw
    except (ValueError, TypeError, KeyError, RecursionError):  # a Refusal is a ValueError
        raise Refusal("damaged_record", file=RECORD) from None
    raise Refusal("newer_record")


def _draw(record: dict[str, Any]) -> Draw:
    keys = "version title format pairing lot author language columns left_out draw_sheet players"
    _require(record.keys() == {*keys.split(), "changes"} and record["version"] == VERSION)
    entrants = [None if it is None else _player(it) for it in _list(record["players"], MAX_PLAYERS)]
    names = [player.name for player in entrants if player]
    _require(len(set(names)) == len(names) >= 2)
    notes = Notes(
        tuple((Role(role), _text(label)) for role, label in _list(record["columns"])),
        tuple(_count(it) if type(it) is int else _text(it) for it in _list(record["left_out"])),
        _typed(record["draw_sheet"], bool),
    )
    return Draw(
        entrants=tuple(entrants),
        pairing=Pairing(record["pairing"]),
        format=Format(record["format"]),
        title=None if record["title"] is None else _text(record["title"]),
        lot=None if record["lot"] is None else _lot(**record["lot"]),
        notes=notes,
        author=None if record["author"] is None else _id(record["author"]),
        language=None if record["language"] is None else _text(record["language"]),
        changes=tuple(map(_change, _list(record["changes"], MAX_CHANGES))),
    )


def _lot(number: Any, random: Any, protect: Any) -> Lot:
    return Lot(_count(number), _typed(random, bool), _count(protect))


def _player(fields: Any) -> Player:
    _require(_typed(fields, dict).keys() == {"name", "team", "members"})
    team = None if fields["team"] is None else _text(fields["team"])
    return Player(_text(fields["name"]), team, tuple(map(_id, _list(fields["members"], MAX_NAME))))


def _change(fields: Any) -> Change:
    match fields:
        case ["won", number]:
            return Won(_count(number))
        case ["withdrew", number]:
            return Withdrew(_count(number))
        case ["added", number, player]:
            return Added(_count(number), _player(player))
    raise ValueError


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _typed(value: Any, expected: type) -> Any:
    _require(type(value) is expected)  # exactly: True is an int too
    return value


def _list(value: Any, most: int = 2 * MAX_PLAYERS) -> list[Any]:
    _require(len(_typed(value, list)) <= most)
    return list(value)


def _count(value: Any) -> int:
    _require(0 <= _typed(value, int) < 2**53)
    return int(value)


def _text(value: Any) -> str:
    _require(
        0 < len(_typed(value, str)) <= MAX_NAME and value.strip() and not _UNSAFE.search(value)
    )
    return str(value)


def _id(value: Any) -> int:
    _require(re.fullmatch(r"[0-9]{1,20}", value))
    return int(value)
