"""Sends a draw's messages to its channel."""

import logging
from functools import partial
from typing import Any

from aiohttp import ClientError
from discord import ButtonStyle, HTTPException, Interaction, Message, Permissions, RateLimited, ui
from discord.utils import MISSING

from bot.interactions.errors import show_failure
from bot.interactions.forms import view_of
from bot.interactions.responder import Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.posts.button_ids import report_id
from bot.text.channel import ChannelMessage
from bot.text.wording import Wording
from core import Refusal

# A call's token cannot reach the post, so a report from a call goes by the bot's own rights.
_TO_EDIT = Permissions(view_channel=True, read_message_history=True, attach_files=True)
# Denying these also denies Attach Files, which an interaction may not show.
_IN_CHANNEL, _IN_THREAD = (
    Permissions(send_messages=True),
    Permissions(send_messages_in_threads=True),
)
PERMISSIONS = _TO_EDIT | _IN_CHANNEL | _IN_THREAD
THREADS, PRIVATE_THREAD, VOICE_CHANNELS = (10, 11, 12), 12, (2, 13)
BAD_REQUEST = 400
REPEATS = 2
log = logging.getLogger(__name__)


def link_to(interaction: Interaction, post_id: int) -> str:
    server = interaction.guild_id or "@me"
    return f"https://discord.com/channels/{server}/{interaction.channel_id}/{post_id}"


def why_post_is_out_of_reach(interaction: Interaction) -> Refusal | None:
    if not (interaction.guild_id and interaction.is_guild_integration()):
        return Refusal("not_in_server")
    data: Any = interaction.data
    kind, allowed = data["channel_type"], interaction.app_permissions
    if kind == PRIVATE_THREAD and not allowed.manage_threads:  # The bot may not be a member of it.
        return Refusal("private_thread")
    needed = _TO_EDIT | (_IN_THREAD if kind in THREADS else _IN_CHANNEL)
    needed.connect = kind in VOICE_CHANNELS
    missing = [name for name, is_missing in needed & ~allowed if is_missing]
    return Refusal("lacks_permissions", permissions=tuple(enumerate(missing))) if missing else None


async def announce(
    responder: Responder, post_id: int, say: Wording, message: ChannelMessage
) -> bool:
    """Returns False if the channel certainly did not get the message."""
    can_be_reported = any(call.members for call in message.announcement.called)
    footer, view = "call.how" if can_be_reported else "call.post", MISSING
    if can_be_reported and not why_post_is_out_of_reach(responder.interaction):
        custom_id = report_id(post_id, message.announcement.id)
        button = ui.Button[Any](
            label=say("form.report"), custom_id=custom_id, style=ButtonStyle.primary
        )
        footer, view = "call.report", view_of([button])
    below = say(footer, link=link_to(responder.interaction, post_id))
    try:
        sent = await _send(responder, message, below, view)
    except NETWORK_ERRORS as error:
        log.warning("Could not announce in the channel: %s", in_one_line(error))
        await show_failure(responder, responder.say("call.failed"))
        return not isinstance(error, HTTPException | RateLimited)
    if sent.flags.ephemeral:
        await show_failure(responder, responder.say("call.forced_private"))
    return not sent.flags.ephemeral


async def _send(
    responder: Responder, message: ChannelMessage, below: str, view: ui.View
) -> Message:
    """A word that Discord blocks would be blocked again, and would hold up every later message."""
    send = partial(_send_until_confirmed, responder, message, view)
    try:
        return await send("\n".join([*message.lines, below]))
    except HTTPException as error:
        if error.status != BAD_REQUEST:
            raise
        log.warning("Discord blocked a message to the channel: %s", in_one_line(error))
    return await send(f"{message.nameless}\n{below}")


async def _send_until_confirmed(
    responder: Responder, message: ChannelMessage, view: ui.View, text: str
) -> Message:
    """A 5xx leaves it unknown whether a message went out. A ping twice is better than none."""
    for _ in range(REPEATS if message.pings else 0):
        try:
            return await responder.announce(text, view=view, pings=message.pings)
        except ClientError as error:
            log.warning("Repeating a message to the channel: %s", in_one_line(error))
    return await responder.announce(text, view=view, pings=message.pings)
