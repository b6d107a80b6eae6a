"""Files on their way to and from Discord."""

import asyncio
from io import BytesIO

from discord import Attachment, File

from bot.interactions.sending import NETWORK_ERRORS
from bot.picture.lazy import picture
from bot.picture.scene import Scene
from bot.text.bracket import alt_text
from core import Refusal

DOWNLOAD_SECONDS = 15


def picture_file(language: str, scene: Scene, answer: str = "") -> File | None:
    answer = answer if len(scene.routes) == 2 else ""
    description = alt_text(language, scene.lookahead, scene.is_by_lot, answer)
    data = picture(language, scene)
    return File(BytesIO(data), "bracket.png", description=description) if data else None


def text_file(text: str, filename: str) -> File:
    """Without a byte-order mark, Discord's preview may not take the text for UTF-8."""
    return File(BytesIO(text.encode("utf-8-sig")), filename)


async def download(attachment: Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal("download_failed") from None
