"""What stands above and below the players: a title, and notes."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from core.accounts import MENTION
from core.players import MAX_PLAYERS
from core.refusal import Refusal
from core.roster.cells import kind_of
from core.roster.headers import Header, word_in
from core.roster.lists import MARKER, MAX_LIST_CELLS
from core.roster.rows import Row, rows
from core.roster.sheet import Sheet, shown

MAX_NOTE_LINES = 10
_NUMBER = re.compile(r"(\d)[.)](?!\d)")


def without_notes(sheet: Sheet) -> Sheet:
    """Notes are a few last lines of one cell each, set apart from the rows of several."""
    notes: list[Row] = []
    table = sheet
    first_row = next((row.line for row in sheet.rows()), len(sheet.lines))
    for line in range(len(sheet.lines), max(first_row - 1, len(sheet.lines) - MAX_NOTE_LINES), -1):
        try:
            row = next(rows([sheet.lines[line - 1]], sheet.delimiter), None)
        except Refusal:  # The line is part of a longer cell, or will be refused later.
            break
        if not row:
            table = replace(sheet, lines=sheet.lines[:line], below=tuple(notes))
        elif row.filled[1:]:
            return table
        else:
            notes.insert(0, row._replace(line=line))
    return sheet


def without_title(sheet: Sheet) -> Sheet:
    first = next(sheet.rows(), None)
    if first is None:
        return sheet
    text = ", ".join(first.filled[:MAX_LIST_CELLS])
    if _is_set_apart(sheet) and not (MARKER.match(text) or MENTION.search(text)):
        title = shown(text).removesuffix(":") or None
        return replace(sheet, above=(first,), title=title, is_title_a_guess=True)
    if len(first.filled) == 1 and text.endswith(":") and not text.startswith(":"):
        return replace(sheet, above=(first,))
    if is_above_numbered_list(sheet):
        return replace(sheet, above=(Row(first.line, [text]),))
    return sheet


def is_above_numbered_list(sheet: Sheet) -> bool:
    """Says whether an unnumbered first row is followed by 1., 2. and 3., and by no wider row."""
    first, *next_three = (row.filled[0] for row in islice(sheet.rows(), 4))
    numbers = [found[1] for cell in next_three if (found := _NUMBER.match(cell))]
    if numbers != ["1", "2", "3"] or MARKER.match(first):
        return False
    return not any(row.filled[1:] for row in islice(sheet.rows(), 1, MAX_PLAYERS))


def _is_set_apart(sheet: Sheet) -> bool:
    """Says whether the only blank line is after the first row and before three or more names."""
    gaps = (below.line - row.line > 1 for row, below in pairwise(islice(sheet.rows(), MAX_PLAYERS)))
    if not next(gaps, False) or any(gaps):
        return False
    first, *rest = islice(sheet.rows(), 6)
    cells = rest[0].filled[:6] if len(rest) == 1 else [row.filled[0] for row in rest]
    names = sum(kind_of(cell) != "empty" for cell in cells)
    return names >= 3 and (len(first.filled) == 1 or len(rest[0].filled) == 1)


def title_of(header: Header) -> str | None:
    """Returns a lone line set apart above a header, if it says more than "Players"."""
    if len(header.above) != 1 or header.above[0].line + 1 == header.row.line:
        return None
    text, *others = header.above[0].filled
    return None if others or word_in(text) else shown(text) or None
