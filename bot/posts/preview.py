"""The private preview of a draft: what it shows, and what its controls do to the draft."""

import re
from dataclasses import replace
from enum import StrEnum
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.interactions.forms import MAX_OPTIONS, view_of
from bot.posts.draft import Draft
from bot.text.fitting import clipped, fit
from bot.text.roster import column_name, preview_lines, reading_lines, suggestions, unused_lines
from bot.text.wording import Wording
from core import Pairing, Refusal
from core.bracket import Format
from core.draw.making import arrange
from core.roster.columns import Choice, Role, Roles
from core.roster.reader import Roster
from core.roster.sheet import Column

PREVIEW_ID = re.compile(r"preview:(?P<draft>\d+):(?P<control>[a-z+]+)")
MAX_UNUSED = 6
MAX_JOINED = 4  # columns in one name
PAGE = MAX_OPTIONS - MAX_JOINED - 1  # what is ticked stays on every page


class Control(StrEnum):
    POST = "post"
    RETRY = "retry"
    HEADER = "header"
    FORMAT = "format"
    LOT = "lot"
    THIRD_PLACE = "third"
    ONLINE = "online"
    PAGE = "page"
    SOURCE = "source"
    # The menus of columns, each named for the roles that it sets.
    NAME = "name+partner"
    TEAM = "team"
    ORDER = "seed+rating"
    TEAM_AND_ORDER = "team+seed+rating"

    @property
    def roles(self) -> list[Role]:
        return [role for role in Role if role in self.split("+")]

    @property
    def changes_the_reading(self) -> bool:
        return bool(self.roles) or self in (Control.HEADER, Control.SOURCE)


def preview(say: Wording, draft: Draft) -> tuple[str, ui.View]:
    try:
        lines, can_post = _lines(say, draft), True
    except Refusal as refusal:
        lines, can_post = [say.refusal(refusal)], False
    plain = replace(say, markdown=False)
    menus = [*_source_menu(draft), *_column_menus(plain, draft)]
    buttons = [
        ui.Button[Any](
            label=say(f"preview.{label}"),
            custom_id=f"preview:{draft.id}:{control}",
            style=ButtonStyle.success if control is Control.POST else ButtonStyle.secondary,
            disabled=control is Control.POST and not can_post,
        )
        for control, label in _buttons(draft).items()
    ]
    return fit(say, lines), view_of([*menus, *buttons])


def _lines(say: Wording, draft: Draft) -> list[str]:
    draw, roster = arrange(draft.checked_entrants(), draft.options), draft.entrants
    lines = preview_lines(say, draw)
    lines += [say("preview.online")] if draw.online else []
    if not isinstance(roster, Roster):
        return [*lines, say("preview.saved", changes=len(draw.changes))]
    order = "lot" if draft.options.by_lot else draw.pairing
    lines.append(say(f"preview.{draw.format}_{order}"))
    lines += [say("preview.third")] if draw.third_place else []
    lines += reading_lines(say, draw.notes) + unused_lines(say, roster, MAX_UNUSED)
    for role, column in suggestions(roster, draft.roles).items():
        lines.append(say(f"preview.try_{role}", column=column_name(say, column.label)))
    return lines


def _buttons(draft: Draft) -> dict[Control, str]:
    """Each control, and its label's key."""
    buttons, sheet, options = {Control.POST: "post"}, draft.sheet, draft.options
    if not sheet and draft.refusal:
        return buttons | {Control.RETRY: "retry"}
    buttons[Control.ONLINE] = "to_offline" if options.online else "to_online"
    if not sheet:  # a saved draw
        return buttons
    if not draft.source.is_bare:
        buttons[Control.HEADER] = "as_player" if sheet.header or sheet.above else "as_header"
    buttons[Control.FORMAT] = "to_double" if options.format == Format.SINGLE else "to_single"
    if options.protect is None and options.lot is None and options.pairing != Pairing.ADJACENT:
        buttons[Control.LOT] = "to_order" if options.shuffle else "to_lot"
    if options.format == Format.SINGLE:
        buttons[Control.THIRD_PLACE] = "to_no_third" if options.third_place else "to_third"
    if any(len(_offered(draft, menu.roles)) > PAGE for menu in _menus(draft)):
        buttons[Control.PAGE] = "more_columns"
    return buttons


