"""The entries in a table, from the columns that have a role."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from core.accounts import accounts_in
from core.players import MAX_PLAYERS, loosely, team_key
from core.refusal import Refusal
from core.roster.cells import ERROR_VALUE, Entry, kind_of, public_text
from core.roster.columns import Role, Roles, likely_role, unused
from core.roster.rows import DELIMITERS, Row
from core.roster.sheet import SAMPLED_ROWS, Column, Sheet
from core.roster.words import NO_RATING, NO_TEAM, TOTAL

MAX_SEED = 999_999
MAX_GROUPS, MAX_GROUP_NAME, MAX_SCANNED = 12, 45, 12
_NOTE = re.compile(r"^[*※] |^※|:( |$)|^(\S+\s+){6}")  # A note has a mark, a colon or seven words.
_NO_TEAM = set(NO_TEAM.split())


class Grouping(NamedTuple):
    """An unused column with a few repeated values may hold categories, or who is attending."""

    column: Column
    values: list[str]
    parts_namesakes: bool


def table_entries(sheet: Sheet, roles: Roles, used: set[Column]) -> Iterator[Entry]:
    """Yields the entries, and adds to `used` each column that a name or a team comes from."""
    width = len(sheet.header.cells) if sheet.header else sheet.columns[-1].number
    for row in _player_rows(sheet):
        if sheet.header and _is_foreign(row, sheet, sure=True):
            raise Refusal("mixed_separators", line=row.line)
        if any(row.cells[width:]):
            raise Refusal("too_many_cells", line=row.line)
        if not sheet.is_wanted(row):
            continue
        first, *others = row.filled
        if others and _is_total(first, others):
            raise Refusal("totals_row", line=row.line)
        entry = _entry(row, roles, used)
        if entry.name or others or not first.isdigit():  # A number alone is a spare row.
            yield entry
    for row in filter(sheet.is_wanted, sheet.below):
        if _could_be_a_name(row.cell(roles[Role.NAME][0][0].number - 1)):
            yield _entry(row, roles, used)


def _player_rows(sheet: Sheet) -> Iterator[Row]:
    """Two exports that were joined have the header twice."""
    return (row for row in sheet.rows() if not sheet.header or row.cells != sheet.header.cells)


def _could_be_a_name(cell: str) -> bool:
    return kind_of(cell) == "text" and not _NOTE.search(cell) and cell.casefold() not in TOTAL


def with_only(sheet: Sheet, only: Iterable[tuple[Column, str]]) -> Sheet:
    wanted: dict[Column, set[str]] = {}
    for column, value in only:
        if loosely(value) not in (loosely(row.cell(column.number - 1)) for row in sheet.rows()):
            raise Refusal("no_such_value", column=column.label, typed=value)
        wanted.setdefault(column, set()).add(loosely(value))
    return replace(sheet, only=wanted)


def groupings(sheet: Sheet, roles: Roles) -> list[Grouping]:
    """Returns them with any that tells namesakes apart first. It takes one pass over the rows."""
    plain = (it for it in unused(sheet, roles) if it.kinds and it.kinds <= {"text", "number"})
    columns = [it for it in plain if len(set(map(loosely, it.sample))) <= MAX_GROUPS][:MAX_SCANNED]
    name_columns = roles[Role.NAME][0] if Role.NAME in roles else []
    values: dict[Column, dict[str, str]] = {column: {} for column in columns}
    first_rows: dict[str, Row] = {}
    parting, count = set[Column](), 0
    for row in islice(_player_rows(sheet), 2 * MAX_PLAYERS if columns else 0):
        count += 1
        name = " ".join(row.cell(it.number - 1) for it in name_columns).casefold().strip()
        first = first_rows.setdefault(name, row) if name and sheet.is_wanted(row) else row
        for column in columns:
            cell = row.cell(column.number - 1)
            values[column].setdefault(cell.casefold(), cell)
            if cell.casefold() != first.cell(column.number - 1).casefold():
                parting.add(column)
    found = [
        Grouping(column, [*filter(None, cells.values())], column in parting)
        for column, cells in values.items()
        if 2 <= len(cells) <= MAX_GROUPS and max(map(len, cells)) <= MAX_GROUP_NAME
        if len(cells) < count or (column in parting and likely_role(column) == Role.TEAM)
    ]
    return sorted(found, key=lambda grouping: not grouping.parts_namesakes)


def check_separators(sheet: Sheet) -> None:
    """A row that the header's separator does not split would become one long name."""
    sample = list(islice(sheet.rows(), SAMPLED_ROWS)) if sheet.header else []
    foreign = [row for row in sample if _is_foreign(row, sheet, sure=False)]
    if 2 * len(foreign) > len(sample):
        raise Refusal("mixed_separators", line=foreign[0].line)


def _is_foreign(row: Row, sheet: Sheet, sure: bool) -> bool:
    """One other separator may be part of a name, so it counts only when most rows have it."""
    first = row.cells[0]
    if sheet.lines[row.line - 1].startswith('"') or len(row.cells) >= len(sheet.columns) > 2:
        return False
    counts = {other: first.count(other) for other in DELIMITERS if other != sheet.delimiter}
    if len(row.cells) > 1:  # It may have split by chance, at a decimal comma.
        return not sure and counts.get(";", 0) + counts.get("\t", 0) > 1
    return max(counts.values()) > (1 if sure else 0)


def _is_total(first: str, others: list[str]) -> bool:
    return first.removesuffix(":").casefold() in TOTAL and all(it[0].isdigit() for it in others)


def _entry(row: Row, roles: Roles, used: set[Column]) -> Entry:
    def cell(role: Role) -> str:
        return row.cell(roles[role][0][0].number - 1) if role in roles else ""

    def text(role: Role) -> str:
        for columns in roles.get(role, ()):
            found = public_text(" ".join(row.cell(it.number - 1) for it in columns), row.line)
            is_empty = ERROR_VALUE.fullmatch(found) or (role != Role.NAME and _means_none(found))
            if found and not is_empty:
                used.update(columns)
                return found
        return ""

    name = text(Role.NAME)
    if name and (partner := text(Role.PARTNER)):
        name = f"{name} / {partner}"
    errors = [role for role in (Role.SEED, Role.RATING) if ERROR_VALUE.fullmatch(cell(role))]
    seed = _seed(cell(Role.SEED), row.line) if name and Role.SEED not in errors else None
    rating = "" if Role.RATING in errors else cell(Role.RATING)
    cells = (row.cell(it.number - 1) for columns in roles.get(Role.ACCOUNT, ()) for it in columns)
    accounts = accounts_in(",".join(it for it in cells if not _means_none(it)))
    team = text(Role.TEAM) or None
    return Entry(row.line, name, team, seed, rating, has_error=bool(errors), accounts=accounts)


def _means_none(text: str) -> bool:
    return len(text) < 20 and team_key(text) in _NO_TEAM


def _seed(cell: str, line: int) -> int | None:
    if cell.casefold() in NO_RATING:
        return None
    with suppress(ValueError):
        seed = float(cell.removeprefix("#"))  # Spreadsheets write 2 as 2.0 or 2.00E+00.
        if seed.is_integer() and 1 <= seed <= MAX_SEED:
            return int(seed)
    raise Refusal("bad_seed", line=line, limit=MAX_SEED)
