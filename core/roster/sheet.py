"""A sheet: its title, its header, its columns, and the rows that hold players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from core.players import MAX_NAME
from core.roster.cells import Kind, public_text
from core.roster.headers import Word
from core.roster.rows import Row, rows

SAMPLED_ROWS = 50


@dataclass(frozen=True, eq=False)
class Column:
    number: int  # Columns count from 1.
    header: str
    word: Word | None
    sample: list[str]  # These are its first filled cells.
    kinds: frozenset[Kind]
    is_row_number: bool = False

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
    above: tuple[Row, ...] = ()  # These rows are neither header nor players.
    title: str | None = None
    header_height: int = 1
    is_title_a_guess: bool = False
    columns: tuple[Column, ...] = ()  # A list has one column.
    is_list: bool = True
    was_list: bool = False  # It was a list until the numbers that end its lines became a column.
    had_contacts: frozenset[int] = frozenset()  # Making that column cleaned these lines already.
    below: tuple[Row, ...] = ()  # These rows are notes under a table.
    only: tuple[Column, ...] = ()  # The organiser chose rows by these columns.
    unwanted: frozenset[int] = frozenset()  # That leaves out the rows on these lines.

    def rows(self) -> Iterator[Row]:
        skipped = len(self.above) + (self.header_height if self.header else 0)
        return islice(rows(self.lines, self.delimiter), skipped, None)

    def player_rows(self) -> Iterator[Row]:
        """Two exports that were joined have the header twice."""
        return (row for row in self.rows() if not self.header or row.cells != self.header.cells)


class Doubt(NamedTuple):
    """A sheet was read one way, and could have been meant another."""

    code: str  # It is a key of the catalogues' `doubt` table.
    about: tuple[str, ...] = ()  # These lines, sheets or seeds raise the doubt.
    lines: tuple[int, ...] = ()  # If they are players, these are their lines.


def shown(cell: str) -> str:
    """Returns a title or a header, as it may be shown."""
    text = public_text(cell[: 4 * MAX_NAME], 0)
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"
