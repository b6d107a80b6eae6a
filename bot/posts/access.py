"""A post in Discord, as the interaction of one of its forms can read and edit it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from discord import HTTPException, Interaction

from bot.interactions.admission import Admission
from bot.interactions.errors import report
from bot.interactions.responder import FIRST_RETRY_SECONDS, Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.posts.post import compose, wording_of
from bot.posts.records import Records, is_large, record_on
from bot.posts.tickets import Notice, Result, Unconfirmed
from bot.text.calls import call_messages, final_message
from core.draw import Draw
from core.draw.buttons import Button

log = logging.getLogger(__name__)


class PostAccess:
    def __init__(
        self, responder: Responder, button: Button, records: Records, admission: Admission
    ) -> None:
        self.responder, self.button, self.records, self.admission = (
            responder,
            button,
            records,
            admission,
        )
        message = responder.interaction.message
        self.record = record_on(message, button.files)
        assert message
        self.post_id, self.queue = message.id, records.queue_for(self.record)

    @asynccontextmanager
    async def room(self) -> AsyncIterator[None]:
        async with self.admission.visit() as admit:
            await admit(is_large(self.record))
            yield

    async def read(self) -> Draw:
        """Not the message that came with the form, which may be older than somebody's edit."""
        message = await self.responder.current_message()
        return await self.records.load(message, self.button, self.responder.user_id)

    async def work(self, job: Callable[[Callable[[], None]], Result]) -> Result:
        return await self.queue.run(job, self.queue.check_form_time)

    async def write(self, draw: Draw) -> None:
        """In one edit, so that the record, the text and the picture never disagree."""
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
        self.records.remember(message, post, self.responder.user_id)

    async def announce(self, notice: Notice) -> None:
        await announce(self.responder, notice, self.post_id)


def link_to(interaction: Interaction, post_id: int) -> str:
    server = interaction.guild_id or "@me"
    return f"https://discord.com/channels/{server}/{interaction.channel_id}/{post_id}"


async def announce(responder: Responder, notice: Notice, post_id: int) -> None:
    """In the post's language. Only those who are called are pinged."""
    draw, link = notice.draw, link_to(responder.interaction, post_id)
    say = wording_of(draw)
    texts = call_messages(say, draw, notice.reports, notice.calls, link)
    texts += [final_message(say, draw, link)] if notice.has_ended else []
    called = [member for members in notice.calls.values() for member in members]
    try:
        for text in texts:
            await responder.announce(text, pings=[it for it in called if f"<@{it}>" in text])
    except NETWORK_ERRORS as error:
        log.warning("Could not announce in the channel: %s", in_one_line(error))
        await report(responder, responder.say("call.failed"))