def _source_menu(draft: Draft) -> list[ui.Select[Any]]:
    options = [
        SelectOption(label=clipped(source.label), value=str(index), default=index == draft.chosen)
        for index, source in enumerate(draft.sources)
    ]
    menu = ui.Select[Any](custom_id=f"preview:{draft.id}:{Control.SOURCE}", options=options)
    return [menu] if draft.source.label else []


def _menus(draft: Draft) -> list[Control]:
    """A message has five rows. The buttons take two, and a choice of sources one."""
    if not draft.sheet or draft.sheet.is_list:
        return []
    others = [Control.TEAM_AND_ORDER] if draft.source.label else [Control.TEAM, Control.ORDER]
    return [Control.NAME, *others]


def _ticked(roles: Roles, role: Role) -> list[Column]:
    return roles[role][0] if role in roles else []


def _offered(draft: Draft, roles: list[Role]) -> list[tuple[Role, Column]]:
    """The columns whose cells could serve each role, and are not yet ticked for it."""
    return [
        (role, column)
        for column in (draft.sheet.columns if draft.sheet else ())
        for role in roles
        if column not in _ticked(draft.roles, role) and _could_serve(column, role)
    ]


def _could_serve(column: Column, role: Role) -> bool:
    if role in (Role.SEED, Role.RATING):
        return "number" in column.kinds
    return bool(column.kinds & {"text", "number"}) or not column.kinds


def _column_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
    menus = []
    for control in _menus(draft):
        roles = control.roles
        ticked = [(role, it) for role in roles for it in _ticked(draft.roles, role)]
        offered = _offered(draft, roles)
        pages = [offered[start : start + PAGE] for start in range(0, len(offered), PAGE)] or [[]]
        options = [
            SelectOption(
                label=clipped(say(f"menu.{role}", column=column_name(say, column.label))),
                value=f"{role}:{column.number}",
                description=None if column.header else _example(say, column),
                default=(role, column) in ticked,
            )
            for role, column in ticked + pages[draft.page % len(pages)]
        ]
        most = sum(MAX_JOINED if role == Role.NAME else 1 for role in roles)
        if options:
            menu = ui.Select[Any](
                custom_id=f"preview:{draft.id}:{control}",
                placeholder=say(f"menu.no_{roles[0]}"),
                options=options,
                min_values=0,
                required=False,
                max_values=min(most, len(options)),
            )
            menus.append(menu)
    return menus


def _example(say: Wording, column: Column) -> str | None:
    return clipped(say.quote(column.sample[0])) if column.sample else None


def operate(draft: Draft, control: Control, values: list[str]) -> None:
    options, sheet = draft.options, draft.sheet
    if control is Control.SOURCE:
        draft.take_source(int(values[0]))
    elif control is Control.FORMAT:
        other = Format.DOUBLE if options.format == Format.SINGLE else Format.SINGLE
        draft.options = replace(options, format=other, third_place=False)
    elif control is Control.THIRD_PLACE:
        draft.options = replace(options, third_place=not options.third_place)
    elif control is Control.LOT:
        draft.options = replace(options, shuffle=not options.shuffle)
    elif control is Control.ONLINE:
        draft.options = replace(options, online=not options.online)
    elif control is Control.PAGE:
        draft.page += 1
    elif control is Control.HEADER and sheet and (sheet.header or sheet.above):
        draft.choice = Choice(has_header=False)
    elif control is Control.HEADER:
        draft.choice = Choice(has_header=True if draft.choice.has_header is None else None)
    else:
        _set_columns(draft, control.roles, values)


def _set_columns(draft: Draft, roles: list[Role], values: list[str]) -> None:
    """A name's columns join in the order ticked. Any other role takes the one ticked last."""
    columns = dict(draft.choice.columns)
    for role in roles:
        before = [str(column.number) for column in _ticked(draft.roles, role)]
        now = [value.removeprefix(f"{role}:") for value in values if value.startswith(role)]
        in_order = [it for it in before if it in now] + [it for it in now if it not in before]
        if in_order != before:
            columns[role] = in_order[-MAX_JOINED:] if role == Role.NAME else in_order[-1:]
    draft.choice = replace(draft.choice, columns=columns)
