"""Files on their way to and from Discord."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO

from discord import Attachment, File

from bot.interactions.sending import NETWORK_ERRORS
from bot.picture.render import picture
from bot.picture.scene import Scene
from bot.text.bracket import alt_text
from core import Refusal

DOWNLOAD_SECONDS = 15
LARGE_BYTES, MAX_LARGE = 2**18, 3
LARGE_WAIT_SECONDS = 120


def picture_file(language: str, scene: Scene, answer: str = "") -> File:
    description = alt_text(language, scene.lookahead, answer if len(scene.routes) == 2 else "")
    return File(BytesIO(picture(language, scene)), "bracket.png", description=description)


class Downloads:
    """Holds only a few large files at a time, so that a crowd of them cannot fill the memory."""

    def __init__(self) -> None:
        self.large = asyncio.Semaphore(MAX_LARGE)

    @asynccontextmanager
    async def held(self, attachment: Attachment) -> AsyncIterator[bytes]:
        if attachment.size < LARGE_BYTES:
            yield await _download(attachment)
            return
        try:
            await asyncio.wait_for(self.large.acquire(), LARGE_WAIT_SECONDS)
        except TimeoutError:
            raise Refusal("busy") from None
        try:
            yield await _download(attachment)
        finally:
            self.large.release()


async def _download(attachment: Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal("download_failed") from None
