"""Answering an interaction in its user's language, and the one error handler."""

import logging

import aiohttp
import discord
from discord import app_commands

from bot.wording import Wording, language_of
from core import Refusal

NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.HTTPException)
# Expired; answered by another instance; its "thinking…" message deleted; its token run out.
_TOO_LATE = {10062, 40060, 10008, 10015, 50027}
_OUTDATED = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)
log = logging.getLogger(__name__)


def wording(interaction: discord.Interaction) -> Wording:
    return Wording(language_of(interaction.locale.value))


def in_one_line(error: BaseException) -> str:
    """For the log. An outage's error page can be a screenful of HTML."""
    return " ".join(str(error).split())[:300] or type(error).__name__


async def handle_error(interaction: discord.Interaction, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    say = wording(interaction)
    if isinstance(error, Refusal):
        log.debug("Interaction %d refused: %s", interaction.id, error.code)
        await tell_privately(interaction, say.refusal(error))
    elif isinstance(error, discord.HTTPException) and error.code in _TOO_LATE:
        log.warning("Too late for interaction %d: %s", interaction.id, in_one_line(error))
    else:
        log.error("Interaction %d failed", interaction.id, exc_info=error)
        key = "apology.outdated" if isinstance(error, _OUTDATED) else "apology.bug"
        await tell_privately(interaction, say(key))


async def tell_privately(interaction: discord.Interaction, text: str) -> None:
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.extras.get("private"):
            await interaction.edit_original_response(content=text)
        else:
            # A follow-up sent now would become the public "thinking…" message, so end that first.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(text, ephemeral=True)
            await interaction.delete_original_response()
    except NETWORK_ERRORS as error:
        log.warning("Could not answer interaction %d: %s", interaction.id, in_one_line(error))
