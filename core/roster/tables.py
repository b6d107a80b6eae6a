"""The players in a table with a header."""

import re
from collections.abc import Iterator
from contextlib import suppress

from core.players import loosely
from core.refusal import Refusal
from core.roster.cells import Entry, Row, public_text, rows
from core.roster.headers import Header

MAX_SEED = 999_999
_NO_TEAM = {"", "-", "–", "none", "n/a", "없음", "무소속"}
_TOTAL = re.compile(r"(?:totals?|합계|총계):?", re.IGNORECASE)
_READ = ("tag", "name", "given", "family", "username", "team", "club", "seed")


def table_entries(text: str, header: Header) -> Iterator[Entry]:
    columns = {role: index for role in _READ if (index := header.column(role)) is not None}
    for row in rows(text, header.delimiter):
        if row.line <= header.row.line or row.cells == header.row.cells:
            continue
        if any(row.cells[len(header.row.cells) :]):
            raise Refusal("too_many_cells", line=row.line)
        first, *others = row.filled
        if _TOTAL.fullmatch(first) and others and all(cell[0].isdigit() for cell in others):
            raise Refusal("totals_row", line=row.line)
        entry = _entry(row, columns)
        if entry.name or others or not first.isdigit():  # else a spare row, numbered in advance
            yield entry


def _entry(row: Row, columns: dict[str, int]) -> Entry:
    cells = {role: row.cells[index] for role, index in columns.items() if index < len(row.cells)}

    def text(*roles: str) -> str:
        return public_text(" ".join(cells.get(role, "") for role in roles), row.line)

    name = text("tag") or text("name") or text("given", "family") or text("username")
    teams = (text(role) for role in ("team", "club") if role in cells)
    team = next((team for team in teams if loosely(team) not in _NO_TEAM), None)
    return Entry(row.line, name, team, _seed(cells.get("seed", ""), row.line))


def _seed(cell: str, line: int) -> int | None:
    if not cell:
        return None
    with suppress(ValueError):
        seed = float(cell.removeprefix("#"))  # spreadsheets write 2 as 2.0 or 2.00E+00
        if seed.is_integer() and 1 <= seed <= MAX_SEED:
            return int(seed)
    raise Refusal("bad_seed", line=line, limit=MAX_SEED)
