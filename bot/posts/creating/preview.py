"""The private preview of a draft: its text, its menus and its buttons."""

from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.interactions.forms import MAX_OPTIONS, view_of
from bot.posts.creating.controls import MAX_JOINED, Control, ticked_for
from bot.posts.creating.draft import Draft
from bot.text.draw import champion_lines, title_lines
from bot.text.fitting import clipped, fit
from bot.text.roster import (
    column_name,
    doubt_lines,
    preview_lines,
    reading_lines,
    suggestion_lines,
    unused_lines,
)
from bot.text.wording import Wording
from core import Pairing, Refusal
from core.bracket import Format
from core.draw import Draw
from core.draw.making import arrange
from core.roster.columns import Role
from core.roster.decoding import CODE_PAGES
from core.roster.reader import Roster
from core.roster.sheet import Column

MAX_UNUSED = 6


def preview(say: Wording, draft: Draft) -> tuple[str, ui.View]:
    try:
        (lines, details), can_post = _lines(say, draft), True
    except Refusal as refusal:
        lines, details, can_post = [say.refusal(refusal)], [], False
    reading, plain = draft.reading, say.plain
    lines += doubt_lines(say, reading.doubts) + details + suggestion_lines(say, reading.suggestions)
    menus = [*_file_menus(plain, draft), *_column_menus(plain, draft)]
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


def _lines(say: Wording, draft: Draft) -> tuple[list[str], list[str]]:
    """Returns what would be posted, and the small print that goes below any doubts."""
    roster, options = draft.reading.roster_or_draw(), draft.options
    draw = arrange(roster, options)
    online = [say("preview.online")] if draw.online else []
    if not isinstance(roster, Roster):
        saved = say("preview.saved", count=len(draw.players), results=len(draw.results))
        return [saved, *title_lines(say, draw), *champion_lines(say, draw), *online], []
    lines = preview_lines(say, draw)
    lines.append(say(f"preview.{draw.format}_{'lot' if options.by_lot else draw.pairing}"))
    lines += [say("draw.protected", count=options.protect)] if options.protect else []
    lines += [say("preview.third")] if draw.third_place else []
    details = reading_lines(say, draw.notes) + unused_lines(say, roster, MAX_UNUSED)
    if names := [say.quote(name) for name in draft.newcomers]:
        details.append(say("preview.newcomers", names=say.some(names, MAX_UNUSED)))
    return lines + online, details


def _buttons(draft: Draft) -> dict[Control, str]:
    """Returns the buttons to show, each with the key of its label."""
    buttons, reading, options = {Control.POST: "post"}, draft.reading, draft.options
    sheet, online = reading.sheet, "to_offline" if options.online else "to_online"
    if isinstance(reading.entrants, Draw) and not draft.redraws:
        return {Control.POST: "carry_on", Control.REDRAW: "to_redraw", Control.ONLINE: online}
    if sheet or reading.text or draft.redraws:
        buttons[Control.EDIT] = "edit"
    if not (sheet or draft.redraws):
        return buttons | {Control.RETRY: "retry"}
    buttons[Control.ONLINE] = online
    if draft.redraws:
        buttons[Control.REDRAW] = "to_saved"
    if draft.edits is not None:
        buttons[Control.UNEDIT] = "unedit"
    elif sheet and not draft.source.is_bare:
        buttons[Control.HEADER] = "as_player" if sheet.header or sheet.above else "as_header"
    buttons[Control.FORMAT] = "to_double" if options.format == Format.SINGLE else "to_single"
    if options.protect is None and options.lot is None and options.pairing != Pairing.ADJACENT:
        buttons[Control.LOT] = "to_order" if options.shuffle else "to_lot"
    if options.format == Format.SINGLE:
        buttons[Control.THIRD_PLACE] = "to_no_third" if options.third_place else "to_third"
    if any(len(_offered(draft, menu.roles)) > _page_size(menu) for menu in _menus(draft)):
        buttons[Control.PAGE] = "more_columns"
    return buttons


def _choices(say: Wording, draft: Draft) -> dict[Control, tuple[dict[str, str], str | None]]:
    """Returns the menus that choose what to read, each as its labels and the chosen value.

    They are hidden once the list is edited, because another choice would lose the edits.
    """
    reading, choices = draft.reading, dict[Control, tuple[dict[str, str], str | None]]()
    if draft.source.label:
        labels = {str(index): source.label for index, source in enumerate(draft.sources)}
        choices[Control.SOURCE] = labels, str(draft.chosen)
    if reading.sheet_names[1:]:
        labels = {name: say("menu.sheet", name=name) for name in sorted(reading.sheet_names)}
        choices[Control.SHEET] = labels, reading.sheet_names[0]
    elif reading.code_page or (reading.refusal and reading.refusal.code == "unknown_encoding"):
        labels = {page: say(f"code_page.{page}") for page in CODE_PAGES}
        choices[Control.CODE_PAGE] = labels, reading.code_page
    return choices if draft.edits is None else {}


def _file_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
    return [
        ui.Select[Any](
            custom_id=f"preview:{draft.id}:{control}",
            placeholder=None if chosen else say("menu.no_code_page"),
            options=[
                SelectOption(label=clipped(label), value=value, default=value == chosen)
                for value, label in labels.items()
            ],
        )
        for control, (labels, chosen) in _choices(say, draft).items()
    ]


def _menus(draft: Draft) -> list[Control]:
    """A message has five rows. The buttons take two, and each choice of what to read takes one."""
    if not draft.reading.sheet or draft.reading.sheet.is_list or draft.edits is not None:
        return []
    return [
        [Control.NAME, Control.TEAM, Control.ORDER],
        [Control.NAME, Control.TEAM_AND_ORDER],
        [Control.ALL_ROLES],
    ][len(_choices(Wording(), draft))]


def _page_size(menu: Control) -> int:
    """What is ticked stays on every page."""
    return MAX_OPTIONS - sum(MAX_JOINED if role == Role.NAME else 1 for role in menu.roles)


def _offered(draft: Draft, roles: list[Role]) -> list[tuple[Role, Column]]:
    """Returns the columns whose cells could serve each role, and are not yet ticked for it."""
    return [
        (role, column)
        for column in (draft.reading.sheet.columns if draft.reading.sheet else ())
        for role in roles
        if column not in ticked_for(draft.reading.roles, role) and _could_serve(column, role)
    ]


def _could_serve(column: Column, role: Role) -> bool:
    if role in (Role.SEED, Role.RATING):
        return "number" in column.kinds
    return bool(column.kinds & {"text", "number"}) or not column.kinds


def _column_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
    menus = []
    for control in _menus(draft):
        roles = control.roles
        ticked = [(role, it) for role in roles for it in ticked_for(draft.reading.roles, role)]
        offered = _offered(draft, roles)
        size = _page_size(control)
        pages = [offered[start : start + size] for start in range(0, len(offered), size)] or [[]]
        options = [
            SelectOption(
                label=clipped(say(f"menu.{role}", column=column_name(say, column.label))),
                value=f"{role}:{column.number}",
                description=None if column.header else _example(say, column),
                default=(role, column) in ticked,
            )
            for role, column in ticked + pages[draft.page % len(pages)]
        ]
        if options:
            menu = ui.Select[Any](
                custom_id=f"preview:{draft.id}:{control}",
                placeholder=say(f"menu.no_{roles[0]}"),
                options=options,
                min_values=0,
                required=False,
                max_values=min(MAX_OPTIONS - size, len(options)),
            )
            menus.append(menu)
    return menus


def _example(say: Wording, column: Column) -> str | None:
    return clipped(say.quote(column.sample[0])) if column.sample else None
