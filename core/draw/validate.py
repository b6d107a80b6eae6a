"""Checks on a record's JSON values. Each returns its value, or raises ValueError or TypeError."""

import re
from typing import Any

from core.players import MAX_NAME, MAX_PLAYERS, Player

MAX_MEMBERS = 100  # A stored player may have this many, which is more than can now be linked.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def typed(value: Any, expected: type) -> Any:
    require(type(value) is expected)  # isinstance would take True for an int.
    return value


def items(value: Any, most: int = 2 * MAX_PLAYERS) -> list[Any]:
    require(len(typed(value, list)) <= most)
    return list(value)


def count(value: Any) -> int:
    require(0 <= typed(value, int) < 2**53)
    return int(value)


def text(value: Any) -> str:
    require(len(typed(value, str)) <= MAX_NAME and value.strip() and not _UNSAFE.search(value))
    return str(value)


def snowflake(value: Any) -> int:
    """An id is text, because many JSON readers round large numbers."""
    require(re.fullmatch(r"[0-9]{1,20}", value))
    return int(value)


def members(ids: Any, most: int = MAX_MEMBERS) -> tuple[int, ...]:
    return tuple(map(snowflake, items(ids, most)))


def player(fields: Any) -> Player:
    require(typed(fields, dict).keys() - {"linked"} == {"name", "team", "members"})
    require(fields.get("linked", True) is True)
    team = None if fields["team"] is None else text(fields["team"])
    return Player(text(fields["name"]), team, members(fields["members"]), "linked" in fields)
