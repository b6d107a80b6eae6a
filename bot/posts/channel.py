"""This module sends a draw's messages to its channel."""

import logging
from typing import Any

from discord import ButtonStyle, HTTPException, Interaction, Permissions, RateLimited, ui
from discord.utils import MISSING

from bot.interactions.errors import report
from bot.interactions.forms import view_of
from bot.interactions.responder import Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.posts.button_ids import report_id
from bot.text.channel import ChannelMessage
from bot.text.wording import Wording
from core import Refusal

# A call's token cannot reach the post, so a report from a call goes by the bot's own rights.
PERMISSIONS = Permissions(view_channel=True, read_message_history=True, attach_files=True)
log = logging.getLogger(__name__)


def link_to(interaction: Interaction, post_id: int) -> str:
    server = interaction.guild_id or "@me"
    return f"https://discord.com/channels/{server}/{interaction.channel_id}/{post_id}"


def why_post_is_out_of_reach(interaction: Interaction) -> Refusal | None:
    if not (interaction.guild_id and interaction.is_guild_integration()):
        return Refusal("not_in_server")
    needed = PERMISSIONS | Permissions(connect="is_in_voice" in (interaction.data or ()))
    missing = [name for name, is_missing in needed & ~interaction.app_permissions if is_missing]
    return Refusal("lacks_permissions", permissions=tuple(enumerate(missing))) if missing else None


async def announce(
    responder: Responder, post_id: int, say: Wording, message: ChannelMessage
) -> bool:
    """Returns False if the channel certainly did not get the message."""
    footer, view = "call.how" if message.announcement.called else "call.post", MISSING
    if message.announcement.called and not why_post_is_out_of_reach(responder.interaction):
        custom_id = report_id(post_id, message.announcement.id)
        button = ui.Button[Any](
            label=say("form.report"), custom_id=custom_id, style=ButtonStyle.primary
        )
        footer, view = "call.report", view_of([button])
    text = "\n".join([*message.lines, say(footer, link=link_to(responder.interaction, post_id))])
    try:
        sent = await responder.announce(text, view=view, pings=message.pings)
    except NETWORK_ERRORS as error:
        log.warning("Could not announce in the channel: %s", in_one_line(error))
        await report(responder, responder.say("call.failed"))
        return not isinstance(error, HTTPException | RateLimited)
    if sent.flags.ephemeral:
        await report(responder, responder.say("call.forced_private"))
    return not sent.flags.ephemeral
