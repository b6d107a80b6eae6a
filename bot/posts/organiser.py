"""Results and Change: the buttons that edit the post in place."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.interactions.admission import Admission
from bot.interactions.errors import report
from bot.interactions.forms import MAX_TYPED, filled_in
from bot.interactions.jobs import Shares
from bot.interactions.responder import Pending, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.access import PostAccess, link_to
from bot.posts.members import AskGateway, Members
from bot.posts.organiser_forms import change_form, read_form, read_report, report_form, results_form
from bot.posts.records import Records
from bot.posts.saver import Saver
from bot.posts.tickets import Ticket, Unconfirmed
from bot.text.changes import News, saved_reply
from bot.text.fitting import discord_length
from core import Refusal
from core.draw import Draw
from core.draw.buttons import Action, Button, as_of, button_id
from core.draw.request import Request
from core.roster.lists import split_mentions

MAX_UNSAVED = 4  # submissions by one user


class Organiser:
    def __init__(self, records: Records, ask_gateway: AskGateway, stopping: asyncio.Event) -> None:
        self.records, self.ask_gateway, self.stopping = records, ask_gateway, stopping
        self.admission, self.shares = Admission(places=1), Shares(MAX_UNSAVED)
        self.savers = WeakValueDictionary[int, Saver]()  # by post

    async def pressed(self, responder: Responder, button: Button) -> None:
        is_organiser = _is_organiser(responder, button.author)
        if not is_organiser and button.action is Action.CHANGE:
            raise Refusal("not_organiser")
        message, user = responder.interaction.message, responder.user_id
        draw = await self.records.load_for_form(message, button, user)
        # The form's id names the state that it shows.
        custom_id = button_id(draw, button.action) if draw else responder.custom_id
        say = replace(responder.say, markdown=False)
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
        with self.shares.turn(responder.user_id):
            ticket, saver = await self._ticket(responder, button, fields)
            saver.submit(ticket)
            responder.outcome = say("change.unsure")  # what a stop would have to say
            try:
                reply = await ticket.saved
            except Exception as error:
                if not ticket.doubtful_edits:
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
        if await ticket.lost:
            responder.typed = typed
            await report(responder, say("change.lost", saved=reply.partition("\n")[2]))

    async def _ticket(
        self, responder: Responder, button: Button, fields: dict[str, Any]
    ) -> tuple[Ticket, Saver]:
        if any(discord_length(it) >= MAX_TYPED for it in fields.values() if isinstance(it, str)):
            raise Refusal("field_full", limit=MAX_TYPED)  # Discord cuts silently
        if not any(str(value).strip() for value in fields.values()):
            raise Refusal("nothing_given")
        interaction, user = responder.interaction, responder.user_id
        members, late = Members(interaction, self.ask_gateway), _late_players(fields)
        await members.look_up(late)
        access = PostAccess(responder, button, self.records, self.admission)

        def read(draw: Draw, check_time: Callable[[], None]) -> Request:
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
        return Ticket(interaction.id, user, access, read, word), saver


def _is_organiser(responder: Responder, author: str | None) -> bool:
    allowed = responder.interaction.permissions
    return str(responder.user_id) == author or allowed.manage_events or allowed.manage_messages


def _late_players(fields: dict[str, Any]) -> list[str]:
    typed = (
        it.strip() for line in fields.get("add", "").splitlines() for it in split_mentions(line)
    )
    return [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
