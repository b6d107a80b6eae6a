"""The one error handler: it tells a user's mistake from Discord's trouble and from a bug."""

import logging
import math
from contextlib import suppress

import discord
from discord import app_commands

from bot.interactions.attachments import text_file
from bot.interactions.responder import ALREADY_ANSWERED, UNKNOWN_TOKEN, Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.interactions.single_try import OLD_POST_LIMIT, EditLimited
from bot.text.fitting import fit, fits
from core import Refusal

DELETED = 10008
# These codes mean that the interaction can no longer be answered.
_TOO_LATE = {*ALREADY_ANSWERED, DELETED, UNKNOWN_TOKEN, 50027}
# These refusals by Discord deserve better advice than "try again".
_CAUSES = {
    200000: "automod",
    400001: "uploads_limited",
    20009: "explicit",
    40005: "too_large",
    OLD_POST_LIMIT: "edit_limit",
    20022: "announcement_channel",
    50001: "no_access",
    50013: "no_access",
    DELETED: "deleted",
    50083: "archived",
    160005: "locked",
    240000: "blocked_link",
}
_OUTDATED = (
    app_commands.CommandNotFound,
    app_commands.CommandSignatureMismatch,
    app_commands.TransformerError,
)
ECHO_WIDTH = 100
log = logging.getLogger(__name__)


async def handle_error(responder: Responder, error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    interaction = responder.interaction
    code = error.code if isinstance(error, discord.HTTPException | EditLimited) else 0
    # Before any answer, a deleted message can only be the post that a call belongs to.
    is_post_gone = code == DELETED and not responder.pending
    if code in _TOO_LATE and not is_post_gone and not responder.outcome:
        responder.abandon(error)
    if responder.abandoned_for and isinstance(error, NETWORK_ERRORS):
        return
    try:
        text = _explained(responder, error, code)
    except Exception:  # The user is owed an answer even so.
        log.exception("Could not word the failure of interaction %d", interaction.id)
        text = responder.say("apology.bug")
    await show_failure(responder, text)


def _explained(responder: Responder, error: Exception, code: int) -> str:
    say, id_ = responder.say, responder.interaction.id
    if isinstance(error, Refusal):
        log.debug("Interaction %d refused: %s", id_, error.code)
        return say.refusal(error)
    if not isinstance(error, NETWORK_ERRORS):
        log.error("Interaction %d failed", id_, exc_info=error)
        return say("apology.outdated" if isinstance(error, _OUTDATED) else "apology.bug")
    log.warning("Discord failed interaction %d: %s", id_, in_one_line(error))
    if isinstance(error, discord.RateLimited) and code not in _CAUSES:
        return say("discord.wait", seconds=math.ceil(error.retry_after))
    return say(f"discord.{_CAUSES.get(code, 'failed')}")


async def show_failure(responder: Responder, text: str) -> None:
    """Tells a user what became of their work and why, and gives back whatever they typed."""
    say, above = responder.say, [*filter(None, [responder.outcome, text])]
    typed = responder.typed.strip().splitlines()
    echo = [say.quote(line, ECHO_WIDTH) for line in typed]
    if ticked := [say.quote(label) for label in responder.ticked]:
        above.append(say("change.ticked", labels=", ".join(ticked)))
    above += [say("change.typed")] if typed else []
    if typed and (max(map(len, typed)) > ECHO_WIDTH or not fits([*above, *echo])):
        file = text_file("\n".join(typed), "typed.txt")
        with suppress(*NETWORK_ERRORS):  # Discord may be refusing files.
            return await responder.tell_privately(fit(say, above), files=[file])
    try:
        await responder.tell_privately(fit(say, above, echo))
    except NETWORK_ERRORS as error:
        if not responder.abandoned_for:  # That has its own line in the log.
            log.warning("Could not answer %d: %s", responder.interaction.id, in_one_line(error))
        with suppress(*NETWORK_ERRORS):
            await responder.remove_placeholder()
