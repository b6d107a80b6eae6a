"""How a Discord account is written: as a mention, an id or a username."""

import re
from dataclasses import dataclass

from core.players import Player, stripped

MENTION = re.compile(r"<@!?([0-9]{1,20})>")
MAX_ACCOUNTS = 10  # One player's mentions must leave room on their line of a call.
MAX_CELL = 1000
MARKS = ("@", "<@")
_ID = re.compile(r"@?([0-9]{17,20})")
_USERNAME = re.compile(r"(@)?([a-z0-9_.]{2,32})(#0|#0000)?")
# A bare sign, as in "discord.gg/ida", parts accounts only after a start that is surely one. So does
# a space, or "Ida Berg" and "Ida @ida_b" could link a stranger whose username is ida.
_BETWEEN = re.compile(r"[,;]| [/&+|]|[/&+|] ")
_SPACE = re.compile(r"(?<=[>0-9]) (?=[0-9]{17})|(?<=[ >])(?=@|<@)")
_SIGN, _SURE_START = re.compile(r"[/&+|]"), re.compile(r"@|<@|[0-9]{17}")
# An id, or a username in lower case. One that starts with @ cannot be meant as a shown name.
Account = int | str


@dataclass(frozen=True, slots=True)
class SignUp(Player):
    """A player who is not yet linked to the accounts that were given for them."""

    cells: tuple[str, ...] = ()
    is_typed: bool = False  # The one cell was typed after the name, as in `Ida > @ida_b`.


def typed_link(player: Player) -> str | None:
    """Returns the accounts that were typed after a player's name, if any were."""
    return player.cells[0] if isinstance(player, SignUp) and player.is_typed else None


def without_sign_up(player: Player) -> Player:
    if not isinstance(player, SignUp):
        return player
    return Player(player.name, player.team, player.members, player.has_custom_name)


def accounts_in(cell: str) -> tuple[Account, ...]:
    """Returns a cell's accounts. One with anything else has none, lest a word link a stranger."""
    found = [_account(part) for part in _parts(cell)]
    return tuple(dict.fromkeys(filter(None, found))) if all(found) else ()


def marked_accounts(text: str) -> tuple[Account, ...]:
    """Returns the accounts if the text is nothing but mentions and usernames that start with @."""
    parts = _parts(text) if "@" in text else []
    is_marked = all(part.startswith(MARKS) for part in parts)
    return accounts_in(text) if parts and is_marked else ()


def usernames_in(text: str) -> list[Account]:
    """Returns the words that could be usernames, but not a mention that a phone put in brackets."""
    words = re.findall(r"(?<![\w(<])@[^\s,;/&+|=>→]+(?<!-)", text)
    return [account for word in words for account in accounts_in(word)]


def _parts(text: str) -> list[str]:
    one_line = stripped(text[:MAX_CELL].replace("\n", ","))
    if _SURE_START.match(one_line):
        one_line = _SIGN.sub(",", one_line)
    parts: list[str] = []
    for part in map(str.strip, _BETWEEN.split(one_line)):
        parts += _SPACE.split(part) if _SURE_START.match(part) else [part]
    return [part.strip() for part in parts if part.strip()]


def _account(text: str) -> Account | None:
    if id_ := MENTION.fullmatch(text) or _ID.fullmatch(text):
        return int(id_[1])
    if not (text.isascii() and (written := _USERNAME.fullmatch(text.lower()))):
        return None
    at_sign, username, discriminator = written.groups()
    return f"@{username}" if at_sign or discriminator else username
