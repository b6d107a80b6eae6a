"""From a sheet and its columns' roles to a roster: the players, and notes on how they were read.

Whatever is ambiguous is refused. No refusal quotes a cell of a column that has no role.
"""

from dataclasses import dataclass
from itertools import chain

from core.players import Player
from core.refusal import Refusal
from core.roster.cells import Entry, capped
from core.roster.columns import (
    Choice,
    Role,
    Roles,
    assign_roles,
    is_accounted_for,
    listed,
)
from core.roster.lists import as_matches, list_entries, without_markers
from core.roster.places import checked, places_of
from core.roster.rows import Row
from core.roster.sheet import Column, Sheet, open_sheet, shown
from core.roster.tables import check_separators, table_entries


@dataclass(frozen=True)
class Notes:
    """How a sheet was read, as far as that may be made public."""

    columns: tuple[tuple[Role, str], ...] = ()  # those used, by header or number
    left_out: tuple[int | str, ...] = ()  # a row's text if that can be shown, or else its line
    is_draw_sheet: bool = False


@dataclass(frozen=True)
class Roster:
    places: tuple[Player | None, ...]  # in seed order; None is a typed BYE
    notes: Notes
    title: str | None
    unused: tuple[Column, ...]
    in_doubt: tuple[Column, ...]  # those of the unused that might have had a role

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(filter(None, self.places))


def read_roster(source: bytes | str) -> tuple[Player, ...]:
    """The players in seed order, with every column guessed."""
    sheet = open_sheet(source)
    return read_sheet(sheet, assign_roles(sheet, Choice())).players


def read_sheet(sheet: Sheet, roles: Roles) -> Roster:
    if not sheet.is_list:
        check_separators(sheet)
    if Role.NAME not in roles:
        raise _no_name_column(sheet)
    used = {column for alternatives in roles.values() for column in alternatives[0]}
    entries, notes = _read_list(sheet) if sheet.is_list else _read_table(sheet, roles, used)
    places = places_of(entries)
    left_out = [*map(_as_left_out, sheet.above), *notes.left_out]
    if places[-1] is None and not notes.is_draw_sheet:
        left_out.append("BYE")
    while places[-1] is None:  # the bracket has these byes anyway
        places.pop()
    notes = Notes(notes.columns, tuple(left_out), notes.is_draw_sheet or None in places)

    unused = tuple(column for column in sheet.columns if column not in used)
    in_doubt = tuple(column for column in unused if not is_accounted_for(column, roles))
    return Roster(tuple(places), notes, sheet.title, unused, in_doubt)


def _read_list(sheet: Sheet) -> tuple[list[Entry], Notes]:
    lines = list(capped(list_entries(sheet.rows())))
    blank = tuple(entry.line for entry in lines if not entry.name)
    entries = without_markers([entry for entry in lines if entry.name])
    matches = as_matches(entries)
    return list(map(checked, capped(matches or entries))), Notes((), blank, bool(matches))


def _read_table(sheet: Sheet, roles: Roles, used: set[Column]) -> tuple[list[Entry], Notes]:
    entries = list(map(checked, capped(table_entries(sheet, roles, used))))
    columns = tuple(
        (role, column.label)
        for role, alternatives in roles.items()
        for column in chain(*alternatives)
        if column in used
    )
    return entries if sheet.header else without_markers(entries), Notes(columns)


def _as_left_out(row: Row) -> int | str:
    """Several cells may be somebody's details, so such a row goes by its line."""
    return (shown(row.filled[0]) if len(row.filled) == 1 else "") or row.line


def _no_name_column(sheet: Sheet) -> Refusal:
    if not sheet.header and len(sheet.columns) == 2 and sheet.delimiter == ",":
        return Refusal("no_header")  # the one case where we can spell out a header that fits
    return Refusal("no_name_column", columns=listed(sheet))
