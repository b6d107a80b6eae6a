"""The private preview of a draft: its text, its menus and its buttons."""

from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.interactions.forms import MAX_OPTIONS, view_of
from bot.posts.creating.controls import Control, most_columns, ticked_for
from bot.posts.creating.draft import Draft
from bot.text.draw import champion_lines, title_lines
from bot.text.fitting import clipped, fit
from bot.text.roster import (
    column_name,
    doubt_lines,
    only_lines,
    preview_text,
    reading_lines,
    suggestion_lines,
    unlinked_lines,
    unused_lines,
)
from bot.text.wording import Wording
from core import Refusal
from core.bracket import Format
from core.draw import Draw
from core.draw.making import arrange
from core.roster.columns import Role, has_accounts
from core.roster.decoding import CODE_PAGES
from core.roster.reader import Roster
from core.roster.sheet import Column

MAX_UNUSED = 6


def preview(say: Wording, draft: Draft) -> tuple[str, ui.View]:
    reading = draft.reading
    advice = only_lines(say, reading.only, reading.groupings) + doubt_lines(say, reading.doubts)
    advice += suggestion_lines(say, reading.suggestions)
    try:
        text, can_post = _text(say, draft, advice), True
    except Refusal as refusal:
        text, can_post = fit(say, [say.refusal(refusal), *advice]), False
    menus = [*_file_menus(say.plain, draft), *_table_menus(say.plain, draft)]
    buttons = [
        ui.Button[Any](
            label=say(f"preview.{label}"),
            custom_id=f"preview:{draft.id}:{control}",
            style=ButtonStyle.success if control is Control.POST else ButtonStyle.secondary,
            disabled=control is Control.POST and not can_post,
        )
        for control, label in _buttons(draft).items()
    ]
    return text, view_of([*menus, *buttons])


def _text(say: Wording, draft: Draft, advice: list[str]) -> str:
    roster, options = draft.reading.roster_or_draw(), draft.options
    draw = arrange(roster, options)
    online = _online_lines(say, draft, draw)
    if not isinstance(roster, Roster):
        saved = say("preview.saved", count=len(draw.players), results=len(draw.results))
        return fit(say, [saved, *title_lines(say, draw), *champion_lines(say, draw), *online])
    lines = [say(f"preview.{draw.format}_{'lot' if options.by_lot else draw.pairing}")]
    lines += [say("draw.protected", count=options.protect)] if options.protect else []
    lines += [say("preview.third")] if draw.third_place else []
    details = reading_lines(say, draw.notes) + unused_lines(say, roster, MAX_UNUSED)
    if names := [say.quote(name) for name in draft.newcomers]:
        details.append(say("preview.newcomers", names=say.some(names, MAX_UNUSED)))
    return preview_text(say, draw, [*lines, *online, *advice, *details])


def _online_lines(say: Wording, draft: Draft, draw: Draw) -> list[str]:
    if not draw.online:
        columns = filter(has_accounts, draft.reading.sheet.columns if draft.reading.sheet else ())
        return [say("link.offer", column=column_name(say, it.label)) for it in columns][:1]
    lines, players = [say("preview.online")], draw.players.values()
    if any(player.is_linked and player.members for player in players):
        count = sum(bool(player.members) for player in players)
        lines.append(say("link.public", count=count, size=len(players)))
    if names := [say.quote(name, 24) for name in draft.sharing]:
        lines.append(say("link.shared", names=say.some(names, MAX_UNUSED)))
    if draft.lookup.failure:
        lines.append(say.refusal(draft.lookup.failure))
    is_editable = isinstance(draft.reading.entrants, Roster)
    return lines + unlinked_lines(say, draw, "in_preview" if is_editable else "on_the_post")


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
    if draft.lookup.can_be_tried_again:
        buttons[Control.RETRY] = "retry"
    buttons[Control.ONLINE] = online
    if draft.redraws:
        buttons[Control.REDRAW] = "to_saved"
    if draft.edits is not None:
        buttons[Control.UNEDIT] = "unedit"
    elif sheet and not draft.source.is_bare:
        buttons[Control.HEADER] = "as_player" if sheet.header or sheet.above else "as_header"
    buttons[Control.FORMAT] = "to_double" if options.format == Format.SINGLE else "to_single"
    if options.protect is None and options.lot is None:
        buttons[Control.LOT] = "to_order" if options.shuffle else "to_lot"
    if not options.by_lot:
        buttons[Control.PAIRING] = "to_seeded" if draft.is_adjacent else "to_adjacent"
    if options.format == Format.SINGLE:
        buttons[Control.THIRD_PLACE] = "to_no_third" if options.third_place else "to_third"
    has_pages = any(
        len(_offered(draft, it.roles(draft))) > _page_size(draft, it) for it in _menus(draft)
    )
    if has_pages or len(_menus(draft)) > _free_rows(draft):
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


