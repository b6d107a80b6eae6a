"""Results and Change: the buttons that edit the post in place."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from bot.interactions.errors import report
from bot.interactions.forms import MAX_TYPED, filled_in
from bot.interactions.limits import LargeInputLimit, PerUserLimit
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.announcing import link_to
from bot.posts.button_ids import Action, Button, button_id
from bot.posts.editing.access import PostAccess
from bot.posts.editing.forms import change_form, read_form, read_report, report_form, results_form
from bot.posts.editing.pending_save import PendingSave, Unconfirmed
from bot.posts.editing.saver import Saver
from bot.posts.loader import DrawLoader
from bot.posts.members import AskGateway, Members
from bot.text.changes import News, saved_reply
from bot.text.fitting import discord_length
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest
from core.draw.revisions import as_of
from core.roster.lists import split_mentions

MAX_UNSAVED = 4  # One user may have this many submissions waiting.


class EditButtons:
    def __init__(
        self, loader: DrawLoader, ask_gateway: AskGateway, stopping: asyncio.Event
    ) -> None:
        self.loader, self.ask_gateway, self.stopping = loader, ask_gateway, stopping
        self.large_inputs, self.unsaved = LargeInputLimit(at_once=1), PerUserLimit(MAX_UNSAVED)
        self.savers = WeakValueDictionary[int, Saver]()

    async def pressed(self, responder: Responder, button: Button) -> None:
        is_organiser = _is_organiser(responder, button.author)
        if not is_organiser and button.action is Action.CHANGE:
            raise Refusal("not_organiser")
        message, user = responder.interaction.message, responder.user_id
        draw = await self.loader.load_for_form(message, button, user)
        # The form's id names the state that it shows.
        custom_id = button_id(draw, button.action) if draw else responder.custom_id
        say = responder.say.plain
        if is_organiser:
            form = results_form if button.action is Action.RESULTS else change_form
            await responder.open_form(form(say, custom_id, draw))
        elif draw:
            await responder.open_form(report_form(say, custom_id, draw, user))
        else:
            raise Refusal("still_loading")

    async def submitted(self, responder: Responder, button: Button) -> None:
        say, fields = responder.say, filled_in(responder.interaction)
        responder.typed = "\n".join(it for it in fields.values() if it and isinstance(it, str))
        await responder.defer(Pending.UPDATE)
        responder.outcome = say("change.not_saved")
        with self.unsaved.turn(responder.user_id):
            save, saver = await self._pending_save(responder, button, fields)
            saver.submit(save)
            responder.outcome = say("change.unsure")  # A stop would now have to say this.
            try:
                reply = await save.saved
            except Exception as error:
                if not save.doubtful_edits:
                    responder.outcome = say("change.not_saved")
                raise (
                    (error.__cause__ or error) if isinstance(error, Unconfirmed) else error
                ) from None

        typed, responder.typed, responder.outcome = responder.typed, "", ""
        responder.is_answered = True
        try:
            await responder.tell_privately(reply)
        except NETWORK_ERRORS:
            await report(responder, say("change.saved"))
        if await save.lost:
            responder.typed = typed
            await report(responder, say("change.lost", saved=reply.partition("\n")[2]))

    async def _pending_save(
        self, responder: Responder, button: Button, fields: dict[str, Any]
    ) -> tuple[PendingSave, Saver]:
        if any(discord_length(it) >= MAX_TYPED for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)  # Discord cuts a full field silently.
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        interaction, user = responder.interaction, responder.user_id
        members, late = Members(interaction, self.ask_gateway), _late_players(fields)
        await members.look_up(late)
        access = PostAccess(responder, button, self.loader, self.large_inputs)

        def read(draw: Draw, check_time: Callable[[], None]) -> ChangeRequest:
            """The record has the last word on who the organiser is."""
            if not _is_organiser(responder, str(draw.author)):
                return read_report(fields, as_of(draw, button.revision), draw, user)
            request = read_form(fields, as_of(draw, button.revision), check_time)
            request.add = members.late_players(late, draw)
            return request

        def word(before: Draw, after: Draw, news: News) -> str:
            return saved_reply(
                responder.say, before, after, news, link_to(interaction, access.post_id)
            )

        saver = self.savers.setdefault(access.post_id, Saver(self.stopping))
        return PendingSave(interaction.id, user, access, read, word), saver


def _is_organiser(responder: Responder, author: str | None) -> bool:
    allowed = responder.interaction.permissions
    return str(responder.user_id) == author or allowed.manage_events or allowed.manage_messages


def _late_players(fields: dict[str, Any]) -> list[str]:
    typed = (
        it.strip() for line in fields.get("add", "").splitlines() for it in split_mentions(line)
    )
    return [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
