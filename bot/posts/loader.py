"""This module loads the draw from a post's record."""

import asyncio
from collections.abc import Hashable

from discord import Attachment, Message

from bot.interactions.attachments import download
from bot.interactions.cache import Cache
from bot.interactions.jobs import JobQueue, Queues
from bot.interactions.limits import LargeInputLimit
from bot.posts.button_ids import Button
from bot.posts.post import Post, prepare
from core import Refusal
from core.draw import Draw
from core.draw.record import RECORD

FORM_WAIT_SECONDS = 1.2  # Discord allows 3 s for the first response.
CACHE_BYTES = 40 * 2**20
LARGE_RECORD_BYTES = 2**17  # A draw of 64 stays below this, even with the longest names.


def record_on(message: Message | None, filenames: tuple[str, ...] = (RECORD,)) -> Attachment:
    """Returns the record on a message that has just come, since attachment URLs expire."""
    for attachment in message.attachments if message else ():
        if attachment.filename in filenames:
            return attachment
    raise Refusal("missing_record", file=filenames[0])


def is_large(record: Attachment) -> bool:
    return record.size > LARGE_RECORD_BYTES


class DrawLoader:
    """This caches draws by attachment id, which no edit reuses. The post remains the record."""

    def __init__(self, queues: Queues) -> None:
        self.queues = queues
        self.draws = Cache[Draw](CACHE_BYTES)
        self.loading: dict[Hashable, asyncio.Task[Draw]] = {}
        self.large_inputs = LargeInputLimit(at_once=2)

    def queue_for(self, record: Attachment) -> JobQueue:
        return self.queues.large_draws if is_large(record) else self.queues.small_draws

    def remember(self, message: Message, post: Post, user: int) -> None:
        self.draws.put((record_on(message).id, None), post.draw, post.memory, user)

    async def load(self, message: Message | None, button: Button, user: int) -> Draw:
        """A crowd shares one download, which counts against whoever asked first."""
        record = record_on(message, button.files)
        key = record.id, button.pairing
        if draw := self.draws.get(key):
            return draw
        if key not in self.loading:
            self.loading[key] = asyncio.create_task(self._download(record, button, user))
            self.loading[key].add_done_callback(lambda _: self._done_loading(key))
        loading = self.loading[key]
        await asyncio.wait([loading])  # The download goes on if this one asker is cancelled.
        return loading.result()

    def _done_loading(self, key: Hashable) -> None:
        task = self.loading.pop(key)
        if not task.cancelled():
            task.exception()  # The askers report a failure, if any are left.

    async def _download(self, record: Attachment, button: Button, user: int) -> Draw:
        queue = self.queue_for(record)
        with queue.turn(user):
            async with self.large_inputs.visit() as admit:
                await admit(is_large(record))
                draw, memory = await queue.run(_read, button, await download(record))
        self.draws.put((record.id, button.pairing), draw, memory, user)
        return draw

    async def load_for_form(
        self, message: Message | None, button: Button, user: int
    ) -> Draw | None:
        """Returns the draw, or None if it is slow to come, since a form cannot follow a defer."""
        try:
            return await asyncio.wait_for(self.load(message, button, user), FORM_WAIT_SECONDS)
        except TimeoutError:
            return None


def _read(button: Button, data: bytes) -> tuple[Draw, int]:
    draw = button.read(data)
    return draw, prepare(draw)
