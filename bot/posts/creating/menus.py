"""A preview's menus: what to read, which columns play which roles, and which rows to draw."""

from typing import Any, TypeVar

from discord import SelectOption, ui

from bot.interactions.forms import MAX_OPTIONS
from bot.posts.creating.controls import (
    OTHER_COLUMN,
    Control,
    most_columns,
    offered_values,
    ticked_for,
)
from bot.posts.creating.draft import Draft
from bot.text.fitting import clipped
from bot.text.roster import column_name, value_name
from bot.text.wording import Wording
from core.decoding import CODE_PAGES
from core.roster.choosing import Value
from core.roster.columns import Role, unused
from core.roster.sheet import Column

Item = TypeVar("Item")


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


def file_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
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
    only = [Control.ONLY] if _unused(draft) or draft.choice.only else []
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
    if role in (Role.SEED, Role.RATING):
        return "number" in column.kinds
    return "text" in column.kinds or ("number" in column.kinds and role != Role.PARTNER)


def table_menus(say: Wording, draft: Draft) -> list[ui.Select[Any]]:
    controls, page = _menus(draft), draft.page
    if len(controls) > _free_rows(draft):  # Two menus then take turns in one row.
        page, turn = divmod(page, 2)
        controls = [controls[turn]]
    return [menu for it in controls if (menu := _table_menu(say, draft, it, page)).options]


def _table_menu(say: Wording, draft: Draft, control: Control, page: int) -> ui.Select[Any]:
    placeholder = control.partition("+")[0]
    if control is not Control.ONLY:
        options = _role_options(say, draft, control, page)
        most = MAX_OPTIONS - _page_size(draft, control)
    elif offered := offered_values(draft):
        options, most, placeholder = _value_options(say, draft, *offered), MAX_OPTIONS, "values"
    else:
        options, most = _column_options(say, _page_of(_unused(draft), page, MAX_OPTIONS)), 1
    return ui.Select[Any](
        custom_id=f"preview:{draft.id}:{control}",
        placeholder=say(f"menu.no_{placeholder}"),
        options=options,
        min_values=0,
        required=False,
        max_values=min(most, len(options)),
    )


def _page_of(items: list[Item], page: int, size: int) -> list[Item]:
    pages = [items[start : start + size] for start in range(0, len(items), size)] or [[]]
    return pages[page % len(pages)]


def _unused(draft: Draft) -> list[Column]:
    """Returns the columns to choose rows by. One that does so stays, even if it gains a role."""
    sheet, choosing = draft.reading.sheet, {column for column, _ in draft.reading.only}
    free = unused(sheet, draft.reading.roles) if sheet else []
    return [it for it in (sheet.columns if sheet else ()) if it in free or it in choosing]


def _column_options(say: Wording, columns: list[Column]) -> list[SelectOption]:
    return [
        SelectOption(
            label=clipped(say("menu.by", column=column_name(say, column.label))),
            value=str(column.number),
            description=_example(say, column),
        )
        for column in columns
    ]


def _value_options(
    say: Wording, draft: Draft, column: Column, values: list[Value]
) -> list[SelectOption]:
    name = column_name(say, column.label)
    options = [
        SelectOption(
            label=clipped(say("menu.only", column=name, value=value_name(say, value.text))),
            value=f"{column.number}={at}",
            description=say("menu.rows", rows=value.rows),
            default=(str(column.number), value.text) in draft.choice.only,
        )
        for at, value in enumerate(values)
    ]
    return [*options, SelectOption(label=say("menu.other_column"), value=OTHER_COLUMN)]


def _role_options(say: Wording, draft: Draft, menu: Control, page: int) -> list[SelectOption]:
    ticked = [
        (role, it) for role in menu.roles(draft) for it in ticked_for(draft.reading.roles, role)
    ]
    offered = _page_of(_offered(draft, menu.roles(draft)), page, _page_size(draft, menu))
    return [
        SelectOption(
            label=clipped(say(f"menu.{role}", column=column_name(say, column.label))),
            value=f"{role}:{column.number}",
            description=None if column.header else _example(say, column),
            default=(role, column) in ticked,
        )
        for role, column in ticked + offered
    ]


def _example(say: Wording, column: Column) -> str | None:
    return clipped(say.quote(column.sample[0])) if column.sample else None


def has_more_pages(draft: Draft) -> bool:
    menus = _menus(draft)
    has_long_menu = any(
        len(_offered(draft, it.roles(draft))) > _page_size(draft, it) for it in menus
    )
    has_many_unused = Control.ONLY in menus and len(_unused(draft)) > MAX_OPTIONS
    return has_long_menu or has_many_unused or len(menus) > _free_rows(draft)
