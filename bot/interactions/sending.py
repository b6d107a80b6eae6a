"""Answering an interaction, in its user's language. Every request here has a deadline."""

import asyncio
import logging
from collections.abc import Sequence
from copy import copy
from enum import Enum, auto

import aiohttp
import discord
from discord import File, Interaction, InteractionMessage, ui
from discord.utils import MISSING

from bot.text.wording import Wording, language_of

RESPONSE_SECONDS = 10
EDIT_SECONDS = 30  # room for an upload, and for discord.py to wait out a rate limit
NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.HTTPException, discord.RateLimited)
ALREADY_ANSWERED = 40060
FIRST_RETRY_SECONDS = 1  # discord.py's pause before it repeats a request that met a 5xx
log = logging.getLogger(__name__)


class Pending(Enum):
    """What a deferred interaction has promised to fill in."""

    PUBLIC = auto()
    PRIVATE = auto()
    UPDATE = auto()  # the message whose button was pressed


def wording(interaction: Interaction) -> Wording:
    return Wording(language_of(interaction.locale.value))


def in_one_line(error: BaseException) -> str:
    """For the log. An outage's error page can be a screenful of HTML."""
    if isinstance(error, TimeoutError):
        return "no answer in time"
    return " ".join(str(error).split())[:300] or type(error).__name__


def is_answered(interaction: Interaction) -> bool:
    return "answered" in interaction.extras


async def reply(interaction: Interaction, text: str, private: bool) -> None:
    async with asyncio.timeout(RESPONSE_SECONDS):
        await interaction.response.send_message(text, ephemeral=private)


async def open_form(interaction: Interaction, form: ui.Modal) -> None:
    async with asyncio.timeout(RESPONSE_SECONDS):
        await interaction.response.send_modal(form)


async def defer(interaction: Interaction, pending: Pending) -> None:
    """Carries on whenever Discord may have applied it, so that "thinking…" never stays."""
    clock = asyncio.get_running_loop().time
    started = clock()
    try:
        async with asyncio.timeout(RESPONSE_SECONDS):
            await interaction.response.defer(
                ephemeral=pending is Pending.PRIVATE, thinking=pending is not Pending.UPDATE
            )
    except discord.HTTPException as error:
        # Answered at the first try means by another instance; after a retry, by our own first try.
        retried = clock() - started >= FIRST_RETRY_SECONDS
        if error.status < 500 and not (error.code == ALREADY_ANSWERED and retried):
            raise
    except NETWORK_ERRORS as error:
        log.warning("No answer to deferring %d: %s", interaction.id, in_one_line(error))
    interaction.extras["pending"] = pending


async def edit(
    interaction: Interaction,
    text: str = MISSING,
    files: Sequence[File] = MISSING,
    view: ui.View | None = MISSING,
) -> InteractionMessage:
    """Fills in what was deferred. Files replace all of the message's attachments."""
    async with asyncio.timeout(EDIT_SECONDS):
        message = await interaction.edit_original_response(
            content=text, attachments=files, view=view
        )
    interaction.extras["answered"] = True
    return message


async def current_message(interaction: Interaction) -> InteractionMessage:
    """As Discord has it now: `original_response` would keep its first answer for ever."""
    async with asyncio.timeout(RESPONSE_SECONDS):
        return await copy(interaction).original_response()


async def follow_up(
    interaction: Interaction,
    text: str,
    private: bool,
    files: Sequence[File] = MISSING,
    view: ui.View = MISSING,
) -> discord.Message:
    async with asyncio.timeout(EDIT_SECONDS):
        return await interaction.followup.send(
            text, ephemeral=private, files=files, view=view, wait=True
        )


async def tell_privately(interaction: Interaction, text: str, view: ui.View = MISSING) -> None:
    """Whatever has been sent so far. A message that is already whole is left alone."""
    pending = interaction.extras.get("pending")
    if pending is None:
        await reply(interaction, text, private=True)
    elif pending is Pending.UPDATE or is_answered(interaction):
        await follow_up(interaction, text, private=True, view=view)
    elif pending is Pending.PRIVATE:
        await edit(interaction, text, view=view)
    else:
        # A follow-up sent now would become the public "thinking…" message, so end that first.
        await edit(interaction, "…")
        await follow_up(interaction, text, private=True, view=view)
        async with asyncio.timeout(RESPONSE_SECONDS):
            await interaction.delete_original_response()
