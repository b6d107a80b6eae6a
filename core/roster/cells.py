"""What one cell holds, and a cell as a name that may be shown."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar

from core.players import MAX_NAME, MAX_PLAYERS, Player, stripped, tidy
from core.refusal import Refusal
from core.roster.words import NO_RATING

_EMAIL = r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+"
_PHONE = r"(?<!\w)(?=[+(]|0[1-9]|\d+[-. ]\d)[+(]{0,2}\d(?:[-. ()]{0,2}\d){8,14}(?!\w)"
# Eight digits are a phone number in some countries, unless they are two years or a date.
_YEAR = r"(?:19|20)\d\d"
_SEASON_OR_DATE = rf"{_YEAR}[- ]{_YEAR}|{_YEAR}[-. ]\d\d[-. ]|\d\d[-. ]\d\d[-. ]{_YEAR}"
_SHORT_PHONE = rf"(?!{_SEASON_OR_DATE})\d(?:[-. ]?\d){{7}}"
_BARE_PHONE = rf"(?<![\w@#!&.])(?:\d{{9,15}}|{_SHORT_PHONE})(?![\w.])"
_CONTACT, _DIGITS = (
    re.compile(rf"[ :/|–-]{{0,3}}+[<(\[]?(?:{pattern})[>)\]]?")
    for pattern in (f"{_EMAIL}|{_PHONE}", _BARE_PHONE)
)
_MAY_HAVE_CONTACT = re.compile(r"@|\d(?:[-. ()]{0,2}\d){7}")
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


def kind_of(cell: str) -> Kind:
    cell = tidy(cell[: 2 * MAX_NAME])
    if cell.casefold() in NO_RATING or ERROR_VALUE.fullmatch(cell):
        return "empty"
    if date := _DATE.fullmatch(cell):
        return "timestamp" if date["time"] else "date"
    # In a cell of their own, eight digits are as likely to be a federation's id.
    is_long_number = _DIGITS.fullmatch(cell) and sum(map(str.isdigit, cell)) > 8
    if is_long_number or not _without_contacts(cell):
        return "contact"
    return "number" if _NUMBER.fullmatch(cell) else "text"


def public_text(cell: str, line: int) -> str:
    """Returns the cell, tidied, without any email address or phone number typed into it."""
    # A cell this long cannot become a name, and tidying it would be slow.
    if len(cell) > 10 * MAX_NAME or len(cell := stripped(cell)) > 4 * MAX_NAME:
        raise Refusal("name_too_long", line=line, limit=MAX_NAME)
    return _without_contacts(tidy(cell))


def _without_contacts(text: str) -> str:
    if not _MAY_HAVE_CONTACT.search(text):
        return text
    text = tidy(_CONTACT.sub(" ", text))
    beside = tidy(_DIGITS.sub(" ", text))
    return beside if any(map(str.isalpha, beside)) else text  # Digits alone may be a gamer tag.


def capped(items: Iterable[Item]) -> Iterator[Item]:
    for count, item in enumerate(items):
        if count == MAX_PLAYERS:
            raise Refusal("too_many_players", limit=MAX_PLAYERS)
        yield item
