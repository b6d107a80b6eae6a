"""The Discord client: no intents, no pings, and the cogs."""

import asyncio
import logging
from typing import Any

import discord
from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.cogs.bracket import BracketCog
from bot.cogs.draw import DrawCog
from bot.cogs.draw_message import DrawMessageCog
from bot.cogs.meet import MeetCog
from bot.cogs.path import PathCog
from bot.interactions.errors import handle_error
from bot.interactions.in_flight import InFlight
from bot.interactions.jobs import Queues
from bot.interactions.options import CatalogueTranslator
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.interactions.single_try import HTTP_TRACE
from bot.posts.channel import PERMISSIONS
from bot.posts.router import Router
from bot.service.gateway import Shards, accept_partial_channels
from bot.service.rate_limits import keep_to_rate_limits

SYNC_SECONDS = 60
log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree["BracketBot"]):
    async def interaction_check(self, interaction: Interaction["BracketBot"], /) -> bool:
        self.client.in_flight.responder(interaction)  # This makes a stop wait for the command.
        return True

    async def on_error(
        self, interaction: Interaction["BracketBot"], error: app_commands.AppCommandError, /
    ) -> None:
        await handle_error(self.client.in_flight.responder(interaction), error)


class BracketBot(commands.Bot):
    def __init__(self) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents.none(),
            max_messages=None,
            http_trace=HTTP_TRACE,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        keep_to_rate_limits(self)
        accept_partial_channels(self)
        self.in_flight, self.queues, self.shards = InFlight(), Queues.new(), Shards(self)
        self.syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CatalogueTranslator())
        await self.add_cog(MeetCog())
        await self.add_cog(PathCog())
        await self.add_cog(BracketCog(self.in_flight, self.queues.general))
        router = Router(self.queues, self.shards, self.in_flight)
        await self.add_cog(DrawCog(self.in_flight, router))
        await self.add_cog(DrawMessageCog(self.in_flight, router.previews, self.tree))

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """The tree has already taken a command, and a listener would cost it a second task."""
        if event_name != "interaction" or args[0].type is not InteractionType.application_command:
            super().dispatch(event_name, *args, **kwargs)

    async def on_connect(self) -> None:
        if self.syncing:  # Commands are synced once, however many shards and sessions follow.
            return
        self.syncing = asyncio.current_task()
        invite = discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)
        log.info("Connected as %s. Invite link: %s", self.user, invite)
        try:
            await asyncio.wait_for(self.tree.sync(), SYNC_SECONDS)
        except NETWORK_ERRORS as error:
            log.error("Command sync failed (%s); serving those Discord has.", in_one_line(error))

    async def close(self) -> None:
        if self.syncing:
            self.syncing.cancel()
        for queue in self.queues:
            queue.close()
        await super().close()
