"""A preview's Edit form: the title, the seeds kept out of the lot, and the players as lines."""

from dataclasses import replace
from typing import Any

from discord import TextStyle, ui

from bot.interactions.forms import MAX_TYPED, form_of
from bot.posts.creating.draft import Draft
from bot.text.fitting import discord_length
from bot.text.wording import Wording
from core import Refusal
from core.players import MAX_NAME
from core.roster.editing import as_lines
from core.roster.reader import Roster

MAX_DIGITS = 16  # An integer option has no more.
ROOM_TO_ADD = 100


def editable_text(draft: Draft) -> str | None:
    """Returns the players as lines, or a refused file's text, or None if no form can hold it."""
    if draft.edits is not None:
        return draft.edits
    roster, text = draft.reading.entrants, draft.reading.text
    if isinstance(roster, Roster) and not _edits_the_file(draft):
        text = as_lines(roster)
    return text if text and discord_length(text) < MAX_TYPED - ROOM_TO_ADD else None


def _edits_the_file(draft: Draft) -> bool:
    return draft.edits is None and bool(draft.reading.refusal) and not draft.reading.has_repeats


def edit_form(say: Wording, custom_id: str, draft: Draft) -> ui.Modal:
    roster, options, text = draft.reading.entrants, draft.options, editable_text(draft)
    title = roster.title if options.title is None and roster else options.title
    protect = None if options.protect is None else str(options.protect)
    fields = [
        _field(say, "title", title, 2 * MAX_NAME, None if text else "too_long"),
        _field(say, "protect", protect, MAX_DIGITS, "protect_hint"),
    ]
    if text:
        is_raw = _edits_the_file(draft)
        fields.append(_field(say, "players", text, MAX_TYPED, None if is_raw else "players_hint"))
    return form_of(say("preview.edit"), custom_id, fields)


def _field(say: Wording, name: str, text: str | None, most: int, hint: str | None) -> ui.Label[Any]:
    style = TextStyle.paragraph if most == MAX_TYPED else TextStyle.short
    box = ui.TextInput[Any](
        custom_id=name, style=style, default=text, required=False, max_length=most
    )
    return ui.Label(
        text=say(f"form.{name}"), description=hint and say(f"form.{hint}"), component=box
    )


def apply_edit(draft: Draft, fields: dict[str, str]) -> None:
    """The list comes first, so that a refusal of the other fields loses none of it."""
    text = fields.get("players", "")
    if discord_length(text) >= MAX_TYPED:  # Discord cuts a full field silently.
        raise Refusal("form_full", limit=MAX_TYPED)
    if text.strip() and text.strip() != (editable_text(draft) or "").strip():
        if _edits_the_file(draft):
            draft.content, draft.choice = text, replace(draft.choice, sheet=None)
        else:
            draft.edits = text
    if fields["title"] or (draft.reading.entrants and not draft.reading.refusal):
        draft.options = replace(draft.options, title=fields["title"])
    if (protect := fields["protect"].strip()) and not protect.isdecimal():
        raise Refusal("not_a_number", text=protect)
    pairing = None if protect else draft.options.pairing  # A lot is always seeded.
    draft.options = replace(
        draft.options, protect=int(protect) if protect else None, pairing=pairing
    )
