"""Answering an interaction at once, in its user's language, and how a request can fail."""

import asyncio
import re

import aiohttp
import discord
from discord import Interaction

from bot.text.wording import Wording, language_of

RESPONSE_SECONDS = 10
EDIT_SECONDS = 30  # This leaves time for an upload and for a rate limit.
NO_VERDICT = (OSError, aiohttp.ClientError)  # Discord neither took the request nor refused it.
NETWORK_ERRORS = (*NO_VERDICT, discord.HTTPException, discord.RateLimited)
_PATH_WITH_TOKEN = re.compile(r"/(?:webhooks|interactions)/\S+")


def wording(interaction: Interaction) -> Wording:
    return Wording(language_of(interaction.locale.value))


async def reply(interaction: Interaction, text: str, private: bool) -> None:
    async with asyncio.timeout(RESPONSE_SECONDS):
        await interaction.response.send_message(text, ephemeral=private)


def in_one_line(error: BaseException) -> str:
    """Shortens an error for the log, since an outage's error page is a screenful of HTML."""
    if isinstance(error, TimeoutError):
        return "no answer in time"
    text = _PATH_WITH_TOKEN.sub("/…", str(error))
    return " ".join(text.split())[:300] or type(error).__name__
