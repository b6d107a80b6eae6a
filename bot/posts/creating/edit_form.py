"""A preview's Edit form: the title, the seeds kept out of the lot, and the players as lines."""

from dataclasses import replace
from typing import Any

from discord import TextStyle, ui

from bot.interactions.forms import MAX_TYPED, form_of, may_be_cut_off
from bot.posts.creating.controls import checksum
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.proposal import Proposal
from bot.text.fitting import discord_length
from bot.text.wording import Wording
from core import Refusal
from core.players import MAX_NAME
from core.roster.editing import as_lines

MAX_DIGITS = 16  # The box for `protect` takes any number that /draw's own option does.
ROOM_TO_ADD = 100


def editable_text(proposal: Proposal) -> str | None:
    """Returns the players as lines, or a refused file's text, or None if no form can hold it."""
    if proposal.decisions.edits is not None:
        return proposal.decisions.edits
    text = as_lines(proposal.roster) if proposal.roster else proposal.file.text
    return text if text and discord_length(text) < MAX_TYPED - ROOM_TO_ADD else None


def edit_form(say: Wording, custom_id: str, proposal: Proposal) -> ui.Modal:
    roster, options, text = proposal.roster, proposal.decisions.options, editable_text(proposal)
    title = roster.title if options.title is None and roster else options.title
    protect = None if options.protect is None else str(options.protect)
    fields = [
        _field(say, "title", title, 2 * MAX_NAME, None if text else "too_long"),
        _field(say, "protect", protect, MAX_DIGITS, "protect_hint"),
    ]
    if text:
        fields.append(_field(say, "players", text, MAX_TYPED, "players_hint" if roster else None))
    return form_of(say("preview.edit"), f"{custom_id}:{_checksum_of(text)}", fields)


def _checksum_of(text: str | None) -> str:
    return checksum((text or "").strip())


def _field(say: Wording, name: str, text: str | None, most: int, hint: str | None) -> ui.Label[Any]:
    style = TextStyle.paragraph if most == MAX_TYPED else TextStyle.short
    box = ui.TextInput[Any](
        custom_id=name, style=style, default=text, required=False, max_length=most
    )
    return ui.Label(
        text=say(f"form.{name}"), description=hint and say(f"form.{hint}"), component=box
    )


def with_players(shown: Proposal, fields: dict[str, str], opened_with: str) -> Decisions:
    """`opened_with` is the checksum of the list that the form held, which may be out of date."""
    decisions, text = shown.decisions, fields.get("players", "")
    if may_be_cut_off(text):
        raise Refusal("form_full", limit=MAX_TYPED)
    current = _checksum_of(editable_text(shown))
    if not text.strip() or _checksum_of(text) in (opened_with, current):
        return decisions
    if opened_with != current:
        raise Refusal("stale_preview")
    if shown.roster or not shown.file.text:
        return replace(decisions, edits=text)
    return replace(decisions, retyped=text, choice=replace(decisions.choice, sheet=None))


def with_title(shown: Proposal, decisions: Decisions, title: str) -> Decisions:
    """An empty field clears the sheet's own title only if the form could show that."""
    if not (title or shown.roster):
        return decisions
    return replace(decisions, options=replace(decisions.options, title=title))


def with_protected(decisions: Decisions, typed: str) -> Decisions:
    if (protect := typed.strip()) and not protect.isdecimal():
        raise Refusal("not_a_number", text=protect)
    pairing = None if protect else decisions.options.pairing  # A lot is always seeded.
    options = replace(decisions.options, protect=int(protect) if protect else None, pairing=pairing)
    return replace(decisions, options=options)
