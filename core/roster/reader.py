"""Reads a sheet as a roster: the players, and notes on how they were read.

Whatever is ambiguous is refused. No refusal quotes a cell of a column that has no role.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, tee

from core.accounts import MAX_ACCOUNTS, without_sign_up
from core.contacts import has_long_number
from core.players import Player, team_key
from core.refusal import Refusal
from core.roster.cells import Entry, capped
from core.roster.columns import (
    Choice,
    Role,
    Roles,
    assign_roles,
    columns_of,
    listed,
    repeats_are_teammates,
)
from core.roster.lineup import lineup_of, with_typed_link, within_name_limit
from core.roster.lists import are_matches, in_pairs, is_match, list_entries, without_markers
from core.roster.sheet import Column, Doubt, Sheet, shown
from core.roster.structure import open_sheet
from core.roster.tables import Used, check_separators, has_a_tag, table_entries
from core.roster.words import NO_PARTNER


@dataclass(frozen=True)
class Notes:
    """How a sheet was read."""

    columns: tuple[tuple[Role, str], ...] = ()  # Each goes by its header or its number.
    # Each is a row's text if that is safe to show, or its line.
    left_out: tuple[int | str, ...] = ()
    is_draw_sheet: bool = False
    outgrew_pairs: bool = False  # Players were added who, as listed, would have two byes running.
    merged: tuple[int, int] | None = None  # This many rows of members made this many teams.
    untagged: frozenset[str] = frozenset()  # Others have a tag, and these go by their full names.


@dataclass(frozen=True)
class Roster:
    lineup: tuple[Player | None, ...]  # This is in seed order, and None is a typed BYE.
    notes: Notes = field(default_factory=Notes)
    title: str | None = None
    unused: tuple[Column, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    is_paired: bool = False  # Its lines were matches.
    was_adjacent: bool = False  # These players come from a draw whose pairs are to be kept.
    repeats: Refusal | None = None  # The lineup has repeated names, which must be edited out.

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(filter(None, self.lineup))

    @property
    def full_names(self) -> list[str]:
        """Returns the players with no tag whom no edit has given another name."""
        return [it.name for it in self.players if _own_name(it.name) in self.notes.untagged]


def read_roster(source: bytes | str) -> tuple[Player, ...]:
    """Returns the players in seed order, with every column guessed."""
    sheet = open_sheet(source)
    roster = read_sheet(sheet, assign_roles(sheet, Choice()))
    if roster.repeats:
        raise roster.repeats
    return tuple(map(without_sign_up, roster.players))


def read_sheet(sheet: Sheet, roles: Roles, trusts_matches: bool = False) -> Roster:
    """With `trusts_matches`, one line that reads as a match makes a list a draw sheet."""
    if not sheet.is_list:
        check_separators(sheet)
    if Role.NAME not in roles:
        raise _no_name_column(sheet)
    used = {(role, column) for role, alternatives in roles.items() for column in alternatives[0]}
    doubts: list[Doubt] = []
    if sheet.is_list:
        entries, notes = _read_list(sheet, doubts, trusts_matches)
        if Role.ACCOUNT in roles:  # Its one column is both.
            entries = [entry._replace(account_cells=(entry.name,)) for entry in entries]
    else:
        entries, notes = _read_table(sheet, roles, used, doubts)
    (lineup, repeats), is_paired = lineup_of(entries), notes.is_draw_sheet
    if not repeats:  # Their refusal says what was removed.
        doubts += doubts_about_numbers(entries)
    left_out = [*_above(sheet), *notes.left_out]
    if lineup[-1] is None and not is_paired:
        left_out.append("BYE")
    while lineup[-1] is None:  # The bracket has these byes anyway.
        lineup.pop()
    notes = replace(notes, left_out=tuple(left_out), is_draw_sheet=is_paired or None in lineup)

    in_use = {column for _, column in used}.union(sheet.only)
    unused = tuple(column for column in sheet.columns if column not in in_use)
    return Roster(
        tuple(lineup), notes, sheet.title, unused, tuple(doubts), is_paired, repeats=repeats
    )


def _above(sheet: Sheet) -> list[int | str]:
    """Lists the rows above the players by line, as they may be private. A heading is quoted."""
    is_heading = sheet.title or not (sheet.header or sheet.was_list)
    return [
        (shown(row.filled[0]) if is_heading and len(row.filled) == 1 else "") or row.line
        for row in sheet.above
    ]


def _read_list(
    sheet: Sheet, doubts: list[Doubt], trusts_matches: bool
) -> tuple[list[Entry], Notes]:
    lines = list(capped(list_entries(sheet.rows())))
    left_out: list[int | str] = [line.line for line in lines if not line.name]
    lines = [line for line in lines if line.name]
    others = [line for line in lines if not line.name.endswith(":")]
    texts = [line.name for line in others]
    if not (any(map(is_match, texts)) if trusts_matches else are_matches(texts)):
        return list(map(with_typed_link, without_markers(lines))), Notes((), tuple(left_out))

    left_out += [shown(line.name) for line in lines if line.name.endswith(":")]
    lines = without_markers(others)
    doubts += _contacts_removed(lines)
    if lone := tuple(line.name for line in lines if not is_match(line.name)):
        doubts.append(Doubt("lone_lines", lone))
    return list(map(with_typed_link, capped(in_pairs(lines)))), Notes((), tuple(left_out), True)


def _read_table(
    sheet: Sheet, roles: Roles, used: Used, doubts: list[Doubt]
) -> tuple[list[Entry], Notes]:
    rows, more_rows = tee(table_entries(sheet, roles, used))
    entries = [within_name_limit(entry) for entry in capped(it for it in rows if it.name)]
    entered = {entry.line for entry in entries}
    left_out = sorted({it.line for it in more_rows}.union(it.line for it in sheet.below) - entered)
    name = roles[Role.NAME][0][0]
    if repeats_are_teammates(sheet, name, [entry.name for entry in entries]):
        entries = _one_for_each_team(entries, doubts)
    merged = (len(entered), len(entries)) if len(entries) < len(entered) else None
    doubts += _doubts_in(sheet, roles, entries)
    columns = tuple(
        (role, column.label)
        for role, alternatives in roles.items()
        for column in chain(*alternatives)
        if (role, column) in used
    )
    notes = Notes(columns, tuple(left_out), merged=merged, untagged=_untagged(sheet, name, entries))
    return entries if sheet.header else without_markers(entries), notes


def _untagged(sheet: Sheet, name: Column, entries: list[Entry]) -> frozenset[str]:
    names = [it.name for it in entries if it.name_from in ("name", "given", "family")]
    return frozenset(map(_own_name, names) if names and has_a_tag(sheet, name) else ())


def _own_name(name: str) -> str:
    """Leaves out a partner, who may be a mention yet to be named, and a namesake's team."""
    return name.partition(" / ")[0].partition(" (")[0]


