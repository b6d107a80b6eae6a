"""A roster's text as rows of cells, and a cell as a name."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import NamedTuple, TypeVar

from core.players import tidy
from core.refusal import Refusal

MAX_PLAYERS = 10_000
MAX_LINES = 100_000
MAX_NAME = 100
DELIMITERS = "\t;,"
_EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
# Nine digits or more, written as phone numbers are: a bare run of digits may be a gamer tag.
_PHONE = r"(?<!\w)(?=[+(]|0[1-9]|\d+[-. ]\d)[+(]{0,2}\d(?:[-. ()]{0,2}\d){8,14}(?!\w)"
_CONTACT = re.compile(rf"[ :/|–-]{{0,3}}[<(\[]?(?:{_EMAIL}|{_PHONE})[>)\]]?")
Item = TypeVar("Item")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Entry(NamedTuple):
    line: int
    name: str
    team: str | None = None
    seed: int | None = None


def normalised(text: str) -> str:
    """Ready for the csv module, with every line keeping its number."""
    for ending in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    # A spreadsheet may save a million empty rows below the last player.
    last_character = len(text.rstrip(DELIMITERS + " \n"))
    text = text[: (text + "\n").index("\n", last_character)].removeprefix("\ufeff")
    if text.count("\n") >= MAX_LINES:
        raise Refusal("too_many_lines", limit=MAX_LINES)
    text = "\n".join(line.rstrip(" ") for line in text.split("\n"))
    text = re.sub(r"(?m)^```\w*$", "", text)  # copied from a chat with its code fence
    # "Ace" Kim is a name, but broken CSV.
    return re.sub(r'(?m)^"([^",;\t\n]+)"([^",;\t\n]+)$', r'"""\1""\2"', text)


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty."""
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if cells and any(cells := [cell.strip() for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise Refusal("cell_too_long", line=line, limit=csv.field_size_limit()) from None
        raise Refusal("stray_quote", line=line) from None


def public_text(cell: str, line: int) -> str:
    """The cell, tidied, without any email address or phone number typed into it."""
    if len(cell) > 10 * MAX_NAME:  # tidying would be slow, and could not save it
        raise Refusal("name_too_long", line=line, limit=MAX_NAME)
    return tidy(_CONTACT.sub(" ", tidy(cell)))


def capped(items: Iterable[Item]) -> Iterator[Item]:
    for count, item in enumerate(items):
        if count == MAX_PLAYERS:
            raise Refusal("too_many_players", limit=MAX_PLAYERS)
        yield item
