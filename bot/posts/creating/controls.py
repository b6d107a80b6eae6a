"""A preview's buttons and menus, and what each does to the organiser's decisions.

A press may come from a preview that has changed since. So a button says what it sets rather than
toggle, and a menu says which reading of the source it showed.
"""

import re
from dataclasses import replace
from enum import StrEnum, auto
from heapq import nlargest
from typing import Any
from zlib import crc32

from bot.interactions.forms import MAX_OPTIONS
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.proposal import Proposal
from core import Refusal
from core.accounts import MAX_ACCOUNTS
from core.bracket import Format, Pairing
from core.draw.making import DrawOptions, next_options
from core.roster.choosing import Value
from core.roster.columns import Choice, Role, Roles
from core.roster.sheet import Column

PREVIEW_ID = re.compile(r"preview:(?P<draft>\d+):(?P<control>[a-z+_]+)(?::(?P<shown>\w+))?")
MAX_JOINED = 4  # A name or a team can join this many columns.
OTHER_COLUMN = "other"


class Press(StrEnum):
    """A button, by the key of its label."""

    POST = auto()
    POST_ANYWAY = auto()  # The organiser has seen that the look-up failed.
    POST_FULL_NAMES = auto()  # They have seen whose full names stand in for tags.
    POST_FULL_NAMES_ANYWAY = auto()  # They have seen both.
    CARRY_ON = auto()
    RETRY = auto()
    EDIT = auto()
    UNEDIT = auto()
    MORE_COLUMNS = auto()
    AS_PLAYER = auto()
    AS_HEADER = auto()
    UPPER_HEADER = auto()  # Two rows could be the header.
    LOWER_HEADER = auto()
    TO_REDRAW = auto()
    TO_SAVED = auto()
    TO_ONLINE = auto()
    TO_OFFLINE = auto()
    TO_DOUBLE = auto()
    TO_SINGLE = auto()
    TO_LOT = auto()
    TO_ORDER = auto()
    TO_ADJACENT = auto()
    TO_SEEDED = auto()
    TO_THIRD = auto()
    TO_NO_THIRD = auto()


class Menu(StrEnum):
    """A menu of columns is not here: it goes by the roles that it sets, with "+" between them."""

    SOURCE = auto()
    SHEET = auto()
    CODE_PAGE = auto()
    ONLY = auto()


_OPTIONS: dict[str, dict[str, Any]] = {
    Press.TO_ONLINE: {"online": True},
    Press.TO_OFFLINE: {"online": False},
    Press.TO_DOUBLE: {"format": Format.DOUBLE, "third_place": False},
    Press.TO_SINGLE: {"format": Format.SINGLE},
    Press.TO_LOT: {"shuffle": True, "pairing": None},
    Press.TO_ORDER: {"shuffle": False, "pairing": None},
    Press.TO_ADJACENT: {"pairing": Pairing.ADJACENT},
    Press.TO_SEEDED: {"pairing": Pairing.SEEDED},
    Press.TO_THIRD: {"third_place": True},
    Press.TO_NO_THIRD: {"third_place": False},
}


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):x}"


def shown_by(menu: str, decisions: Decisions) -> str:
    """Returns a checksum of all that gives a menu's options their meaning."""
    choice = decisions.choice
    basis: list[object] = [decisions.edits]
    if menu != Menu.SOURCE:
        basis += [decisions.chosen_source, decisions.retyped]
    if menu not in (Menu.SOURCE, Menu.SHEET, Menu.CODE_PAGE):
        basis += [choice.sheet, choice.encoding, choice.has_header, choice.header_line]
    if menu == Menu.ONLY:
        basis.append(choice.listed_column)
    return checksum(ascii(basis))


def most_columns(role: Role) -> int:
    return {Role.NAME: MAX_JOINED, Role.TEAM: MAX_JOINED, Role.ACCOUNT: MAX_ACCOUNTS}.get(role, 1)


def ticked_for(roles: Roles, role: Role) -> list[Column]:
    return roles[role][0] if role in roles else []


