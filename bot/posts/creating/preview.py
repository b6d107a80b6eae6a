"""The private preview of a draft: its text, its menus and its buttons."""

from typing import Any

from discord import ButtonStyle, ui

from bot.interactions.forms import MAX_OPTIONS, view_of
from bot.posts.creating.controls import Control
from bot.posts.creating.draft import Draft
from bot.posts.creating.menus import file_menus, has_more_pages, table_menus
from bot.text.draw import champion_lines, title_lines
from bot.text.fitting import fit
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
from core.roster.columns import has_accounts
from core.roster.reader import Roster

MAX_UNUSED = 6


def preview(say: Wording, draft: Draft) -> tuple[str, ui.View]:
    reading = draft.reading
    advice = only_lines(say, reading.only, reading.left_out) + doubt_lines(say, reading.doubts)
    for column in (it for it, values in reading.values.items() if len(values) >= MAX_OPTIONS):
        advice.append(say("roster.values_hidden", column=column_name(say, column.label)))
    advice += suggestion_lines(say, reading.suggestions)
    try:
        text, can_post = _text(say, draft, advice), True
    except Refusal as refusal:
        text, can_post = fit(say, [say.refusal(refusal), *advice]), False
    menus = [*file_menus(say.plain, draft), *table_menus(say.plain, draft)]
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
    online = _online_lines(say, draft, draw) if draw.online else _offline_lines(say, draft)
    if not isinstance(roster, Roster):
        saved = say("preview.saved", count=len(draw.players), results=len(draw.results))
        return fit(say, [saved, *title_lines(say, draw), *champion_lines(say, draw), *online])
    lines = [say(f"preview.{draw.format}_{'lot' if options.by_lot else draw.pairing}")]
    lines += [say("draw.protected", count=options.protect)] if options.protect else []
    lines += [say("preview.third")] if draw.third_place else []
    details = reading_lines(say, draw.notes) + unused_lines(say, roster, MAX_UNUSED)
    if draft.edits is not None and roster.unused:
        details.append(say("preview.edited"))
    if names := [say.quote(name) for name in draft.newcomers]:
        details.append(say("preview.newcomers", names=say.some(names, MAX_UNUSED)))
    return preview_text(say, draw, [*lines, *online, *advice, *details])


def _offline_lines(say: Wording, draft: Draft) -> list[str]:
    """Gives the strongest reason to go online, if there is one."""
    if draft.was_online:
        return [say("preview.was_online")]
    if draft.has_sign_ups:
        return [say("link.edits_wait")]
    columns = draft.reading.sheet.columns if draft.reading.sheet else ()
    if column := next(filter(has_accounts, columns), None):
        return [say("link.offer", column=column_name(say, column.label))]
    return []


def _online_lines(say: Wording, draft: Draft, draw: Draw) -> list[str]:
    lines, players = [say("preview.online")], draw.players.values()
    if any(player.is_linked and player.members for player in players):
        count = sum(bool(player.members) for player in players)
        lines.append(say("link.public", count=count, size=len(players)))
    if names := [say.quote(name, 24) for name in draft.sharing]:
        lines.append(say("link.shared", names=say.some(names, MAX_UNUSED)))
    if draft.lookup.failure:
        lines.append(say.refusal(draft.lookup.failure))
    is_editable = isinstance(draft.reading.entrants, Roster)
    return lines + unlinked_lines(
        say, draw, draw.players, "in_preview" if is_editable else "on_the_post"
    )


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
    if has_more_pages(draft):
        buttons[Control.PAGE] = "more_columns"
    return buttons
