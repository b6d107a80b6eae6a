"""Reads and edits a post: by a form's own token, or from a call by the bot's."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

from discord import Message

from bot.interactions.limits import MemoryBudget
from bot.interactions.responder import Responder
from bot.interactions.sending import EDIT_SECONDS, NO_VERDICT
from bot.interactions.single_try import try_once
from bot.posts.button_ids import Button
from bot.posts.channel import announce
from bot.posts.editing.pending_save import Outdated, Result, Unconfirmed
from bot.posts.loader import DrawLoader, fetch_post, record_on
from bot.posts.post import compose
from bot.text.channel import ChannelMessage
from bot.text.wording import Wording
from core.draw import Draw

# The budget counts bytes of records, each of which takes about 30 in memory. The costliest record
# counts as MAX_COST, so that it is edited alone and still leaves room for small ones.
MIN_COST, MAX_COST, BUDGET = 2**14, 2**20, 5 * 2**19
# An older reading is checked before an edit. Checking every one would slow each save down.
TRUSTED_SECONDS = 1


@dataclass
class PostAccess:
    responder: Responder
    button: Button
    post: Message
    loader: DrawLoader
    budget: MemoryBudget

    def __post_init__(self) -> None:
        self.record = record_on(self.post, self.button.files)
        self.queue = self.loader.queue_for(self.record)
        self.read_at = 0.0

    @property
    def has_live_token(self) -> bool:
        return not self.responder.abandoned_for

    def room(self) -> AbstractAsyncContextManager[None]:
        return self.budget.hold(min(MIN_COST + self.record.size, MAX_COST))

    async def read(self) -> Draw:
        """Fetches the post, because the copy that came with the form may be out of date."""
        self.read_at = asyncio.get_running_loop().time()
        message = await self._fetch()
        self.record = record_on(message, self.button.files)
        draw = await self.loader.load(message, self.button, self.responder.user_id)
        self.queue = self.loader.queue_for(self.record, len(draw.entrants))
        return draw

    async def _fetch(self) -> Message:
        if self.button.post:
            return await fetch_post(self.responder.interaction, self.post.id)
        return await self.responder.current_message()

    async def _edit(self, **fields: Any) -> Message:
        if self.button.post:
            return await asyncio.wait_for(self.post.edit(**fields), EDIT_SECONDS)
        editing = self.responder.interaction.edit_original_response(**fields)
        return await self.responder.request(editing, EDIT_SECONDS)

    async def work(self, job: Callable[[Callable[[], None]], Result]) -> Result:
        return await self.queue.run(job, self.queue.check_form_time)

    async def write(self, draw: Draw) -> None:
        """Makes one edit, so that the record, the text and the picture never disagree."""
        post = await self.queue.run(compose, draw)
        is_old = asyncio.get_running_loop().time() - self.read_at > TRUSTED_SECONDS
        if is_old and record_on(await self._fetch(), self.button.files).id != self.record.id:
            raise Outdated
        try:
            editing = self._edit(content=post.text, attachments=post.files, view=post.buttons)
            sent = await try_once(editing)
        except NO_VERDICT as error:
            raise Unconfirmed from error
        self.loader.remember(sent, post, self.responder.user_id)

    async def announce(self, say: Wording, message: ChannelMessage) -> bool:
        return await announce(self.responder, self.post.id, say, message)


class NewPostAccess(PostAccess):
    """A post as reached by the interaction that sent it."""

    async def _fetch(self) -> Message:
        fetching = self.responder.interaction.followup.fetch_message(self.post.id)
        return await self.responder.request(fetching)

    async def _edit(self, **fields: Any) -> Message:
        return await self.responder.request(self.post.edit(**fields), EDIT_SECONDS)
