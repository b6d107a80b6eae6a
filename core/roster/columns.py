"""Which column plays which role: as the organiser chose, and otherwise a guess."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from core.players import caseless
from core.refusal import Refusal
from core.roster.headers import header_key
from core.roster.sheet import Column, Sheet
from core.roster.words import FAMILY_NAME_FIRST

NONE = "none"


class Role(StrEnum):
    NAME = "name"
    PARTNER = "partner"
    TEAM = "team"
    SEED = "seed"
    RATING = "rating"


# A role's cells are joined with a space. Where they are empty, the next alternative is tried.
Alternatives = list[list[Column]]
Roles = dict[Role, Alternatives]
_LIKELY = {
    "family": Role.NAME,
    "given": Role.NAME,
    "team": Role.TEAM,
    "club": Role.TEAM,
    "school": Role.TEAM,
    "groups": Role.TEAM,
    "place": Role.TEAM,
    "rank": Role.SEED,
    "rating": Role.RATING,
}


@dataclass(frozen=True)
class Choice:
    """What the organiser said. A column is a header, a number from 1, or "none"."""

    columns: Mapping[Role, Sequence[str]] = field(default_factory=dict)
    has_header: bool | None = None

    @property
    def header_keys(self) -> set[str]:
        typed = {header_key(it) for columns in self.columns.values() for it in columns}
        return {key for key in typed if key and key != NONE and not key.isdecimal()}


def assign_roles(sheet: Sheet, choice: Choice) -> Roles:
    """The name may come out with no column, which the caller has to refuse or ask about."""
    roles: Roles = {}
    for role, typed in choice.columns.items():
        columns = [_find(sheet, it) for it in typed if caseless(it) != NONE]
        roles[role] = [list(dict.fromkeys(columns))] if columns else []

    def free() -> list[Column]:
        taken = columns_of(roles)
        return [column for column in sheet.columns if column not in taken]

    if Role.NAME not in roles:
        roles[Role.NAME] = _guess_name(free())
    is_pair = any(column.meaning == "first_member" for column in columns_of(roles))
    guesses = {
        Role.PARTNER: ["second_member" if is_pair else "partner"],
        Role.TEAM: ["team", "club"],
        Role.SEED: ["seed"],
    }
    for role, meanings in guesses.items():
        roles.setdefault(role, _each_of(free(), *meanings))
    return {role: roles[role] for role in Role if roles.get(role)}


def columns_of(roles: Roles) -> list[Column]:
    return [column for options in roles.values() for option in options for column in option]


def _find(sheet: Sheet, typed: str) -> Column:
    found = [it for it in sheet.columns if str(it.number) == typed.strip()] or [
        it for it in sheet.columns if it.header and header_key(it.header) == header_key(typed)
    ]
    if len(found) > 1:
        raise Refusal("twin_columns", first=found[0].number, second=found[1].number)
    if not found:
        raise Refusal("no_such_column", typed=typed, columns=listed(sheet))
    return found[0]


def listed(sheet: Sheet) -> tuple[tuple[int, str], ...]:
    return tuple((column.number, column.header) for column in sheet.columns)


def _each_of(columns: list[Column], *meanings: str) -> Alternatives:
    """The first column with each meaning."""
    found = ([column for column in columns if column.meaning == meaning] for meaning in meanings)
    return [matching[:1] for matching in found if matching]


def _guess_name(columns: list[Column]) -> Alternatives:
    if _each_of(columns, "tag", "name", "given"):
        return _each_of(columns, "tag") + _full_names(columns) + _each_of(columns, "username")
    teams = _each_of(columns, "team")
    if teams and _each_of(columns, "first_member", "member") and _all_differ(teams[0][0]):
        return teams
    if others := _each_of(columns, "username", "first_member"):
        return others[:1]
    unknown = [column for column in columns if not column.word and "text" in column.kinds]
    if not unknown:
        return _each_of(columns, "team", "club", "school", "groups")[:1]
    if teams and teams[0][0].number < unknown[0].number and _all_differ(teams[0][0]):
        return teams
    return [unknown] if len(unknown) == 1 else []


def _all_differ(column: Column) -> bool:
    return len(set(column.sample)) == len(column.sample)


def _full_names(columns: list[Column]) -> Alternatives:
    name, given, family = (_each_of(columns, it) for it in ("name", "given", "family"))
    # Beside Vorname, Name is the surname; beside Apellido, Nombre is the first name.
    if name and len(parts := given + family) == 1 and _completes(parts[0][0], name[0][0]):
        given, family, name = given or name, family or name, []
    if not given:
        return name + family
    joined = given[0] + (family[0] if family else [])
    is_family_first = any(it.word and it.word.language in FAMILY_NAME_FIRST for it in joined)
    return [*name, joined[::-1] if is_family_first else joined]


def _completes(part: Column, name: Column) -> bool:
    """In English, "name" is the whole name; and anywhere, if it has the other part in it."""
    is_whole = all(any(cell in whole for whole in name.sample) for cell in part.sample)
    return not is_whole and part.word is not None and part.word.language != "en"


def is_accounted_for(column: Column, roles: Roles) -> bool:
    """For an unused column: whether it stands by for a role, or plainly has none."""
    is_lone_surname = column.meaning == "family" and [column] in roles[Role.NAME]
    return (column in columns_of(roles) and not is_lone_surname) or _is_harmless(column)


def _is_harmless(column: Column) -> bool:
    """Contacts, timestamps or row numbers."""
    if column.word:
        return column.meaning in ("contact", "timestamp", "row")
    counts = ([str(it + first) for it in range(len(column.sample))] for first in (0, 1))
    is_count = [cell.removesuffix(".") for cell in column.sample] in counts
    return bool(column.sample) and (is_count or column.kinds in ({"contact"}, {"timestamp"}))


def likely_role(column: Column) -> Role | None:
    """For a column in doubt. It is only ever suggested, because it would change the draw."""
    if column.word:
        return _LIKELY.get(column.word.meaning)
    return Role.RATING if column.kinds == {"number"} and not column.header else None
