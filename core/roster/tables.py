"""The entries in a table, from the columns that have a role."""

from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import islice
from unicodedata import category

from core.accounts import MAX_CELL
from core.players import stripped, team_key
from core.refusal import Refusal
from core.roster.cells import ERROR_VALUE, EXAMINED_LENGTH, Entry, public_entry
from core.roster.columns import Role, Roles
from core.roster.lineup import is_rating
from core.roster.rows import DELIMITERS, Row
from core.roster.sheet import SAMPLED_ROWS, Column, Sheet
from core.roster.words import NO_ACCOUNT, NO_RATING, NO_TEAM, NOTHING, TOTAL

MAX_SEED = 999_999
Used = set[tuple[Role, Column]]
_NOTHING, _NO_TEAM = set(NOTHING.split()), set(NO_TEAM.split())


def table_entries(sheet: Sheet, roles: Roles, used: Used) -> Iterator[Entry]:
    """Yields the entries, and adds to `used` each column that a name or a team comes from."""
    width = len(sheet.header.cells) if sheet.header else sheet.columns[-1].number
    name_index, shapes = roles[Role.NAME][0][0].number - 1, set()
    for row in sheet.player_rows():
        if sheet.below:
            shapes.add(_shape(row.cell(name_index)))
        if sheet.header and _is_foreign(row, sheet, sure=True):
            raise Refusal("mixed_separators", line=row.line)
        if any(row.cells[width:]):
            raise Refusal("too_many_cells", line=row.line)
        if row.line in sheet.unwanted:
            continue
        first, *others = row.filled
        if others and _is_total(first, others):
            raise Refusal("totals_row", line=row.line)
        entry = _entry(row, roles, used, row.line in sheet.had_contacts)
        if entry.name or others or not first.isdigit():  # A number alone is a spare row.
            yield entry
    for row in (it for it in sheet.below if it.line not in sheet.unwanted):
        cell = row.cell(name_index)
        if cell and _shape(cell) in shapes and cell.casefold() not in TOTAL:
            yield _entry(row, roles, used, row.line in sheet.had_contacts)


def _shape(cell: str) -> tuple[tuple[str, bool], ...]:
    """A row under the table is a player only if it has the shape of a name above it.

    That is, for each word, its first character's kind and case, and whether it ends in a colon.
    """
    return tuple((category(word[0]), word.endswith(":")) for word in cell[:EXAMINED_LENGTH].split())


def check_separators(sheet: Sheet) -> None:
    """A row that the header's separator does not split would become one long name."""
    sample = list(islice(sheet.rows(), SAMPLED_ROWS)) if sheet.header else []
    foreign = [row for row in sample if _is_foreign(row, sheet, sure=False)]
    if 2 * len(foreign) > len(sample):
        raise Refusal("mixed_separators", line=foreign[0].line)


def _is_foreign(row: Row, sheet: Sheet, sure: bool) -> bool:
    """Says whether a row seems to use another separator than the header does.

    A name may have one such character in it, so it takes two to be `sure` from a single row.
    """
    first = row.cells[0]
    if sheet.lines[row.line - 1].startswith('"') or len(row.cells) >= len(sheet.columns) > 2:
        return False
    counts = {other: first.count(other) for other in DELIMITERS if other != sheet.delimiter}
    if len(row.cells) > 1:  # It may have split by chance, at a decimal comma.
        return not sure and counts.get(";", 0) + counts.get("\t", 0) > 1
    return max(counts.values()) > (1 if sure else 0)


def _is_total(first: str, others: list[str]) -> bool:
    return first.removesuffix(":").casefold() in TOTAL and all(it[0].isdigit() for it in others)


def _entry(row: Row, roles: Roles, used: Used, had_contact: bool) -> Entry:
    def cell(role: Role) -> str:
        return row.cell(roles[role][0][0].number - 1) if role in roles else ""

    def text(role: Role, blanks: Set[str]) -> tuple[str, str | None]:
        """Joins the role's first columns that have text, and gives the first one's meaning."""
        nonlocal had_contact
        for columns in roles.get(role, ()):
            cells = [row.cell(it.number - 1) for it in columns]
            may_be_surname = role == Role.NAME and len(cells) > 1
            kept = (it for it in cells if may_be_surname or not _is_one_of(blanks, it))
            found = public_entry(" ".join(kept), row.line)
            had_contact |= found.had_contact
            if found.name and not ERROR_VALUE.fullmatch(found.name):
                used.update((role, column) for column in columns)
                return found.name, columns[0].meaning
        return "", None

    name, name_from = text(Role.NAME, _NOTHING)
    if not name:  # A player whose only name is "None" is still a player.
        name = text(Role.NAME, set())[0]
    if not name:
        return Entry(row.line, "")
    partner = text(Role.PARTNER, _NO_TEAM)[0]
    partners = (name, partner) if partner else ()
    cells = (row.cell(it.number - 1) for columns in roles.get(Role.ACCOUNT, ()) for it in columns)
    accounts = tuple(it[:MAX_CELL] for it in cells if it and team_key(it[:20]) not in NO_ACCOUNT)
    team = text(Role.TEAM, _NO_TEAM)[0] or None
    seed, rating = _seed(cell(Role.SEED)), cell(Role.RATING) if is_rating(cell(Role.RATING)) else ""
    read = ((cell(Role.SEED), seed), (cell(Role.RATING), rating))
    is_odd = any(not value and typed.casefold() not in NO_RATING for typed, value in read)
    entry = Entry(row.line, " / ".join(partners) or name, team, seed, rating, is_odd)
    return entry._replace(
        account_cells=accounts, name_from=name_from, had_contact=had_contact, partners=partners
    )


def has_a_tag(sheet: Sheet, column: Column) -> bool:
    """The rows that were not chosen count too."""
    cells = (row.cell(column.number - 1) for row in sheet.player_rows())
    return column.meaning == "tag" and any(it and not _is_one_of(_NOTHING, it) for it in cells)


def _is_one_of(words: Set[str], text: str) -> bool:
    return len(text) < 20 and team_key(stripped(text)) in words


def _seed(cell: str) -> int | None:
    with suppress(ValueError):
        seed = float(cell.removeprefix("#"))  # Spreadsheets write 2 as 2.0 or 2.00E+00.
        if seed.is_integer() and 1 <= seed <= MAX_SEED:
            return int(seed)
    return None