def _one_for_each_team(entries: list[Entry], doubts: list[Doubt]) -> list[Entry]:
    """Returns each team's first row, with the accounts of all its rows."""
    teams: dict[str, Entry] = {}
    spellings = defaultdict[str, dict[str, None]](dict)
    for entry in entries:
        first = teams.setdefault(key := team_key(entry.name), entry)
        cells = (*dict.fromkeys(first.account_cells + entry.account_cells),)
        first = first._replace(had_contact=first.had_contact or entry.had_contact)
        teams[key] = first._replace(account_cells=cells[: 2 * MAX_ACCOUNTS])  # Some may fail.
        spellings[key][entry.name] = None
    if merged := tuple(name for names in spellings.values() if len(names) > 1 for name in names):
        doubts.append(Doubt("merged_spellings", merged))
    return list(teams.values())


def _doubts_in(sheet: Sheet, roles: Roles, entries: list[Entry]) -> Iterator[Doubt]:
    name = roles[Role.NAME][0][0]
    seeds = Counter(entry.seed for entry in entries if entry.seed)
    if tied := sorted(seed for seed, count in seeds.items() if count > 1):
        yield Doubt("tied_seeds", tuple(map(str, tied)))
    if odd := [entry for entry in entries if entry.has_odd_number]:
        yield Doubt("odd_numbers", tuple(it.name for it in odd), tuple(it.line for it in odd))
    if Role.PARTNER in roles and (people := _in_several_pairs(entries)):
        yield Doubt("several_pairs", people)
    if sheet.was_list and sheet.columns[-1] not in columns_of(roles):
        yield Doubt("second_column")
    apart = {row.line: cell for row in sheet.below if (cell := row.cell(name.number - 1))}
    if players := tuple(entry.name for entry in entries if apart.pop(entry.line, None)):
        yield Doubt("player_or_note", players)
    if apart:
        yield Doubt("note_or_player", tuple(map(shown, apart.values())))
    team = roles[Role.TEAM][0][0] if Role.TEAM in roles else None
    if team and team.meaning == "team":
        teams = {entry.team for entry in entries if entry.team}
        if 2 <= len(teams) <= len(entries) / 2:
            yield Doubt("team_event", (str(team.number),))


def _in_several_pairs(entries: list[Entry]) -> tuple[str, ...]:
    """Returns the people who are in a pair and in another entry, as they were first spelled."""
    people = [entry.partners or (entry.name,) for entry in entries]
    spellings = {team_key(name): name for names in reversed(people) for name in names}
    different = dict.fromkeys(tuple(sorted({*map(team_key, names)})) for names in people)
    shared = (key for key, count in Counter(chain(*different)).items() if count > 1)
    return tuple(spellings[key] for key in shared if not _is_nobody(key))


def _is_nobody(key: str) -> bool:
    return key.replace(".", "").strip("?") in NO_PARTNER or "partner" in key or "파트너" in key


def doubts_about_numbers(entries: list[Entry]) -> Iterator[Doubt]:
    """Names those who lost a phone number or an address, and those who may still have a number."""
    yield from _contacts_removed(entries)
    if numbered := tuple(entry.name for entry in entries if has_long_number(entry.name)):
        yield Doubt("long_number", numbered)


def _contacts_removed(entries: list[Entry]) -> Iterator[Doubt]:
    if cleaned := tuple(entry.name for entry in entries if entry.had_contact):
        yield Doubt("contact_removed", cleaned)


def _no_name_column(sheet: Sheet) -> Refusal:
    if not sheet.header and len(sheet.columns) == 2 and sheet.delimiter == ",":
        return Refusal("no_header")  # Only here can we spell out a header that fits.
    return Refusal("no_name_column", columns=listed(sheet))
