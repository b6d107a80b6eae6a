"""Drawing only some of a table's rows: the values of its columns, and the rows that have them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from core.players import MAX_PLAYERS, stripped, team_key
from core.refusal import Refusal
from core.roster.sheet import Column, Sheet

MAX_VALUES = 200  # A column with more different cells is not one of categories.
MAX_TICKS, MAX_VALUE = 20, 500
MAX_SCANNED, ROWS_AT_ONCE = 2 * MAX_PLAYERS, 200
# A form joins ticked boxes with these. They part nothing in a number such as 4,5, or in brackets.
_BETWEEN_TICKS = re.compile(r"[;\n,](?!(?<=\d,)\d)")
_OUTSIDE_BRACKETS = re.compile(rf"{_BETWEEN_TICKS.pattern}(?![^()]{{0,100}}+\))")
Only = Sequence[tuple[Column, str]]


class Value(NamedTuple):
    text: str  # It is "" for a blank cell.
    rows: int


Values = dict[Column, list[Value]]


def _ticks(cell: str) -> list[str]:
    between = _OUTSIDE_BRACKETS if ")" in cell else _BETWEEN_TICKS
    return [*filter(str.strip, between.split(cell[:MAX_VALUE], MAX_TICKS))] or [""]


def _keys(cell: str) -> set[str]:
    """A cell counts as itself, and as each box that is ticked in it."""
    return {team_key(stripped(it)) for it in {cell, *_ticks(cell)}}


def _merged(counts: Iterable[tuple[str, int]]) -> list[Value]:
    """Values that differ only in case, spacing or final punctuation go by their first spelling."""
    values: dict[str, Value] = {}
    for typed, rows in counts:
        text = stripped(typed[:MAX_VALUE])
        first, earlier_rows = values.get(key := team_key(text), (text, 0))
        values[key] = Value(first, earlier_rows + rows)
    return list(values.values())


def values_of(sheet: Sheet, columns: Sequence[Column]) -> Values:
    """Returns each column's values in the sheet's order, from its first different cells."""
    cells = {column: Counter[str]() for column in columns}
    rows = (row.cells for row in islice(sheet.player_rows(), MAX_SCANNED if columns else 0))
    while some := list(islice(rows, ROWS_AT_ONCE)):
        by_column = dict(enumerate(zip_longest(*some, fillvalue=""), 1))
        for column, counts in cells.items():
            if len(counts) <= MAX_VALUES:
                counts.update(by_column.get(column.number, [""] * len(some)))
    return {column: _merged(_by_tick(counts).items()) for column, counts in cells.items()}


def _by_tick(cells: Counter[str]) -> Counter[str]:
    ticks = Counter[str]()
    for cell, rows in cells.items():
        if len(ticks) <= MAX_VALUES:
            ticks.update(_ticks(cell) * rows)
    return ticks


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
