"""This module tells the channel about a new post or an edit."""

import logging
from typing import NamedTuple

from discord import Interaction

from bot.interactions.errors import report
from bot.interactions.responder import Responder
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.posts.post import wording_of
from bot.text.calls import Reports, call_messages, final_message
from core.draw import Draw
from core.draw.calls import Calls

log = logging.getLogger(__name__)


class Announcement(NamedTuple):
    """This is what the channel should hear about one edit."""

    draw: Draw
    reports: Reports
    calls: Calls
    has_ended: bool


def link_to(interaction: Interaction, post_id: int) -> str:
    server = interaction.guild_id or "@me"
    return f"https://discord.com/channels/{server}/{interaction.channel_id}/{post_id}"


async def announce(responder: Responder, announcement: Announcement, post_id: int) -> None:
    """Tells the channel in the post's language, and pings only those who are called."""
    draw, link = announcement.draw, link_to(responder.interaction, post_id)
    say = wording_of(draw)
    texts = call_messages(say, draw, announcement.reports, announcement.calls, link)
    texts += [final_message(say, draw, link)] if announcement.has_ended else []
    called = [member for members in announcement.calls.values() for member in members]
    try:
        for text in texts:
            await responder.announce(text, pings=[it for it in called if f"<@{it}>" in text])
    except NETWORK_ERRORS as error:
        log.warning("Could not announce in the channel: %s", in_one_line(error))
        await report(responder, responder.say("call.failed"))
