"""This module reads and edits a post through the interaction of one of its forms."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from discord import HTTPException

from bot.interactions.limits import LargeInputLimit
from bot.interactions.responder import FIRST_RETRY_SECONDS, Responder
from bot.interactions.sending import NETWORK_ERRORS
from bot.posts.announcing import Announcement, announce
from bot.posts.button_ids import Button
from bot.posts.editing.pending_save import Result, Unconfirmed
from bot.posts.loader import DrawLoader, is_large, record_on
from bot.posts.post import compose
from core.draw import Draw


class PostAccess:
    def __init__(
        self,
        responder: Responder,
        button: Button,
        loader: DrawLoader,
        large_inputs: LargeInputLimit,
    ) -> None:
        self.responder, self.button, self.loader, self.large_inputs = (
            responder,
            button,
            loader,
            large_inputs,
        )
        message = responder.interaction.message
        self.record = record_on(message, button.files)
        assert message
        self.post_id, self.queue = message.id, loader.queue_for(self.record)

    @asynccontextmanager
    async def room(self) -> AsyncIterator[None]:
        async with self.large_inputs.visit() as admit:
            await admit(is_large(self.record))
            yield

    async def read(self) -> Draw:
        """Fetches the post, because the copy that came with the form may be out of date."""
        message = await self.responder.current_message()
        return await self.loader.load(message, self.button, self.responder.user_id)

    async def work(self, job: Callable[[Callable[[], None]], Result]) -> Result:
        return await self.queue.run(job, self.queue.check_form_time)

    async def write(self, draw: Draw) -> None:
        """Makes one edit, so that the record, the text and the picture never disagree."""
        post, clock = await self.queue.run(compose, draw), asyncio.get_running_loop().time
        started = clock()
        try:
            message = await self.responder.edit(post.text, post.files, post.buttons)
        except NETWORK_ERRORS as error:
            # A refusal that comes late may answer discord.py's retry, after a try that did land.
            is_prompt = clock() - started < FIRST_RETRY_SECONDS
            if isinstance(error, HTTPException) and error.status < 500 and is_prompt:
                raise
            raise Unconfirmed from error
        self.loader.remember(message, post, self.responder.user_id)

    async def announce(self, announcement: Announcement) -> None:
        await announce(self.responder, announcement, self.post_id)
