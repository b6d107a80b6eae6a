"""A sheet: its title, its header, its columns, and the rows that hold players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from core.players import MAX_NAME
from core.roster.cells import Kind, public_text
from core.roster.headers import Word
from core.roster.rows import Row, rows

SAMPLED_ROWS = 50


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # from 1
    header: str
    word: Word | None
    sample: list[str]  # its first filled cells
    kinds: frozenset[Kind]  # of those

    @property
    def meaning(self) -> str | None:
        return self.word.meaning if self.word else None

    @property
    def label(self) -> str:
        return self.header or str(self.number)


@dataclass(frozen=True)
class Sheet:
    lines: list[str]
    delimiter: str
    header: Row | None = None
    above: tuple[Row, ...] = ()  # rows that are neither header nor players
    title: str | None = None
    is_title_a_guess: bool = False
    columns: tuple[Column, ...] = ()  # a list has one
    is_list: bool = True
    was_list: bool = False  # until the numbers that end its lines became a column
    below: tuple[Row, ...] = ()  # notes under a table

    def rows(self) -> Iterator[Row]:
        skipped = len(self.above) + bool(self.header)
        return islice(rows(self.lines, self.delimiter), skipped, None)


class Doubt(NamedTuple):
    """A sheet was read one way, and could have been meant another."""

    code: Literal[
        "lone_lines",
        "other_sheets",
        "code_page",
        "tied_seeds",
        "second_column",
        "note_or_player",
        "team_event",
    ]
    about: tuple[str, ...] = ()  # the lines, sheets or seeds that raise it


def shown(cell: str) -> str:
    """A title or a header, as it may be shown."""
    text = public_text(cell[: 4 * MAX_NAME], 0)
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"
