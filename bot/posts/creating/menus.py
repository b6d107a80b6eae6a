"""A preview's menus: what to read, which columns play which roles, and which rows to draw."""

from typing import Any, TypeVar

from discord import SelectOption, ui

from bot.interactions.forms import MAX_OPTIONS
from bot.posts.creating.controls import (
    OTHER_COLUMN,
    Menu,
    checksum,
    most_columns,
    offered_values,
    shown_by,
    ticked_for,
)
from bot.posts.creating.proposal import Proposal
from bot.text.fitting import clipped
from bot.text.wording import Wording
from core.decoding import CODE_PAGES
from core.roster.choosing import Value
from core.roster.columns import Role, unused
from core.roster.sheet import Column

Item = TypeVar("Item")


def menus_for(say: Wording, draft_id: int, proposal: Proposal) -> list[ui.Select[Any]]:
    """An edited list has no menus, because another choice in one would lose the edits."""
    if proposal.decisions.edits is not None:
        return []
    menus = _file_menus(say, proposal) | _table_menus(say, proposal)
    for name, menu in menus.items():
        menu.custom_id = f"preview:{draft_id}:{name}:{shown_by(name, proposal.decisions)}"
    return [menu for menu in menus.values() if menu.options]


def _choices(say: Wording, proposal: Proposal) -> dict[str, tuple[dict[str, str], str | None]]:
    """Returns the menus that choose what to read, each as its labels and the chosen value."""
    file, decisions = proposal.file, proposal.decisions
    choices: dict[str, tuple[dict[str, str], str | None]] = {}
    if decisions.source.label:
        labels = {str(index): source.label for index, source in enumerate(decisions.sources)}
        choices[Menu.SOURCE] = labels, str(decisions.chosen_source)
    if file.sheet_names[1:]:  # Discord trims values, so it would take "Men " for "Men".
        labels = {checksum(it): say("menu.sheet", name=it) for it in sorted(file.sheet_names)}
        choices[Menu.SHEET] = labels, checksum(file.sheet_names[0])
    elif file.code_page or (file.refusal and file.refusal.code == "unknown_encoding"):
        labels = {page: say(f"code_page.{page}") for page in CODE_PAGES}
        choices[Menu.CODE_PAGE] = labels, file.code_page
    return choices


def _file_menus(say: Wording, proposal: Proposal) -> dict[str, ui.Select[Any]]:
    return {
        name: ui.Select[Any](
            placeholder=None if chosen else say("menu.no_code_page"),
            options=[
                SelectOption(label=clipped(label), value=value, default=value == chosen)
                for value, label in labels.items()
            ],
        )
        for name, (labels, chosen) in _choices(say, proposal).items()
    }


def _free_rows(proposal: Proposal) -> int:
    """A message has five rows. The buttons take two, and each choice of what to read takes one."""
    return 3 - len(_choices(Wording(), proposal))


def _menus(proposal: Proposal) -> list[list[Role]]:
    """Returns a table's menus as their roles, with none for the menu of rows.

    The fewer the free rows, the more roles share a menu.
    """
    sheet, decisions = proposal.file.sheet, proposal.decisions
    if not sheet or sheet.is_list or decisions.edits is not None:
        return []
    only: list[list[Role]] = [[]] if _unused(proposal) or decisions.choice.only else []
    who = [Role.NAME, Role.PARTNER]
    if decisions.options.online:
        who.append(Role.ACCOUNT)
    team, order = [Role.TEAM], [Role.SEED, Role.RATING]
    by_rows = {3: [who, team, order], 2: [who, team + order]}
    return [*by_rows.get(_free_rows(proposal) - len(only), [who + team + order]), *only]


def _ticked(proposal: Proposal, roles: list[Role]) -> list[tuple[Role, Column]]:
    return [(role, it) for role in roles for it in ticked_for(proposal.file.roles, role)]


def _page_size(proposal: Proposal, roles: list[Role]) -> int:
    """What is ticked stays on every page."""
    return MAX_OPTIONS - len(_ticked(proposal, roles))


def _offered(proposal: Proposal, roles: list[Role]) -> list[tuple[Role, Column]]:
    """Returns the columns whose cells could serve each role, and are not yet ticked for it."""
    return [
        (role, column)
        for column in (proposal.file.sheet.columns if proposal.file.sheet else ())
        for role in roles
        if column not in ticked_for(proposal.file.roles, role) and _could_serve(column, role)
    ]


