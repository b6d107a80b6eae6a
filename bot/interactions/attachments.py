"""Files on their way to and from Discord."""

import asyncio
from collections.abc import Sequence
from io import BytesIO

from discord import Attachment, File

from bot.interactions.sending import NETWORK_ERRORS
from bot.picture import picture
from bot.text.bracket import alt_text
from core import Bracket, Player, Refusal

DOWNLOAD_SECONDS = 20


def picture_file(
    language: str, bracket: Bracket, routes: Sequence[int] = (), players: Sequence[Player] = ()
) -> File:
    png = picture(language, bracket, routes, players)
    return File(BytesIO(png), "bracket.png", description=alt_text(language, bracket, routes))


async def download(attachment: Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal("download_failed") from None
