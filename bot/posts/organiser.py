"""The buttons for the organiser, Results and Change, which edit the post in place."""

import asyncio
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from discord import HTTPException

from bot.interactions.forms import MAX_TYPED, filled_in
from bot.interactions.gate import Gate
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.members import AskGateway, Members
from bot.posts.organiser_forms import change_form, read_form, results_form
from bot.posts.post import Post, compose
from bot.posts.records import LARGE_BYTES, Records, record_on
from bot.text.changes import News, saved_reply
from bot.text.fitting import discord_length
from core import Refusal
from core.draw import Draw
from core.draw.buttons import Action, Button, as_of, button_id
from core.roster.lists import split_mentions


class Organiser:
    def __init__(self, records: Records, ask_gateway: AskGateway) -> None:
        self.records, self.ask_gateway = records, ask_gateway
        self.gate = Gate(places=1)
        self.locks = WeakValueDictionary[int, asyncio.Lock]()  # by post

    async def pressed(self, responder: Responder, button: Button) -> None:
        _require_organiser(responder, button.author)
        draw = await self.records.load_for_form(
            responder.interaction.message, button, responder.user_id
        )
        # The form's id names the state that it shows.
        custom_id = button_id(draw, button.action) if draw else responder.custom_id
        form = results_form if button.action is Action.RESULTS else change_form
        say = replace(responder.say, markdown=False)
        await responder.open_form(form(say, custom_id, draw))

    async def submitted(self, responder: Responder, button: Button) -> None:
        _require_organiser(responder, button.author)
        say, fields = responder.say, filled_in(responder.interaction)
        responder.typed = "\n".join(it for it in fields.values() if it and isinstance(it, str))
        await responder.defer(Pending.UPDATE)
        responder.outcome = say("change.not_saved")
        told = await self._change(responder, button, fields)
        responder.outcome, responder.typed = say("change.saved"), ""
        await responder.tell_privately(told)

    async def _change(self, responder: Responder, button: Button, fields: dict[str, Any]) -> str:
        if any(discord_length(it) >= MAX_TYPED for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)  # Discord cuts silently
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        members = Members(responder.interaction, self.ask_gateway)
        late = [it.strip() for line in _lines(fields, "add") for it in split_mentions(line)]
        late = [*filter(None, late), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
        await members.look_up(late)
        message, user = responder.interaction.message, responder.user_id
        record = record_on(message, button.files)
        queue, lock = (
            self.records.queue_for(record),
            self.locks.setdefault(message.id if message else 0, asyncio.Lock()),
        )

        def work(draw: Draw) -> tuple[Post | None, News]:
            request = read_form(fields, as_of(draw, button.revision), queue.check_form_time)
            request.add = members.late_players(late, draw)
            event = request.carry_out(draw, queue.check_form_time)
            after = draw.after(event, responder.interaction.id, user)
            return None if after is draw else compose(after), event.news

        async with lock, self.gate.visit() as admit:
            await admit(record.size > LARGE_BYTES)
            # The message that came with the form may be older than another organiser's edit.
            message = await responder.current_message()
            before = await self.records.load(message, button, user)
            _require_organiser(responder, str(before.author))
            with queue.turn(user):
                post, news = await queue.run(work, before)
            if post:
                await self._save(responder, post, button, record_on(message, button.files).id)
        return saved_reply(responder.say, before, post.draw if post else before, news)

    async def _save(self, responder: Responder, post: Post, button: Button, replacing: int) -> None:
        """In one edit, so that the record, the text and the picture never disagree."""
        say = responder.say
        responder.outcome = say("change.unsure")
        try:
            message = await responder.edit(post.text, post.files, post.buttons)
        except NETWORK_ERRORS as error:
            if await _went_through(responder, button, replacing, error):
                return
            responder.outcome = say("change.not_saved")
            raise
        self.records.remember(message, post, responder.user_id)


async def _went_through(
    responder: Responder, button: Button, replacing: int, error: Exception
) -> bool:
    """An edit can be applied and still fail, even at a retry. The post will tell."""
    try:
        return record_on(await responder.current_message(), button.files).id != replacing
    except NETWORK_ERRORS:
        if isinstance(error, HTTPException) and error.status < 500:  # plainly refused
            return False
        raise


def _require_organiser(responder: Responder, author: str | None) -> None:
    allowed = responder.interaction.permissions
    if not (str(responder.user_id) == author or allowed.manage_events or allowed.manage_messages):
        raise Refusal("not_organiser")


def _lines(fields: dict[str, Any], name: str) -> list[str]:
    return [line.strip() for line in fields.get(name, "").splitlines() if line.strip()]