def _free_rows(draft: Draft) -> int:
    """A message has five rows. The buttons take two, and each choice of what to read takes one."""
    return 3 - len(_choices(Wording(), draft))


def _menus(draft: Draft) -> list[Control]:
    """Returns the menus for a table. The fewer the rows, the more roles share a menu."""
    if not draft.reading.sheet or draft.reading.sheet.is_list or draft.edits is not None:
        return []
    only = [Control.ONLY] if draft.reading.groupings else []
    for_roles = {
        3: [Control.NAME, Control.TEAM, Control.ORDER],
        2: [Control.NAME, Control.TEAM_AND_ORDER],
    }
    return [*for_roles.get(_free_rows(draft) - len(only), [Control.ALL_ROLES]), *only]


def _page_size(draft: Draft, menu: Control) -> int:
    """What is ticked stays on every page."""
    return MAX_OPTIONS - sum(map(most_columns, menu.roles(draft)))


def _offered(draft: Draft, roles: list[Role]) -> list[tuple[Role, Column]]:
    """Returns the columns whose cells could serve each role, and are not yet ticked for it."""
    return [
        (role, column)
        for column in (draft.reading.sheet.columns if draft.reading.sheet else ())
        for role in roles
        if column not in ticked_for(draft.reading.roles, role) and _could_serve(column, role)
    ]


def _could_serve(column: Column, role: Role) -> bool:
    if column.is_row_number:  # A list's last numbers may count too, and yet be part of the names.
        return role == Role.SEED or (role == Role.NAME and not column.header)
    if role == Role.ACCOUNT:
        return bool(column.kinds & {"text", "number"})
    if role in (Role.SEED, Role.RATING):
        return "number" in column.kinds
    return "text" in column.kinds or ("number" in column.kinds and role != Role.PARTNER)


def _table_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
    controls, page = _menus(draft), draft.page
    if len(controls) > _free_rows(draft):  # Two menus then take turns in one row.
        page, turn = divmod(page, 2)
        controls = [controls[turn]]
    menus = []
    for control in controls:
        if control is Control.ONLY:
            options, most = _only_options(say, draft), MAX_OPTIONS
        else:
            options, most = (
                _role_options(say, draft, control, page),
                MAX_OPTIONS - _page_size(draft, control),
            )
        menu = ui.Select[Any](
            custom_id=f"preview:{draft.id}:{control}",
            placeholder=say(f"menu.no_{control.partition('+')[0]}"),
            options=options,
            min_values=0,
            required=False,
            max_values=min(most, len(options)),
        )
        menus += [menu] if options else []
    return menus


def _only_options(say: Wording, draft: Draft) -> list[SelectOption]:
    options = [
        SelectOption(
            label=clipped(
                say("menu.only", column=column_name(say, column.label), value=say.quote(value))
            ),
            value=f"{column.number}={value}",
            default=(str(column.number), value) in draft.choice.only,
        )
        for column, values, _ in draft.reading.groupings
        for value in values
    ]
    return options[:MAX_OPTIONS]


def _role_options(say: Wording, draft: Draft, menu: Control, page: int) -> list[SelectOption]:
    ticked = [
        (role, it) for role in menu.roles(draft) for it in ticked_for(draft.reading.roles, role)
    ]
    offered, size = _offered(draft, menu.roles(draft)), _page_size(draft, menu)
    pages = [offered[start : start + size] for start in range(0, len(offered), size)] or [[]]
    return [
        SelectOption(
            label=clipped(say(f"menu.{role}", column=column_name(say, column.label))),
            value=f"{role}:{column.number}",
            description=None if column.header else _example(say, column),
            default=(role, column) in ticked,
        )
        for role, column in ticked + pages[page % len(pages)]
    ]


def _example(say: Wording, column: Column) -> str | None:
    return clipped(say.quote(column.sample[0])) if column.sample else None
