"""From bytes to a sheet: its title, its header, its columns, and the rows that hold players."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from core.players import MAX_NAME, MAX_PLAYERS
from core.refusal import Refusal
from core.roster.cells import MENTION, Kind, kind_of, public_text
from core.roster.decoding import decode
from core.roster.headers import Header, Word, find_header, word_in
from core.roster.lists import MARKER, MAX_LIST_CELLS
from core.roster.rows import DELIMITERS, Row, normalised, rows

MAX_BYTES = 5 * 2**20
MAX_COLUMNS = 500
SAMPLED_ROWS = 50
# A word processor puts a tab after each number or bullet, which does not make a table.
_TABBED_MARKER = re.compile(r"^ *(\d{1,5}[.)]|[•·●▪◦*-])\t")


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

    def rows(self) -> Iterator[Row]:
        skipped = len(self.above) + bool(self.header)
        return islice(rows(self.lines, self.delimiter), skipped, None)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("file_too_big", mebibytes=MAX_BYTES // 2**20)


def open_sheet(
    source: bytes | str,
    has_header: bool | None = None,
    asked: Collection[str] = (),
    delimiters: str = DELIMITERS,
) -> Sheet:
    """With `has_header` False, every row is a player's. `asked` is as for find_header."""
    check_size(len(source))
    lines, delimiters = normalised(
        source if isinstance(source, str) else decode(source), delimiters
    )
    header = None if has_header is False else find_header(lines, delimiters, asked)
    if header and not (header.is_under_titles or has_header):
        raise Refusal("header_or_player", line=header.row.line)
    if header and len(header.row.cells) > 1:
        sheet = Sheet(lines, header.delimiter, header.row, header.above, _title_of(header))
        return _as_table(sheet, _sample(sheet))

    lines = [_TABBED_MARKER.sub(r"\1 ", line) for line in lines]
    delimiter = max(delimiters, key=lambda it: sum(line.count(it) for line in lines))
    sheet = Sheet(lines, delimiter)
    if header:
        sheet = Sheet(lines, delimiter, header.row, header.above, _title_of(header))
    elif has_header is None:
        sheet = _without_title(sheet)
    elif has_header:
        sheet = _with_next_row_as_header(_without_title(sheet))
    return _as_list_or_table(sheet, has_header)


def _as_list_or_table(sheet: Sheet, has_header: bool | None) -> Sheet:
    sample = _sample(sheet)
    if sheet.header and len(sheet.header.cells) > 1:
        return _as_table(sheet, sample)
    if len(sample) < 2 or all(map(_has_one_name, sample)):
        header = shown(sheet.header.filled[0]) if sheet.header else ""
        return replace(sheet, columns=(Column(1, header, Word("name", ""), [], frozenset()),))
    if sheet.header:  # one word, such as "Players", is only a title to several columns
        sheet = replace(sheet, header=None, above=(*sheet.above, sheet.header))
    if has_header is None and _is_text_over_numbers(sample):
        sheet, sample = _with_next_row_as_header(sheet), sample[1:]
    return _as_table(sheet, sample)


def _sample(sheet: Sheet) -> list[Row]:
    sample: list[Row] = []
    for row in islice(sheet.rows(), SAMPLED_ROWS):
        sample.append(row)
        if len(sample) > 1:  # one row alone may be a whole list
            _check_width(*sample[-2:])
    return sample


def _check_width(*table_rows: Row) -> None:
    if any(any(row.cells[MAX_COLUMNS:]) for row in table_rows):
        raise Refusal("too_many_columns", limit=MAX_COLUMNS)


def _has_one_name(row: Row) -> bool:
    filled = row.filled
    return len(filled) <= MAX_LIST_CELLS and sum(bool(shown(cell)) for cell in filled) < 2


def _is_text_over_numbers(sample: list[Row]) -> bool:
    """A header in a language that we lack still shows above a column of numbers or dates."""
    first, *rest = sample
    if len(rest) < 2 or any(kind_of(cell) != "text" for cell in first.filled):
        return False
    below = ({kind_of(row.cell(index)) for row in rest} for index in range(len(first.filled)))
    return any(not kinds & {"text", "empty"} for kinds in below)


def _with_next_row_as_header(sheet: Sheet) -> Sheet:
    return replace(sheet, header=next(sheet.rows(), None))


def _as_table(sheet: Sheet, sample: list[Row]) -> Sheet:
    header = sheet.header or Row(0, [])
    _check_width(header, *sample)
    width = len(header.cells) or max(len(row.cells) for row in sample)
    columns = []
    for index in range(min(width, MAX_COLUMNS)):
        heading = header.cell(index)[:200]
        cells = [cell[:200] for row in sample if (cell := row.cell(index))]
        if heading or cells:
            kinds = frozenset(map(kind_of, set(cells))) - {"empty"}
            columns.append(Column(index + 1, shown(heading), word_in(heading), cells, kinds))
    return replace(sheet, columns=tuple(columns), is_list=False)


def _without_title(sheet: Sheet) -> Sheet:
    first = next(sheet.rows(), None)
    if first is None:
        return sheet
    text = ", ".join(first.filled[:MAX_LIST_CELLS])
    if _is_set_apart(sheet) and not (MARKER.match(text) or MENTION.search(text)):
        title = shown(text).removesuffix(":") or None
        return replace(sheet, above=(first,), title=title, is_title_a_guess=True)
    if len(first.filled) == 1 and text.endswith(":") and not text.startswith(":"):
        return replace(sheet, above=(first,))
    return sheet


def _is_set_apart(sheet: Sheet) -> bool:
    """Whether the only blank line comes after the first row, and before three or more names."""
    gaps = (below.line - row.line > 1 for row, below in pairwise(islice(sheet.rows(), MAX_PLAYERS)))
    if not next(gaps, False) or any(gaps):
        return False
    first, *rest = islice(sheet.rows(), 6)
    cells = rest[0].filled[:6] if len(rest) == 1 else [row.filled[0] for row in rest]
    names = sum(kind_of(cell) != "empty" for cell in cells)
    return names >= 3 and (len(first.filled) == 1 or len(rest[0].filled) == 1)


def _title_of(header: Header) -> str | None:
    """A line that stands alone above it, set apart, and says more than "Players"."""
    if len(header.above) != 1 or header.above[0].line + 1 == header.row.line:
        return None
    text, *others = header.above[0].filled
    return None if others or word_in(text[:200]) else shown(text) or None


def shown(cell: str) -> str:
    """A title or a header, as it may be shown."""
    text = public_text(cell[: 4 * MAX_NAME], 0)
    return text if len(text) <= MAX_NAME else text[: MAX_NAME - 1] + "…"
