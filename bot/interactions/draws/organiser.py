"""The buttons for the organiser, Results and Change, which edit the post in place."""

import asyncio
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from discord import HTTPException, Interaction

from bot.interactions.draws.members import Members
from bot.interactions.draws.organiser_forms import change_form, results_form
from bot.interactions.draws.posts import Post, Records, compose, record_on
from bot.interactions.forms import MAX_TYPED, filled_in
from bot.interactions.jobs import JobQueue
from bot.interactions.sending import (
    NETWORK_ERRORS,
    Pending,
    current_message,
    defer,
    edit,
    open_form,
    tell_privately,
    wording,
)
from bot.text import discord_length
from bot.text.draw import changes_reply, refused_reply
from core import Refusal
from core.draw import Draw
from core.draw.editing import Editor
from core.draw.event import Event, Withdrew
from core.draw.stored import Button, as_of, button_id, revision
from core.roster.lists import split_mentions


class Organiser:
    def __init__(self, records: Records, jobs: JobQueue) -> None:
        self.records, self.jobs = records, jobs
        self.locks = WeakValueDictionary[int, asyncio.Lock]()  # by post

    async def pressed(self, interaction: Interaction, button: Button) -> None:
        _require_organiser(interaction, button.author)
        draw = await self.records.load_for_form(interaction.message, button)
        if draw and button.action == "results" and (champion := draw.event.tournament.champion):
            raise Refusal("already_champion", name=draw.event.players[champion].name)
        # The form's id names the state that it shows.
        custom_id = button_id(draw, button.action) if draw else interaction.custom_id or ""
        form = results_form if button.action == "results" else change_form
        say = replace(wording(interaction), markdown=False)
        await open_form(interaction, form(say, custom_id, draw))

    async def submitted(self, interaction: Interaction, button: Button) -> None:
        _require_organiser(interaction, button.author)
        say, fields = wording(interaction), filled_in(interaction)
        typed = [line for name in ("winners", "withdraw", "add") for line in _lines(fields, name)]
        await defer(interaction, Pending.UPDATE)
        interaction.extras["outcome"] = say("change.not_saved")
        try:
            before, after = await self._change(interaction, button, fields)
        except Refusal as refusal:
            await tell_privately(interaction, refused_reply(say, refusal, typed))
            return
        interaction.extras["outcome"] = say("change.saved")
        await tell_privately(interaction, changes_reply(say, before, after))

    async def _change(
        self, interaction: Interaction, button: Button, fields: dict[str, Any]
    ) -> tuple[Draw, Draw]:
        if any(discord_length(it) >= MAX_TYPED for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)  # Discord cuts silently
        members = Members(interaction)
        late = [it.strip() for line in _lines(fields, "add") for it in split_mentions(line)]
        late = [*filter(None, late), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
        await members.look_up(late)
        post_id = interaction.message.id if interaction.message else 0
        async with self.locks.setdefault(post_id, asyncio.Lock()):
            # The message that came with the form may be older than another organiser's edit.
            message = await current_message(interaction)
            before = await self.records.load(message, button)
            _require_organiser(interaction, str(before.author))
            with self.jobs.turn(interaction.user.id):
                post = await self.jobs.run(self._edited, before, button, fields, members, late)
            await self._save(interaction, post, replacing=record_on(message).id)
        return before, post.draw

    def _edited(
        self, draw: Draw, button: Button, fields: dict[str, Any], members: Members, late: list[str]
    ) -> Post:
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        newcomers = members.late_players(late, draw) if late else []
        editor = Editor(draw)
        if button.action == "results":
            shown = as_of(draw, button.revision)
            tapped = [int(number) for number in fields.get("tapped", ())]
            editor.win_as_shown(shown, tapped + self._found(shown.event, fields, "winners"))
        for count in fields.get("undo", ()):
            if button.revision != revision(draw):  # the last change is not the one that they saw
                raise Refusal("stale_form")
            for _ in range(int(count)):
                editor.undo()
        for number in self._found(editor.event, fields, "withdraw"):
            editor.apply(Withdrew(number))
        for player in newcomers:
            self._check_time()
            editor.add(player.name, player.members)
        return compose(editor.draw)

    def _found(self, event: Event, fields: dict[str, Any], field: str) -> list[int]:
        """One player a line; or several between commas, on a line that is nobody's whole name."""
        numbers = []
        for line in _lines(fields, field):
            for name in [line] if event.index.named(line) else filter(str.strip, line.split(",")):
                self._check_time()
                numbers.append(event.find(name))
        return numbers

    def _check_time(self) -> None:
        if self.jobs.is_overdue:
            raise Refusal("too_many_at_once")

    async def _save(self, interaction: Interaction, post: Post, replacing: int) -> None:
        """In one edit, so that the record, the text and the picture never disagree."""
        say = wording(interaction)
        interaction.extras["outcome"] = say("change.unsure")
        try:
            message = await edit(interaction, post.text, post.files, post.buttons)
        except NETWORK_ERRORS as error:
            if await _went_through(interaction, replacing, error):
                return
            interaction.extras["outcome"] = say("change.not_saved")
            raise
        self.records.remember(message, post.draw)


async def _went_through(interaction: Interaction, replacing: int, error: Exception) -> bool:
    """An edit can be applied and still fail, even at a retry. The post will tell."""
    try:
        return record_on(await current_message(interaction)).id != replacing
    except NETWORK_ERRORS:
        if isinstance(error, HTTPException) and error.status < 500:  # plainly refused
            return False
        raise


def _require_organiser(interaction: Interaction, author: str | None) -> None:
    allowed = interaction.permissions
    if not (str(interaction.user.id) == author or allowed.manage_events or allowed.manage_messages):
        raise Refusal("not_organiser")


def _lines(fields: dict[str, Any], name: str) -> list[str]:
    return [line.strip() for line in fields.get(name, "").splitlines() if line.strip()]