def _could_serve(column: Column, role: Role) -> bool:
    if column.is_row_number:  # A list's last numbers may count too, and yet be part of the names.
        return role == Role.SEED or (role == Role.NAME and not column.header)
    if role in (Role.SEED, Role.RATING):
        return "number" in column.kinds
    return "text" in column.kinds or ("number" in column.kinds and role != Role.PARTNER)


def _table_menus(say: Wording, proposal: Proposal) -> dict[str, ui.Select[Any]]:
    menus, page = _menus(proposal), proposal.decisions.page
    if len(menus) > _free_rows(proposal):  # Two menus then take turns in one row.
        page, turn = divmod(page, 2)
        menus = [menus[turn]]
    return {"+".join(it) or Menu.ONLY: _table_menu(say, proposal, it, page) for it in menus}


def _table_menu(say: Wording, proposal: Proposal, roles: list[Role], page: int) -> ui.Select[Any]:
    placeholder: str
    if roles:
        options = _role_options(say, proposal, roles, page)
        most, placeholder = sum(map(most_columns, roles)), roles[0]
    elif offered := offered_values(proposal):
        options, most, placeholder = _value_options(say, proposal, *offered), MAX_OPTIONS, "values"
    else:
        options = _column_options(say, _page_of(_unused(proposal), page, MAX_OPTIONS))
        most, placeholder = 1, "only"
    return ui.Select[Any](
        placeholder=say(f"menu.no_{placeholder}"),
        options=options,
        min_values=0,
        required=False,
        max_values=min(most, len(options)),
    )


def _page_of(items: list[Item], page: int, size: int) -> list[Item]:
    pages = [items[start : start + size] for start in range(0, len(items), size)] or [[]]
    return pages[page % len(pages)]


def _unused(proposal: Proposal) -> list[Column]:
    """Returns the columns to choose rows by. One that does so stays, even if it gains a role."""
    sheet, choosing = proposal.file.sheet, {column for column, _ in proposal.file.only}
    free = unused(sheet, proposal.file.roles) if sheet else []
    return [it for it in (sheet.columns if sheet else ()) if it in free or it in choosing]


def _column_options(say: Wording, columns: list[Column]) -> list[SelectOption]:
    return [
        SelectOption(
            label=clipped(say("menu.by", column=say.column(column.label))),
            value=str(column.number),
            description=_example(say, column),
        )
        for column in columns
    ]


def _value_options(
    say: Wording, proposal: Proposal, column: Column, values: list[Value]
) -> list[SelectOption]:
    name = say.column(column.label)
    options = [
        SelectOption(
            label=clipped(say("menu.only", column=name, value=say.cell(value.text))),
            value=f"{column.number}={at}",
            description=say("menu.rows", rows=value.rows),
            default=(str(column.number), value.text) in proposal.decisions.choice.only,
        )
        for at, value in enumerate(values)
    ]
    return [*options, SelectOption(label=say("menu.other_column"), value=OTHER_COLUMN)]


def _role_options(
    say: Wording, proposal: Proposal, roles: list[Role], page: int
) -> list[SelectOption]:
    ticked = _ticked(proposal, roles)
    offered = _page_of(_offered(proposal, roles), page, _page_size(proposal, roles))
    return [
        SelectOption(
            label=clipped(say(f"menu.{role}", column=say.column(column.label))),
            value=f"{role}:{column.number}",
            description=_example(say, column),
            default=(role, column) in ticked,
        )
        for role, column in ticked + offered
    ]


def _example(say: Wording, column: Column) -> str | None:
    """A cell may be private, so only a column that no header tells apart shows one."""
    return clipped(say.quote(column.sample[0])) if column.sample and not column.header else None


def has_more_pages(proposal: Proposal) -> bool:
    menus = _menus(proposal)
    has_long_menu = any(len(_offered(proposal, it)) > _page_size(proposal, it) for it in menus)
    has_many_unused = [] in menus and len(_unused(proposal)) > MAX_OPTIONS
    return has_long_menu or has_many_unused or len(menus) > _free_rows(proposal)
