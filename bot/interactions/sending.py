"""Answering an interaction at once, in its user's language, and how a request can fail."""

import asyncio
import re
from collections.abc import Awaitable
from contextvars import ContextVar
from typing import TypeVar

import aiohttp
import discord
from discord import Interaction

from bot.text.wording import Wording, language_of

RESPONSE_SECONDS = 10
EDIT_SECONDS = 30  # This leaves time for an upload and for a rate limit.
OLD_POST_LIMIT = 30046
LONGEST_WAIT = 5  # discord.py may sleep on a rate limit of this many seconds, and no longer.
NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.HTTPException, discord.RateLimited)
Answer = TypeVar("Answer")
_is_single_try = ContextVar("is_single_try", default=False)


class EditLimited(discord.RateLimited):
    def __init__(self, retry_after: float, code: int) -> None:
        super().__init__(retry_after)
        self.code = code


def wording(interaction: Interaction) -> Wording:
    return Wording(language_of(interaction.locale.value))


async def reply(interaction: Interaction, text: str, private: bool) -> None:
    async with asyncio.timeout(RESPONSE_SECONDS):
        await interaction.response.send_message(text, ephemeral=private)


async def try_once(request: Awaitable[Answer]) -> Answer:
    """Keeps discord.py from repeating a request after a 5xx, or sleeping on a long rate limit.

    A repeat could double a message, and would hide whether a refused edit had already landed.
    """
    token = _is_single_try.set(True)
    try:
        return await asyncio.wait_for(request, EDIT_SECONDS)
    finally:
        _is_single_try.reset(token)


def single_try_trace() -> aiohttp.TraceConfig:
    """Returns the hook that lets `try_once` see each response before discord.py does."""
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_stop_retries)
    return trace


async def _stop_retries(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    response = request.response
    if _is_single_try.get() and response.status >= 500:
        response.raise_for_status()
    if _is_single_try.get() and response.status == 429 and "json" in response.content_type:
        limit = await response.json()
        # Waiting out the limit on an old post lets the next edit take more submissions along.
        if limit["retry_after"] > LONGEST_WAIT or limit.get("code") == OLD_POST_LIMIT:
            raise EditLimited(limit["retry_after"], limit.get("code", 0))


def in_one_line(error: BaseException) -> str:
    """Shortens an error for the log, since an outage's error page is a screenful of HTML."""
    if isinstance(error, TimeoutError):
        return "no answer in time"
    text = re.sub(r"/webhooks/\S+", "/webhooks/…", str(error))  # It holds an interaction's token.
    return " ".join(text.split())[:300] or type(error).__name__
