"""What one cell holds, and a cell as a name that may be shown."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar

from core.contacts import BARE_DIGITS, without_contacts
from core.players import MAX_NAME, MAX_PLAYERS, Player, stripped, tidy
from core.refusal import Refusal
from core.roster.words import NO_RATING

EXAMINED_LENGTH = 200  # Only this much of a cell is read to tell what it holds or heads.
_DATE = re.compile(r"\d{1,4}[-./] ?\d{1,2}[-./] ?\d{1,4}\.?(?P<time>[ T,].*\d:\d\d.*)?")
_NUMBER = re.compile(r"[-+#]?\d[\d., ]*(?:[eE][-+]?\d+)?")
# A spreadsheet shows one of these where its formula failed.
ERROR_VALUE = re.compile(
    r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL|CALC|FIELD|BLOCKED|BUSY|CONNECT)!)"
)
Kind = Literal["empty", "number", "date", "timestamp", "contact", "text"]
Item = TypeVar("Item")


class Entry(NamedTuple):
    line: int
    name: str
    team: str | None = None
    seed: int | None = None
    rating: str = ""  # It stays text, since only the whole column tells what a comma means.
    has_odd_number: bool = False  # Its seed or its rating is filled in, and counts as none.
    person: Player | None = None  # An edited line may stand for somebody who is already known.
    account_cells: tuple[str, ...] = ()
    name_from: str | None = None  # This is the meaning of the column that gave its name.
    had_contact: bool = False  # A phone number or an email address was removed from it.
    partners: tuple[str, ...] = ()  # If a column gave it a partner, these are both names.


def kind_of(cell: str) -> Kind:
    cell = tidy(cell[:EXAMINED_LENGTH])
    if cell.casefold() in NO_RATING or ERROR_VALUE.fullmatch(cell):
        return "empty"
    if date := _DATE.fullmatch(cell):
        return "timestamp" if date["time"] else "date"
    # In a cell of their own, eight digits are as likely to be a federation's id.
    is_long_number = BARE_DIGITS.fullmatch(cell) and sum(map(str.isdigit, cell)) > 8
    if is_long_number or not without_contacts(cell):
        return "contact"
    return "number" if _NUMBER.fullmatch(cell) else "text"


def public_text(cell: str, line: int) -> str:
    """Returns the cell, tidied, without any email address or phone number typed into it."""
    # A cell this long cannot become a name, and tidying it would be slow.
    if len(cell) > 10 * MAX_NAME or len(cell := stripped(cell)) > 4 * MAX_NAME:
        raise Refusal("name_too_long", line=line, limit=MAX_NAME)
    return without_contacts(tidy(cell))


def public_entry(cell: str, line: int) -> Entry:
    name = public_text(cell, line)
    return Entry(line, name, had_contact=name != cell and name != tidy(cell))


def capped(items: Iterable[Item]) -> Iterator[Item]:
    for count, item in enumerate(items):
        if count == MAX_PLAYERS:
            raise Refusal("too_many_players", limit=MAX_PLAYERS)
        yield item
