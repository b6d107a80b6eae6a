"""A preview's buttons and menus, and what each does to its draft."""

import re
from dataclasses import replace
from enum import StrEnum
from heapq import nlargest

from bot.interactions.forms import MAX_OPTIONS
from bot.posts.creating.draft import Draft
from core.bracket import Format, Pairing
from core.draw import Draw
from core.draw.making import DrawOptions, next_options
from core.roster.choosing import Value
from core.roster.columns import Choice, Role, Roles
from core.roster.sheet import Column

PREVIEW_ID = re.compile(r"preview:(?P<draft>\d+):(?P<control>[a-z+]+)")
MAX_JOINED = 4  # A name can join this many columns, and so can a team's accounts.
OTHER_COLUMN = "other"


class Control(StrEnum):
    POST = "post"
    RETRY = "retry"
    HEADER = "header"
    FORMAT = "format"
    LOT = "lot"
    THIRD_PLACE = "third"
    ONLINE = "online"
    REDRAW = "redraw"
    PAIRING = "pairing"
    PAGE = "page"
    EDIT = "edit"
    UNEDIT = "unedit"
    ONLY = "only"
    SOURCE = "source"
    SHEET = "sheet"
    CODE_PAGE = "codepage"
    # The rest are menus of columns, each named for the roles that it sets.
    NAME = "name+partner+account"
    TEAM = "team"
    ORDER = "seed+rating"
    TEAM_AND_ORDER = "team+seed+rating"
    ALL_ROLES = "name+partner+team+seed+rating+account"

    def roles(self, draft: Draft) -> list[Role]:
        named = (role for role in Role if role in self.split("+"))
        return [role for role in named if role != Role.ACCOUNT or draft.options.online]

    @property
    def changes_the_reading(self) -> bool:
        return self not in (Control.FORMAT, Control.THIRD_PLACE, Control.PAGE)


def most_columns(role: Role) -> int:
    return MAX_JOINED if role in (Role.NAME, Role.ACCOUNT) else 1


def ticked_for(roles: Roles, role: Role) -> list[Column]:
    return roles[role][0] if role in roles else []


def operate(draft: Draft, control: Control, values: list[str]) -> None:
    options = draft.options
    if control is Control.SOURCE:
        draft.take_source(int(values[0]))
    elif control is Control.SHEET:
        draft.choice = Choice(sheet=values[0])
    elif control is Control.CODE_PAGE:
        draft.choice = Choice(encoding=values[0])
    elif control is Control.REDRAW:
        _switch_redraw(draft)
    elif control is Control.UNEDIT:
        draft.edits = None
    elif control is Control.FORMAT:
        other = Format.DOUBLE if options.format == Format.SINGLE else Format.SINGLE
        draft.options = replace(options, format=other, third_place=False)
    elif control is Control.THIRD_PLACE:
        draft.options = replace(options, third_place=not options.third_place)
    elif control is Control.LOT:
        draft.options = replace(options, shuffle=not options.shuffle, pairing=None)
    elif control is Control.PAIRING:
        pairing = Pairing.SEEDED if draft.is_adjacent else Pairing.ADJACENT
        draft.options = replace(options, pairing=pairing, shuffle=False)
    elif control is Control.ONLY:
        _choose_rows(draft, values)
    elif control is Control.ONLINE:
        draft.options = replace(options, online=not options.online)
    elif control is Control.PAGE:
        draft.page += 1
    elif control is Control.HEADER:
        _switch_header(draft)
    else:
        _set_columns(draft, control.roles(draft), values)


def _switch_header(draft: Draft) -> None:
    """The columns and rows that were chosen go, because they were chosen under the old header."""
    choice, sheet = draft.choice, draft.reading.sheet
    has_header = True if choice.has_header is None else None
    if sheet and (sheet.header or sheet.above):
        has_header = False
    draft.choice = Choice(has_header=has_header, sheet=choice.sheet, encoding=choice.encoding)


def _switch_redraw(draft: Draft) -> None:
    """Going back to the saved draw drops the options that only a new one can use."""
    saved, options = draft.reading.entrants, draft.options
    draft.redraws, draft.edits = not draft.redraws, None
    if not draft.redraws:
        draft.options = DrawOptions(title=options.title, online=options.online)
    elif isinstance(saved, Draw):  # Single elimination is also what /draw gives when not asked.
        asked = Format.DOUBLE if options.format == Format.DOUBLE else None
        draft.options = next_options(saved, options, asked)


def offered_values(draft: Draft) -> tuple[Column, list[Value]] | None:
    """Returns the column whose values the menu of rows is showing, with the commonest of them."""
    for column, values in draft.reading.values.items():
        commonest = set(nlargest(MAX_OPTIONS - 1, values, key=lambda value: value.rows))
        return column, [value for value in values if value in commonest]
    return None


def _choose_rows(draft: Draft, ticked: list[str]) -> None:
    """The menu offers columns, and then one column's values. Those chosen in others stay chosen."""
    choice = draft.choice
    if not (offered := offered_values(draft)):
        draft.choice = replace(choice, listed_column=next(iter(ticked), None))
        return
    number, values = str(offered[0].number), offered[1]
    kept = [(column, value) for column, value in choice.only if column != number]
    new = [(number, value.text) for at, value in enumerate(values) if f"{number}={at}" in ticked]
    listed = None if OTHER_COLUMN in ticked else number
    draft.choice = replace(choice, only=(*kept, *new), listed_column=listed)


def _set_columns(draft: Draft, roles: list[Role], values: list[str]) -> None:
    """Columns join in the order ticked. A role that takes only one takes the one ticked last."""
    columns = dict(draft.choice.columns)
    for role in roles:
        before = [str(column.number) for column in ticked_for(draft.reading.roles, role)]
        now = [value.removeprefix(f"{role}:") for value in values if value.startswith(role)]
        in_order = [it for it in before if it in now] + [it for it in now if it not in before]
        if in_order != before:
            columns[role] = in_order[-most_columns(role) :]
    draft.choice = replace(draft.choice, columns=columns)
