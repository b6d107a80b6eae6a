"""Which column plays which role: as the organiser chose, and otherwise a guess."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from core.accounts import MAX_ACCOUNTS, MENTION
from core.players import caseless, team_key
from core.refusal import Refusal
from core.roster.headers import GROUP, MEMBER, PERSON, Word, header_key, is_team_name
from core.roster.sheet import Column, Sheet
from core.roster.words import (
    ACCOUNT_KINDS,
    DISCORD,
    FAMILY_NAME_FIRST,
    MEMBER_OR_MEMBERS,
    NO_ACCOUNT,
    NOT_AN_ACCOUNT,
)

NONE = "none"
_ACCOUNT_VARIANT = re.compile("|".join([r"[\d#()]", *ACCOUNT_KINDS]))


class Role(StrEnum):
    NAME = "name"
    PARTNER = "partner"
    TEAM = "team"
    SEED = "seed"
    RATING = "rating"
    ACCOUNT = "account"


# A role's cells are joined with a space. Where they are empty, the next alternative is tried.
Alternatives = list[list[Column]]
Roles = dict[Role, Alternatives]
_LIKELY = {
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
    sheet: str | None = None
    encoding: str | None = None
    only: tuple[tuple[str, str], ...] = ()  # Each is a column, and a value whose rows are wanted.
    locale: str = ""  # The uploader's language in Discord is a hint to the file's code page.
    listed_column: str | None = None  # A preview lists the values of the column with this number.
    keeps_order: bool = False  # The list is paired as written, so no seed column is guessed.
    links_accounts: bool = False  # Only an online draw reads a column of accounts.
    trusts_matches: bool = False  # Only lines that are known to be matches were left as matches.
    header_line: int | None = None  # Of two rows that could be the header, this one is.

    @property
    def header_keys(self) -> set[str]:
        typed = {header_key(it) for columns in self.columns.values() for it in columns}
        typed |= {header_key(column) for column, _ in self.only}
        return {key for key in typed if key and key != NONE and not key.isdecimal()}


def assign_roles(sheet: Sheet, choice: Choice) -> Roles:
    """Gives each role its chosen columns, or else guessed ones. Even the name may get none."""
    roles: Roles = {}
    for role, typed in choice.columns.items():
        if role != Role.ACCOUNT:  # Its column may be the name's too, so the guesses must see it.
            roles[role] = [columns] if (columns := _named_columns(sheet, typed)) else []
    if Role.NAME not in roles:
        roles[Role.NAME] = _guess_name(_without_ids(unused(sheet, roles)))
    is_pair = any(column.meaning == "first_member" for column in columns_of(roles))
    partner = "second_member" if is_pair else "partner"
    roles.setdefault(Role.PARTNER, _each_of(_without_ids(unused(sheet, roles)), partner))
    roles.setdefault(Role.TEAM, _each_of(unused(sheet, roles), "team", "club"))
    roles.setdefault(
        Role.SEED, [] if choice.keeps_order else _each_of(unused(sheet, roles), "seed")
    )
    if choice.links_accounts and (accounts := account_columns(sheet, choice, roles)):
        roles[Role.ACCOUNT] = [accounts]
    return {role: roles[role] for role in Role if roles.get(role)}


def _named_columns(sheet: Sheet, typed: Sequence[str]) -> list[Column]:
    return list(dict.fromkeys(find_column(sheet, it) for it in typed if caseless(it) != NONE))


def account_columns(sheet: Sheet, choice: Choice, roles: Roles) -> list[Column]:
    """Returns the columns that an online draw takes its accounts from.

    The guess is the first about Discord and any that are headed like it, or else any of mentions.
    """
    if Role.ACCOUNT in choice.columns:
        return _named_columns(sheet, choice.columns[Role.ACCOUNT])
    personal = list(filter(_differs_by_row, sheet.columns))
    about = [it for it in personal if _is_about_accounts(it)]
    if about:
        family = _account_family(about[0])
        return [it for it in about if _account_family(it) == family][:MAX_ACCOUNTS]
    free = unused(sheet, {role: it for role, it in roles.items() if role != Role.ACCOUNT})
    return [it for it in personal if it in free and _has_mentions(it)][:MAX_ACCOUNTS]


def _differs_by_row(column: Column) -> bool:
    """A question such as "On Discord?" gets yes and no, or the same few answers throughout."""
    cells = [it for it in map(team_key, column.sample) if it not in NO_ACCOUNT]
    return 2 * len(set(cells)) >= len(cells) and bool(cells or not column.sample)


def _is_about_accounts(column: Column) -> bool:
    key = header_key(column.header)
    return any(word in key for word in DISCORD) and not any(word in key for word in NOT_AN_ACCOUNT)


def _account_family(column: Column) -> str:
    return _ACCOUNT_VARIANT.sub("", header_key(column.header))


def _has_mentions(column: Column) -> bool:
    return 2 * sum(bool(MENTION.match(cell)) for cell in column.sample) > len(column.sample)


def columns_of(roles: Roles) -> list[Column]:
    return [column for options in roles.values() for option in options for column in option]


def find_column(sheet: Sheet, typed: str) -> Column:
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
    """Returns the first column with each meaning."""
    found = ([column for column in columns if column.meaning == meaning] for meaning in meanings)
    return [matching[:1] for matching in found if matching]


def _without_ids(columns: list[Column]) -> list[Column]:
    """Bare numbers are never the names while a column of text could be."""
    could_be = (it for it in columns if not it.word or it.meaning in PERSON | MEMBER)
    if any("text" in column.kinds for column in could_be):
        return [column for column in columns if column.kinds != {"number"}]
    return columns


def _lists_whole_teams(columns: list[Column]) -> bool:
    """Says whether each row is a team, as under `team, player, player` or `team, captain`."""
    people = [header_key(it.header) for it in columns if it.meaning in ("name", "given")]
    if people:
        return len(set(people)) < len(people)
    return bool(_each_of(columns, "first_member", "member"))


def repeats_are_teammates(sheet: Sheet, name: Column, names: Sequence[str]) -> bool:
    """Says whether rows with one name are the members of one team, rather than repeats."""
    others = [it for it in sheet.columns if it is not name and "text" in it.kinds]
    unclear = [it for it in others if not it.word or header_key(it.header) in MEMBER_OR_MEMBERS]
    clear = [it for it in others if it not in unclear]
    if (name.word and name.meaning not in GROUP) or _lists_whole_teams(clear):
        return False
    has_people = any(it.meaning in PERSON for it in clear)
    lists_others = any(it.meaning in MEMBER and _differs_by_row(it) for it in clear)
    if name.word and has_people and not lists_others:
        return True
    may_have_people = has_people or any(map(_all_differ, unclear))
    return may_have_people and _mostly_repeat(names)


def _count_different(cells: Sequence[str]) -> int:
    return len(set(map(team_key, cells)))


def _all_differ(column: Column) -> bool:
    return _count_different(column.sample) == len(column.sample)


def _mostly_repeat(cells: Sequence[str]) -> bool:
    """One repeat is never enough, as it may be a namesake or a form that was sent twice."""
    counts = Counter(map(team_key, cells))
    in_groups = sum(count for count in counts.values() if count > 1)
    return 2 * in_groups > len(cells) > len(counts) + 1


def _teams_play(team: Column, people: list[Column]) -> bool:
    """Says whether the entrants are the teams, rather than the people in the other columns.

    A team that is on several rows may have sent its form twice, or have several entrants.
    """
    teams = _count_different(team.sample)
    if is_team_name(team.header) and teams > 1:
        if not _mostly_repeat(team.sample):
            return True
        # The answers to a form's question may be private, and so never take that column's place.
        people = [it for it in people if "?" not in it.header]
    return _all_differ(team) or all(teams >= _count_different(it.sample) for it in people)


def _guess_name(columns: list[Column]) -> Alternatives:
    teams = _each_of(columns, "team")
    if teams and _lists_whole_teams(columns):
        players = [it for it in columns if it.meaning in ("name", "given", "first_member")]
        if _each_of(columns, "member") or _teams_play(teams[0][0], players):
            return teams
    if _each_of(columns, "tag", "name", "given"):
        return _each_of(columns, "tag") + _full_names(columns) + _each_of(columns, "username")
    if others := _each_of(columns, "username", "first_member"):
        return others[:1]
    unknown = [column for column in columns if not column.word and "text" in column.kinds]
    if not unknown:
        return _each_of(columns, "team", "club", "school", "groups")[:1]
    for (team,) in teams:
        is_named_so = is_team_name(team.header)
        comes_first = is_named_so or team.number < unknown[0].number
        if (comes_first and _teams_play(team, unknown)) or (is_named_so and unknown[1:]):
            return teams
    return [unknown] if len(unknown) == 1 else []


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
    """Says whether a first name or a surname is the part that the "name" column lacks."""
    is_whole = all(any(cell in whole for whole in name.sample) for cell in part.sample)
    return not is_whole and part.word != Word("given", "en")


def unused(sheet: Sheet, roles: Roles) -> list[Column]:
    with_a_role = columns_of(roles)
    return [column for column in sheet.columns if column not in with_a_role]


def suggestions(sheet: Sheet, roles: Roles) -> dict[Role, Column]:
    """Returns the first column that looks fit for each free role."""
    likely = [(likely_role(column), column) for column in reversed(unused(sheet, roles))]
    return {role: column for role, column in likely if role and role not in roles}


def likely_role(column: Column) -> Role | None:
    if column.word:
        return _LIKELY.get(column.word.meaning)
    if column.header or column.kinds != {"number"}:
        return None
    # As a rating, a rank or a year of birth would turn the seeds upside down.
    whole = [int(cell) for cell in column.sample if cell.isdecimal()]
    is_rank_or_year = whole and (min(whole) <= 100 or 1900 <= min(whole) <= max(whole) <= 2030)
    return None if is_rank_or_year else Role.RATING
