"""Loads the draw from a post's record."""

import asyncio
from collections.abc import Hashable
from typing import Any

from aiohttp import ClientError
from discord import Attachment, DiscordServerError, Interaction, Message

from bot.interactions.attachments import download
from bot.interactions.cache import Cache
from bot.interactions.jobs import JobQueue, Queues
from bot.interactions.limits import LargeInputLimit
from bot.interactions.sending import RESPONSE_SECONDS
from bot.posts.button_ids import Button
from bot.posts.post import Post, prepare
from core import Refusal
from core.draw import Draw
from core.draw.record import RECORD

FORM_WAIT_SECONDS = 1.7  # Discord allows 3 s for the first response.
FRESH_SECONDS = 1  # Presses under a call share one fetch of its post for this long.
MAX_SMALL_DRAW = 300  # More players than this make a draw slow to change, however short its record.
CACHE_BYTES = 40 * 2**20
LARGE_RECORD_BYTES = 2**17  # A draw of 64 stays below this, even with the longest names.


def record_on(message: Message | None, filenames: tuple[str, ...] = (RECORD,)) -> Attachment:
    """Returns the record on a message that has just come, since attachment URLs expire."""
    for attachment in message.attachments if message else ():
        if attachment.filename in filenames:
            return attachment
    raise Refusal("missing_record", file=filenames[0])


def size_if_large(record: Attachment) -> int:
    return record.size if record.size > LARGE_RECORD_BYTES else 0


class DrawLoader:
    """This caches draws by attachment id, which no edit reuses. The post remains the record."""

    def __init__(self, queues: Queues) -> None:
        self.queues = queues
        self.draws = Cache[Draw](CACHE_BYTES)
        self.loading: dict[Hashable, asyncio.Task[Draw]] = {}
        self.fetches: dict[int, asyncio.Task[Message]] = {}
        self.large_inputs = LargeInputLimit(at_once=2)

    def queue_for(self, record: Attachment, players: int = 0) -> JobQueue:
        is_slow = size_if_large(record) or players > MAX_SMALL_DRAW
        return self.queues.large_draws if is_slow else self.queues.small_draws

    def remember(self, message: Message, post: Post, user: int) -> None:
        self.draws.put((record_on(message).id, None), post.draw, post.memory, user)
        self.fetches.pop(message.id, None)

    def cached(self, message: Message | None) -> Draw | None:
        draws = (self.draws.get((it.id, None)) for it in (message.attachments if message else ()))
        return next(filter(None, draws), None)

    async def post_of(self, interaction: Interaction, button: Button) -> Message | None:
        """Returns the post that a button is on, or the post of the call that it is under."""
        if not button.post:
            return interaction.message
        if (id_ := int(button.post)) not in self.fetches:
            self.fetches[id_] = asyncio.create_task(fetch_post(interaction, id_))
            self.fetches[id_].add_done_callback(_ignore_failure)
            asyncio.get_running_loop().call_later(FRESH_SECONDS, self.fetches.pop, id_, None)
        await asyncio.wait([fetch := self.fetches[id_]])
        return fetch.result()

    async def load(self, message: Message | None, button: Button, user: int) -> Draw:
        """A crowd shares one download, which counts against whoever asked first."""
        record = record_on(message, button.files)
        key = record.id, button.pairing
        if draw := self.draws.get(key):
            return draw
        if key not in self.loading:
            self.loading[key] = asyncio.create_task(self._download(record, button, user))
            self.loading[key].add_done_callback(lambda _: self.loading.pop(key))
            self.loading[key].add_done_callback(_ignore_failure)
        loading = self.loading[key]
        await asyncio.wait([loading])  # The download goes on if this one asker is cancelled.
        return loading.result()

    async def _download(self, record: Attachment, button: Button, user: int) -> Draw:
        with self.queue_for(record).turn(user):
            async with self.large_inputs.visit() as admit:
                await admit(size_if_large(record))
                data = await download(record)
                queue = self.queue_for(record, players=data.count(b"{"))  # Each has one brace.
                draw, memory = await queue.run(_read, button, data)
        self.draws.put((record.id, button.pairing), draw, memory, user)
        return draw

    async def load_for_form(self, interaction: Interaction, button: Button) -> Draw | None:
        """Returns the draw, or None if it is slow to come, since a form cannot follow a defer."""
        try:
            async with asyncio.timeout(FORM_WAIT_SECONDS):
                post = await self.post_of(interaction, button)
                return await self.load(post, button, interaction.user.id)
        except TimeoutError:
            return None


async def fetch_post(interaction: Interaction, post_id: int) -> Message:
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        return await asyncio.wait_for(channel.fetch_message(post_id), RESPONSE_SECONDS)
    except (OSError, ClientError, DiscordServerError):  # The post's own buttons take another route.
        raise Refusal("slow_post") from None


def _ignore_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled():
        task.exception()  # The askers report a failure, if any are left.


def _read(button: Button, data: bytes) -> tuple[Draw, int]:
    draw = button.read(data)
    return draw, prepare(draw)
