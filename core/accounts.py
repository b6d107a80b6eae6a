"""How a Discord account is written: as a mention, an id or a username."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from core.players import Player, stripped

MENTION = re.compile(r"<@!?([0-9]{1,20})>")
MAX_ACCOUNTS = 10  # One player's mentions must leave room on their line of a call.
MAX_CELL = 1000
_ID, _USERNAME = re.compile(r"@?([0-9]{17,20})"), re.compile(r"@?([a-z0-9_.]{2,32})(?:#0)?")
# A bare space parts no accounts, or "Ida Berg" could link two strangers.
_BETWEEN = re.compile(r"[,;/&+|]|(?<=[>0-9]) (?=[0-9]{17})|(?<=[ >])(?=@|<@)")
Account = int | str  # It is a user's id, or a username in lower case.


@dataclass(frozen=True, slots=True)
class SignUp(Player):
    """A player who is not yet linked to the accounts that they gave."""

    accounts: tuple[Account, ...] = ()


def accounts_in(cell: str) -> tuple[Account, ...]:
    """Returns a cell's accounts. One with anything else has none, lest a word link a stranger."""
    found = [_account(part) for part in _parts(cell)]
    return for_one_player(filter(None, found)) if all(found) else ()


def for_one_player(accounts: Iterable[Account]) -> tuple[Account, ...]:
    """Returns each account once, and no more of them than a player may have."""
    return tuple(dict.fromkeys(accounts))[:MAX_ACCOUNTS]


def marked_accounts(text: str) -> tuple[Account, ...]:
    """Returns the accounts if the text is nothing but mentions and usernames that start with @."""
    parts = _parts(text) if "@" in text else []
    is_marked = all(part.startswith(("@", "<@")) for part in parts)
    return accounts_in(text) if parts and is_marked else ()


def _parts(text: str) -> list[str]:
    one_line = stripped(text[:MAX_CELL].replace("\n", ","))
    return [part.strip() for part in _BETWEEN.split(one_line) if part.strip()]


def _account(text: str) -> Account | None:
    if id_ := MENTION.fullmatch(text) or _ID.fullmatch(text):
        return int(id_[1])
    username = _USERNAME.fullmatch(text.lower()) if text.isascii() else None
    return username[1] if username else None
