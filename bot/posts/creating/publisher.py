"""This module posts a draw. Only typed players are posted at once, and all else is previewed."""

import asyncio
import re
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
from discord import InteractionType, Message

from bot.interactions.cache import Cache
from bot.interactions.errors import report
from bot.interactions.forms import filled_in
from bot.interactions.jobs import JobQueue
from bot.interactions.limits import Admit, LargeInputLimit
from bot.interactions.responder import Pending, Responder
from bot.posts.announcer import Announcer
from bot.posts.channel import announce
from bot.posts.creating.controls import Control, operate
from bot.posts.creating.draft import Draft
from bot.posts.creating.edit_form import apply_edit, edit_form, editable_text
from bot.posts.creating.preview import preview
from bot.posts.creating.sources import Source, sources_in
from bot.posts.editing.savers import Savers
from bot.posts.members import AskGateway, Members
from bot.posts.post import Post, compose
from bot.text.roster import reading_lines
from core import Refusal
from core.draw import Draw
from core.draw.channel import as_newly_posted
from core.draw.making import DrawOptions, arrange, make_draw

DRAFT_BYTES = 32 * 2**20
DRAFT_SECONDS = 30 * 60


class Publisher:
    def __init__(self, savers: Savers, jobs: JobQueue, ask_gateway: AskGateway) -> None:
        self.savers, self.jobs, self.ask_gateway = savers, jobs, ask_gateway
        self.drafts = Cache[Draft](DRAFT_BYTES)
        self.large_inputs = LargeInputLimit(at_once=2)

    async def post_at_once(
        self, responder: Responder, source: Source, options: DrawOptions
    ) -> None:
        say, draft, announcer = (
            responder.say,
            self._draft(responder, [source], options),
            Announcer(),
        )
        async with self.large_inputs.visit() as admit:
            with self.jobs.turn(responder.user_id):
                await responder.defer(Pending.PUBLIC)
                await draft.refresh(self.jobs, admit)
                post = await self._draw(responder, draft, announcer)
            message = await responder.edit(post.text, post.files, post.buttons)
        responder.typed = ""
        notes = reading_lines(say, arrange(draft.reading.roster_or_draw(), options).notes)
        notes += [say("preview.forced_private")] if message.flags.ephemeral else []
        await self._posted(responder, message, post, announcer)
        if notes:
            await responder.tell_privately("\n".join(notes))

    async def preview(self, responder: Responder, source: Source, options: DrawOptions) -> None:
        await self._open(responder, draft := self._draft(responder, [source], options))
        if responder.typed and draft.reading.refusal and not editable_text(draft):
            await report(responder, "")  # Edit cannot give a list this long back.

    async def preview_message(self, responder: Responder, message: Message) -> None:
        sources = sources_in(responder.say.plain, message)
        draft = self._draft(responder, sources, DrawOptions(online=False))
        draft.take_source(0)
        for user in message.mentions:
            draft.members.learn(user)
        await self._open(responder, draft)

    def _draft(self, responder: Responder, sources: list[Source], options: DrawOptions) -> Draft:
        interaction = responder.interaction
        members = Members(interaction, self.ask_gateway)
        return Draft(interaction.id, sources, options, members, interaction.locale.value)

    async def _open(self, responder: Responder, draft: Draft) -> None:
        async with self.large_inputs.visit() as admit:
            with self.jobs.turn(responder.user_id):
                await responder.defer(Pending.PRIVATE)
                await draft.refresh(self.jobs, admit)
            await self._keep(responder, draft)
            asyncio.get_running_loop().call_later(DRAFT_SECONDS, self.drafts.forget, draft.id)
            await responder.tell_privately(*preview(responder.say, draft))

    async def _keep(self, responder: Responder, draft: Draft) -> None:
        self.drafts.put(draft.id, draft, await asyncio.to_thread(draft.memory), responder.user_id)

    async def operated(self, responder: Responder, id_: re.Match[str]) -> None:
        """Answers a preview's button, menu or Edit form."""
        draft_id, control = int(id_["draft"]), Control(id_["control"])
        interaction, draft = responder.interaction, self.drafts.get(draft_id)
        is_form = interaction.type is InteractionType.modal_submit
        if draft and not draft.ending and control is Control.EDIT and not is_form:
            await responder.open_form(edit_form(responder.say, responder.custom_id, draft))
            return
        is_large = bool(draft and draft.is_large)
        del draft  # A press that waits for its turn must not keep a draft that the cache drops.
        responder.typed = filled_in(interaction).get("players", "") if is_form else ""
        await responder.defer(Pending.UPDATE)
        async with self.large_inputs.visit() as admit:
            await admit(is_large)
            if draft := self.drafts.get(draft_id):
                return await self._act(responder, draft, control, admit)
        await responder.edit(responder.say("preview.expired"), view=None)
        if responder.typed:
            raise Refusal("edit_too_late")

    async def _act(
        self, responder: Responder, draft: Draft, control: Control, admit: Admit
    ) -> None:
        say = responder.say
        async with draft.lock:
            if not draft.ending and control is Control.POST:
                await self._post(responder, draft)
            elif not draft.ending:
                await self._adjust(responder, draft, control, admit)
            if self.drafts.get(draft.id):
                await self._keep(responder, draft)
            if draft.ending:  # The first of two taps may have posted it.
                await responder.edit(say(f"preview.{draft.ending}"), view=None)
            else:
                text, view = preview(say, draft)
                await responder.edit(text, view=view)

    async def _adjust(
        self, responder: Responder, draft: Draft, control: Control, admit: Admit
    ) -> None:
        data: Any = responder.interaction.data
        with self.jobs.turn(responder.user_id):
            try:
                if control is Control.EDIT:
                    apply_edit(draft, filled_in(responder.interaction))
                else:
                    operate(draft, control, data.get("values", []))
            except Refusal as refusal:  # One bad field does not undo the others.
                await report(responder, responder.say.refusal(refusal))
            if draft.reading.refusal or control.changes_the_reading:
                await draft.refresh(self.jobs, admit)

    async def _post(self, responder: Responder, draft: Draft) -> None:
        announcer = Announcer()
        with self.jobs.turn(responder.user_id):
            post = await self._draw(responder, draft, announcer)
        try:
            message = await responder.announce(post.text, post.files, post.buttons)
        except (OSError, aiohttp.ClientError):  # Discord neither took it nor refused it.
            raise Refusal("post_unconfirmed") from None
        draft.ending = "copied" if post.draw.is_copy else "posted"
        if message.flags.ephemeral:
            draft.ending = "forced_private"
        draft.release()
        await self._posted(responder, message, post, announcer)

    async def _posted(
        self, responder: Responder, message: Message, post: Post, announcer: Announcer
    ) -> None:
        """Sends the first calls. Any that do not go out are taken off the record again."""
        self.savers.loader.remember(message, post, responder.user_id)
        if message.flags.ephemeral:
            return
        await announcer.send_claimed(post.draw, partial(announce, responder, message.id))
        if announcer.abandoned:
            await self.savers.forget_unsent(responder, message, announcer)

    async def _draw(self, responder: Responder, draft: Draft, announcer: Announcer) -> Post:
        author, language = responder.user_id, responder.say.language

        def work() -> Post:
            entrants = draft.reading.roster_or_draw()
            draw = make_draw(entrants, draft.options, draft.random_lot, self.jobs.check_lot_time)
            is_copy = isinstance(entrants, Draw)
            draw = replace(draw, author=author, language=language, is_copy=is_copy)
            return compose(announcer.claim(as_newly_posted(draw)))

        return await self.jobs.run(work)
