"""Drawing only some of a table's rows: the values of its columns, and the rows that have them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from core.players import stripped, team_key
from core.refusal import Refusal
from core.roster.sheet import Column, Sheet

MAX_VALUES = 200  # A column with more different cells is not one of categories.
MAX_TICKS, MAX_VALUE = 20, 500
ROWS_AT_ONCE = 200
# A form joins ticked boxes with these. They part nothing in brackets, or in a number such as 4,5.
_BETWEEN_TICKS = re.compile(r"(?:[;\n]|(?<!\d),|,(?!\d))(?![^()]{0,100}+\))")
Only = Sequence[tuple[Column, str]]


class Value(NamedTuple):
    text: str  # It is "" for a blank cell.
    rows: int


Values = dict[Column, list[Value]]


def _ticks(cell: str) -> list[str]:
    parts = _BETWEEN_TICKS.split(cell[:MAX_VALUE], MAX_TICKS)
    return [stripped(part) for part in parts if part.strip()] or [""]


def _keys(cell: str) -> set[str]:
    """A cell counts as itself, and as each box that is ticked in it."""
    return set(map(team_key, {cell, *_ticks(cell)}))


def _merged(counts: Iterable[tuple[str, int]]) -> list[Value]:
    """Values that differ only in case, spacing or final punctuation go by their first spelling."""
    values: dict[str, Value] = {}
    for text, rows in counts:
        first, earlier_rows = values.get(key := team_key(text), (text, 0))
        values[key] = Value(first, earlier_rows + rows)
    return list(values.values())


def values_of(sheet: Sheet, columns: Sequence[Column]) -> Values:
    """Returns each column's values in the sheet's order, from its first different cells."""
    cells = {column: Counter[str]() for column in columns}
    rows = (row.cells for row in sheet.player_rows()) if columns else iter(())
    while some := list(islice(rows, ROWS_AT_ONCE)):
        by_column = dict(enumerate(zip_longest(*some, fillvalue=""), 1))
        for column, counts in cells.items():
            if len(counts) <= MAX_VALUES:
                counts.update(by_column.get(column.number, [""] * len(some)))
    return {
        column: _merged((tick, rows) for cell, rows in counts.items() for tick in _ticks(cell))
        for column, counts in cells.items()
    }


def could_choose_rows(sheet: Sheet, unused: Sequence[Column]) -> Values:
    """Returns the columns that have several values, of which some are repeated."""
    columns = [it for it in unused if not it.kinds & {"contact", "timestamp"}]
    return {
        column: values
        for column, values in values_of(sheet, columns).items()
        if 2 <= len(values) <= MAX_VALUES and any(value.rows > 1 for value in values)
    }


def with_only(sheet: Sheet, only: Only) -> tuple[Sheet, Values]:
    """Returns the sheet without the other rows, and what those had in the column that failed.

    A row needs one of the values of each column. Values that are like a wanted one come first.
    """
    wanted: dict[Column, set[str]] = {}
    for column, value in only:
        wanted.setdefault(column, set()).add(team_key(value))
    unwanted, left_out = set[int](), Values()
    for column, keys in wanted.items():
        cells = {
            row.line: row.cell(column.number - 1) for row in chain(sheet.player_rows(), sheet.below)
        }
        keys_of = {cell: _keys(cell) for cell in set(cells.values())}
        present = set[str]().union(*keys_of.values())
        if absent := [it for of, it in only if of is column and team_key(it) not in present]:
            raise Refusal("no_such_value", column=column.label, typed=absent[0])
        failing = {line for line, cell in cells.items() if keys.isdisjoint(keys_of[cell])}
        counts = Counter(cells[line] for line in sorted(failing - unwanted))
        left_out[column] = _likeliest_first(_merged(counts.items()), keys)[: MAX_VALUES + 1]
        unwanted |= failing
    return replace(sheet, only=tuple(wanted), unwanted=frozenset(unwanted)), left_out


def _likeliest_first(values: list[Value], wanted: set[str]) -> list[Value]:
    def is_like_a_wanted_one(value: Value) -> bool:
        return any(key and key in team_key(value.text) for key in wanted)

    return sorted(values, key=lambda value: (not is_like_a_wanted_one(value), -value.rows))
