"""From a source to a posted draw: at once where nothing is in doubt, or through a preview."""

import asyncio
import re
from dataclasses import replace
from typing import Any

import aiohttp
from discord import Message

from bot.interactions.cache import Cache
from bot.interactions.gate import Admit, Gate
from bot.interactions.jobs import JobQueue
from bot.interactions.responder import Pending, Responder
from bot.posts.access import announce
from bot.posts.draft import Draft
from bot.posts.editor import Notice
from bot.posts.members import AskGateway, Members
from bot.posts.post import Post, compose
from bot.posts.preview import Control, operate, preview
from bot.posts.records import Records
from bot.posts.sources import Source, sources_in
from core import Refusal
from core.draw import Draw
from core.draw.calls import call
from core.draw.making import DrawOptions, make_draw
from core.roster.columns import Role
from core.roster.reader import Roster

DRAFT_BYTES = 32 * 2**20
DRAFT_SECONDS = 30 * 60


class Publisher:
    def __init__(self, records: Records, jobs: JobQueue, ask_gateway: AskGateway) -> None:
        self.records, self.jobs, self.ask_gateway = records, jobs, ask_gateway
        self.drafts = Cache[Draft](DRAFT_BYTES)
        self.gate = Gate(places=2)

    async def start(self, responder: Responder, source: Source, options: DrawOptions) -> None:
        interaction = responder.interaction
        draft = Draft(interaction.id, [source], options, Members(interaction, self.ask_gateway))
        await self._open(responder, draft, always_preview=False)

    async def start_from(self, responder: Responder, message: Message) -> None:
        interaction = responder.interaction
        sources = sources_in(replace(responder.say, markdown=False), message)
        draft = Draft(
            interaction.id,
            sources,
            DrawOptions(online=False),
            Members(interaction, self.ask_gateway),
        )
        draft.take_source(0)
        for user in message.mentions:
            draft.members.learn(user)
        await self._open(responder, draft, always_preview=True)

    async def _open(self, responder: Responder, draft: Draft, always_preview: bool) -> None:
        post = None
        async with self.gate.visit() as admit:
            with self.jobs.turn(responder.user_id):
                await responder.defer(Pending.PRIVATE if always_preview else Pending.PUBLIC)
                await draft.refresh(self.jobs, admit)
                if not always_preview and not _needs_preview(draft):
                    draft.content = None  # up to 10 MiB, which nothing will read again
                    post = await self._draw(responder, draft)
            if post:
                message = await responder.edit(post.text, post.files, post.buttons)
                responder.typed = ""
                if message.flags.ephemeral:
                    await responder.tell_privately(responder.say("preview.forced_private"))
                await self._posted(responder, message, post)
                return
            await self._keep(responder, draft)
            asyncio.get_running_loop().call_later(DRAFT_SECONDS, self.drafts.forget, draft.id)
            await responder.tell_privately(*preview(responder.say, draft))

    async def _keep(self, responder: Responder, draft: Draft) -> None:
        self.drafts.put(draft.id, draft, await asyncio.to_thread(draft.memory), responder.user_id)

    async def operated(self, responder: Responder, id_: re.Match[str]) -> None:
        """A button or a menu on a preview."""
        say, draft_id = responder.say, int(id_["draft"])
        await responder.defer(Pending.UPDATE)
        if not (draft := self.drafts.get(draft_id)):
            await responder.edit(say("preview.expired"), view=None)
            return
        control = Control(id_["control"])
        async with draft.lock, self.gate.visit() as admit:
            if not draft.ending and control is Control.POST:
                await admit(draft.is_large)
                await self._post(responder, draft)
            elif not draft.ending:
                await self._adjust(responder, draft, control, admit)
            if self.drafts.get(draft_id):
                await self._keep(responder, draft)
            if draft.ending:  # perhaps by the first tap of two
                await responder.edit(say(f"preview.{draft.ending}"), view=None)
            else:
                text, view = preview(say, draft)
                await responder.edit(text, view=view)

    async def _adjust(
        self, responder: Responder, draft: Draft, control: Control, admit: Admit
    ) -> None:
        data: Any = responder.interaction.data
        with self.jobs.turn(responder.user_id):
            operate(draft, control, data.get("values", []))
            if draft.refusal or control.changes_the_reading:
                await draft.refresh(self.jobs, admit)

    async def _post(self, responder: Responder, draft: Draft) -> None:
        with self.jobs.turn(responder.user_id):
            post = await self._draw(responder, draft)
        try:
            message = await responder.announce(post.text, post.files, post.buttons)
        except (OSError, aiohttp.ClientError):  # Discord neither took it nor refused it
            raise Refusal("post_unconfirmed") from None
        draft.ending = "forced_private" if message.flags.ephemeral else "posted"
        draft.release()
        await self._posted(responder, message, post)

    async def _posted(self, responder: Responder, message: Message, post: Post) -> None:
        self.records.remember(message, post, responder.user_id)
        await announce(responder, Notice(post.draw, [], post.calls, has_ended=False), message.id)

    async def _draw(self, responder: Responder, draft: Draft) -> Post:
        author, language = responder.user_id, responder.say.language

        def work() -> Post:
            entrants = draft.checked_entrants()
            draw = make_draw(entrants, draft.options, draft.random_lot, self.jobs.check_lot_time)
            is_copy = isinstance(entrants, Draw)
            draw = replace(draw, author=author, language=language, is_copy=is_copy)
            draw, calls = call(draw, list(draw.ready) if draw.online else [])
            return replace(compose(draw), calls=calls)

        return await self.jobs.run(work)


def _needs_preview(draft: Draft) -> bool:
    """A refused table gets one too, because other columns may be the cure."""
    sheet, roster = draft.sheet, draft.entrants
    if not sheet:
        return False
    if draft.refusal:
        return not sheet.is_list or sheet.is_title_a_guess
    has_doubts = isinstance(roster, Roster) and bool(roster.in_doubt)
    is_name_a_guess = any(it.header and not it.word for it in draft.roles[Role.NAME][0])
    return has_doubts or is_name_a_guess or sheet.is_title_a_guess