def after_press(proposal: Proposal, press: str, offered: list[Press]) -> Decisions:
    """The second of two taps on a switch finds it gone, and nothing left to do."""
    decisions, options = proposal.decisions, proposal.decisions.options
    if press not in offered:
        settings = _OPTIONS.get(press, {})
        if any(getattr(options, name) != value for name, value in settings.items()):
            raise Refusal("stale_preview")
        return decisions
    match press:
        case Press.UNEDIT:
            return replace(decisions, edits=None)
        case Press.MORE_COLUMNS:
            return replace(decisions, page=decisions.page + 1)
        case Press.AS_PLAYER | Press.AS_HEADER:
            choice = decisions.choice  # The switch overrules the guess, or goes back to it.
            is_overruled = choice.has_header is not None and not choice.header_line
            return _with_header(decisions, None if is_overruled else press == Press.AS_HEADER)
        case Press.UPPER_HEADER | Press.LOWER_HEADER if proposal.refusal:
            line = proposal.refusal.values["first" if press == Press.UPPER_HEADER else "second"]
            return _with_header(decisions, True, int(str(line)))
        case Press.TO_REDRAW if saved := proposal.saved_draw:
            # Single elimination is also what /draw gives when it is not asked.
            asked = Format.DOUBLE if options.format == Format.DOUBLE else None
            return replace(decisions, redraws=True, options=next_options(saved, options, asked))
        case Press.TO_SAVED:  # The options that only a new draw can use are dropped.
            kept = DrawOptions(title=options.title, online=options.online)
            return replace(decisions, redraws=False, edits=None, options=kept)
    return replace(decisions, options=replace(options, **_OPTIONS.get(press, {})))


def _with_header(
    decisions: Decisions, has_header: bool | None, line: int | None = None
) -> Decisions:
    """The columns and rows that were chosen go, because they were chosen under the old header."""
    sheet, encoding = decisions.choice.sheet, decisions.choice.encoding
    choice = Choice(has_header=has_header, header_line=line, sheet=sheet, encoding=encoding)
    return replace(decisions, choice=choice)


def after_choosing(proposal: Proposal, menu: str, shown: str, values: list[str]) -> Decisions:
    decisions = proposal.decisions
    if shown != shown_by(menu, decisions):
        raise Refusal("stale_preview")
    match menu:
        case Menu.SOURCE:
            return decisions.with_source(int(values[0]))
        case Menu.SHEET:
            named = {checksum(name): name for name in proposal.file.sheet_names}
            choice = Choice(sheet=named.get(values[0]))
        case Menu.CODE_PAGE:
            choice = Choice(encoding=values[0])
        case Menu.ONLY:
            choice = _with_rows(proposal, values)
        case _:
            choice = _with_columns(proposal, list(map(Role, menu.split("+"))), values)
    return replace(decisions, choice=choice)


def offered_values(proposal: Proposal) -> tuple[Column, list[Value]] | None:
    """Returns the column whose values the menu of rows is showing, with the commonest of them."""
    for column, values in proposal.file.values.items():
        commonest = set(nlargest(MAX_OPTIONS - 1, values, key=lambda value: value.rows))
        return column, [value for value in values if value in commonest]
    return None


def _with_rows(proposal: Proposal, ticked: list[str]) -> Choice:
    """The menu offers columns, and then one column's values. Those chosen in others stay chosen."""
    choice = proposal.decisions.choice
    if not (offered := offered_values(proposal)):
        return replace(choice, listed_column=next(iter(ticked), None))
    number, values = str(offered[0].number), offered[1]
    kept = [(column, value) for column, value in choice.only if column != number]
    new = [(number, value.text) for at, value in enumerate(values) if f"{number}={at}" in ticked]
    listed = None if OTHER_COLUMN in ticked else number
    return replace(choice, only=(*kept, *new), listed_column=listed)


def _with_columns(proposal: Proposal, roles: list[Role], values: list[str]) -> Choice:
    """Columns join in the order ticked. A role that takes only one takes the one ticked last."""
    decisions = proposal.decisions
    columns = dict(decisions.choice.columns)
    for role in (it for it in roles if it != Role.ACCOUNT or decisions.options.online):
        before = [str(column.number) for column in ticked_for(proposal.file.roles, role)]
        now = [value.removeprefix(f"{role}:") for value in values if value.startswith(role)]
        in_order = [it for it in before if it in now] + [it for it in now if it not in before]
        if in_order != before:
            columns[role] = in_order[-most_columns(role) :]
    return replace(decisions.choice, columns=columns)
