"""Finding a sheet's separator and header, and whether it is a list or a table."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from core.decoding import decode
from core.players import MAX_PLAYERS, as_compared
from core.refusal import Refusal
from core.roster.cells import EXAMINED_LENGTH, kind_of, public_entry
from core.roster.headers import Header, Word, find_header, word_in
from core.roster.lists import MARKER, MAX_LIST_CELLS, number_apart
from core.roster.margins import is_above_numbered_list, title_of, without_notes, without_title
from core.roster.rows import DELIMITERS, Row, normalised
from core.roster.sheet import SAMPLED_ROWS, Column, Sheet, shown

MAX_BYTES = 5 * 2**20
MAX_COLUMNS = 500
# A word processor puts a tab after each number or bullet, which does not make a table.
_TABBED_MARKER = re.compile(r"^ *(\d{1,5}[.)]|[•·●▪◦*-])\t")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("file_too_big", mebibytes=MAX_BYTES // 2**20)


def open_sheet(
    source: bytes | str,
    has_header: bool | None = None,
    asked: Collection[str] = (),
    delimiters: str = DELIMITERS,
    header_line: int | None = None,
) -> Sheet:
    """With `has_header` False, every row is a player's. `asked` is as for find_header.

    Of two rows that could be the header, True means the upper, unless `header_line` is the lower's.
    """
    check_size(len(source))
    lines, delimiters = normalised(
        source if isinstance(source, str) else decode(source)[0], delimiters
    )
    header = None if has_header is False else find_header(lines, delimiters, asked)
    if header and not has_header and _is_a_greeting(header, lines):
        header = None
    if header and header.row.line != header_line and (rival := header.rival):
        if not has_header:
            raise Refusal("two_headers", first=rival.row.line, second=header.row.line)
        header = rival
    if header and not (header.is_under_titles or has_header):
        raise Refusal("header_or_player", line=header.row.line)
    if header and len(header.row.cells) > 1:
        title = title_of(header)
        sheet = Sheet(lines, header.delimiter, header.row, header.above, title, header.height)
        return _as_table(sheet, _sample(sheet))

    lines = [_TABBED_MARKER.sub(r"\1 ", line) for line in lines]
    delimiter = _likeliest(lines, delimiters)
    sheet = Sheet(lines, delimiter)
    if header:
        sheet = Sheet(lines, delimiter, header.row, header.above, title_of(header))
    elif has_header is None:
        sheet = without_title(sheet)
    elif has_header:
        sheet = _with_next_row_as_header(without_title(sheet))
    return _as_list_or_table(sheet, has_header)


def _is_a_greeting(header: Header, lines: list[str]) -> bool:
    """Says whether a guessed header is a line such as "Good luck, players" above a list."""
    if header.is_named or len(header.words) == len(header.row.filled):
        return False
    return is_above_numbered_list(Sheet(lines, header.delimiter))


def _likeliest(lines: list[str], delimiters: str) -> str:
    """Returns the commonest delimiter. A semicolon in only a few lines is part of a name."""
    semicolons = [line.count(";") for line in lines if line]
    if max(semicolons, default=0) == 1 and 2 * sum(semicolons) <= len(semicolons):
        delimiters = delimiters.replace(";", "") or delimiters
    return max(delimiters, key=lambda delimiter: sum(line.count(delimiter) for line in lines))


def _with_numbers_apart(sheet: Sheet) -> Sheet | None:
    """Returns the list as a table, if every line ends in a number and names differ without it."""
    lines, names, had_contacts = [""] * len(sheet.lines), set(), set()
    for row in islice(sheet.rows(), MAX_PLAYERS + 1):
        entry = public_entry(" ".join(row.filled), row.line)
        if entry.had_contact:
            had_contacts.add(row.line)
        parts = number_apart(entry.name)
        if not parts or (name := as_compared(MARKER.sub("", parts[0], count=1))) in names:
            return None
        names.add(name)
        lines[row.line - 1] = '"{}"\t{}'.format(parts[0].replace('"', '""'), parts[1])
    above = (*sheet.above, *filter(None, [sheet.header]))
    for row in above:
        lines[row.line - 1] = "-"
    table = replace(sheet, lines=lines, delimiter="\t", header=None, above=above, was_list=True)
    return _as_table(replace(table, had_contacts=frozenset(had_contacts)), _sample(table))


def _as_list_or_table(sheet: Sheet, has_header: bool | None) -> Sheet:
    sample = _sample(sheet)
    if sheet.header and len(sheet.header.cells) > 1:
        return _as_table(sheet, sample)
    if len(sample) < 2 or all(map(_has_one_name, sample)):
        if sample[1:] and (table := _with_numbers_apart(sheet)):
            return table
        header = shown(sheet.header.filled[0]) if sheet.header else ""
        return replace(sheet, columns=(Column(1, header, Word("name", ""), [], frozenset()),))
    if sheet.header:  # One word, such as "Players", is only a title to several columns.
        sheet = replace(sheet, header=None, above=(*sheet.above, sheet.header))
    if has_header is None and _is_text_over_numbers(sample):
        sheet, sample = _with_next_row_as_header(sheet), sample[1:]
    return _as_table(sheet, sample)


def _sample(sheet: Sheet) -> list[Row]:
    sample: list[Row] = []
    for row in islice(sheet.rows(), SAMPLED_ROWS):
        sample.append(row)
        if len(sample) > 1:  # One row alone may be a whole list.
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
    header, sheet = sheet.header or Row(0, []), without_notes(sheet)
    sample = [row for row in sample if row.line <= len(sheet.lines)]
    _check_width(header, *sample)
    width = len(header.cells) or max(len(row.cells) for row in sample)
    columns = []
    for index in range(min(width, MAX_COLUMNS)):
        heading = header.cell(index)[:EXAMINED_LENGTH]
        cells = [cell[:EXAMINED_LENGTH] for row in sample if (cell := row.cell(index))]
        if heading or cells:
            kinds = frozenset(map(kind_of, set(cells))) - {"empty"}
            word, counting = word_in(heading), [str(it + 1) for it in range(len(cells))]
            counts = word.meaning == "row" if word else [it.rstrip(".") for it in cells] == counting
            columns.append(
                Column(index + 1, shown(heading), word, cells, kinds, counts and bool(cells))
            )
    return replace(sheet, columns=tuple(columns), is_list=False)
