"""Drawing only some of a table's rows: the values of its columns, and the rows that have them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import NamedTuple

from core.players import stripped, team_key
from core.refusal import Refusal
from core.roster.sheet import SAMPLED_ROWS, Column, Sheet

MAX_VALUES = 200  # A column with more different cells is not one of categories.
MAX_TICKS, MAX_VALUE = 20, 500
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


def values_of(sheet: Sheet, column: Column) -> list[Value]:
    return _values_in(Counter(row.cell(column.number - 1) for row in sheet.player_rows()))


def _values_in(cells: Counter[str]) -> list[Value]:
    """Returns the first values that are ticked, each with all the rows that it would draw."""
    ticks = (stripped(tick) for cell in cells for tick in _ticks(cell))
    spellings: dict[str, str] = {}
    for tick in takewhile(lambda _: len(spellings) <= MAX_VALUES, ticks):
        spellings.setdefault(team_key(tick), tick)
    rows = Counter[str]()
    for cell, count in cells.items():
        rows.update(dict.fromkeys(_keys(cell) & spellings.keys(), count))
    return [Value(text, rows[key]) for key, text in spellings.items()]


def could_choose_rows(sheet: Sheet, unused: Sequence[Column]) -> list[Column]:
    """Returns the columns whose first rows repeat a value, unless the sheet has no other there."""
    sampled = max(len(column.sample) for column in sheet.columns)

    def has_categories(column: Column) -> bool:
        values = _values_in(Counter(column.sample + [""] * (sampled - len(column.sample))))
        may_have_several = len(values) > 1 or sampled == SAMPLED_ROWS
        return may_have_several and any(value.rows > 1 for value in values)

    return [it for it in unused if not it.kinds & {"contact", "timestamp"} and has_categories(it)]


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
            values = tuple((rows, text) for text, rows in values_of(sheet, column))
            raise Refusal("no_such_value", column=column.label, typed=absent[0], values=values)
        failing = {line for line, cell in cells.items() if keys.isdisjoint(keys_of[cell])}
        counts = Counter(cells[line] for line in sorted(failing - unwanted))
        left_out[column] = _likeliest_first(_merged(counts.items()), keys)[: MAX_VALUES + 1]
        unwanted |= failing
    return replace(sheet, only=tuple(wanted), unwanted=frozenset(unwanted)), left_out


def _likeliest_first(values: list[Value], wanted: set[str]) -> list[Value]:
    def is_like_a_wanted_one(value: Value) -> bool:
        return any(key and key in team_key(value.text) for key in wanted)

    return sorted(values, key=lambda value: (not is_like_a_wanted_one(value), -value.rows))
