"""From a posted message back to its draw."""

import asyncio

from discord import Attachment, Message

from bot.interactions.attachments import Downloads
from bot.interactions.cache import Cache
from bot.posts.post import prepared
from core import Refusal
from core.draw import Draw
from core.draw.buttons import Button
from core.draw.record import RECORD

FORM_WAIT_SECONDS = 1.2  # of the 3 that Discord allows for the first response
CACHE_BYTES = 48 * 2**20
BYTES_A_PLAYER = 1500  # of a replayed draw in memory, beyond its record's own size


def record_on(message: Message | None, filename: str = RECORD) -> Attachment:
    """Attachment URLs expire, but each press and each form brings the message afresh."""
    for attachment in message.attachments if message else ():
        if attachment.filename == filename:
            return attachment
    raise Refusal("missing_record", file=filename)


class Records:
    """Draws by attachment id, which no edit reuses. Only a cache: the post is the record."""

    def __init__(self) -> None:
        self.draws = Cache[Draw](CACHE_BYTES)
        self.loading: dict[object, asyncio.Task[Draw]] = {}
        self.downloads = Downloads()

    def remember(self, message: Message, draw: Draw) -> None:
        for attachment in message.attachments:
            if attachment.filename == RECORD:
                self._keep(attachment, None, draw)

    def _keep(self, attachment: Attachment, pairing: str | None, draw: Draw) -> None:
        size = 3 * attachment.size + BYTES_A_PLAYER * (len(draw.entrants) + 10)
        self.draws.put((attachment.id, pairing), draw, size)

    async def load(self, message: Message | None, button: Button) -> Draw:
        """A crowd shares one download."""
        attachment = record_on(message, button.file)
        key = attachment.id, button.pairing
        if draw := self.draws.get(key):
            return draw
        if key not in self.loading:
            self.loading[key] = asyncio.create_task(self._download(attachment, button))
            self.loading[key].add_done_callback(lambda _: self._done_loading(key))
        loading = self.loading[key]
        await asyncio.wait([loading])  # which goes on if this one asker is cancelled
        return loading.result()

    def _done_loading(self, key: object) -> None:
        task = self.loading.pop(key)
        if not task.cancelled():
            task.exception()  # the askers report it, if any are left

    async def _download(self, attachment: Attachment, button: Button) -> Draw:
        async with self.downloads.held(attachment) as data:
            draw = await asyncio.to_thread(lambda: prepared(button.read(data)))
        self._keep(attachment, button.pairing, draw)
        return draw

    async def load_for_form(self, message: Message | None, button: Button) -> Draw | None:
        """None if it is slow to come: a form cannot follow a defer."""
        try:
            return await asyncio.wait_for(self.load(message, button), FORM_WAIT_SECONDS)
        except TimeoutError:
            return None
