"""The Discord client: no intents, no pings, the cogs, and replies finished before it closes."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.draws import Draws
from bot.cogs.numbered import Numbered
from bot.cogs.options import CatalogueTranslator
from bot.responding import NETWORK_ERRORS, handle_error, in_one_line
from bot.settings import Settings
from bot.workshop import Workshop

FINISH_SECONDS = 2.5
APOLOGISE_SECONDS = 1
_HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_interaction")  # discord.py's names
log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await handle_error(interaction, error)


class BracketBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, synced: asyncio.Event) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.shard_count = settings.shard_count  # type: ignore[assignment]  # None is automatic
        self.shard_ids = list(settings.shard_ids) or None
        self.synced = synced  # outlives this client, so that reconnecting does not sync again
        self.syncing: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.tree.set_translator(CatalogueTranslator())
        workshop = Workshop()
        await self.add_cog(Numbered(workshop))
        await self.add_cog(Draws(workshop))

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # Only buttons and forms have a listener; waking it for every command would cost a task.
        if event_name != "interaction" or args[0].custom_id:
            super().dispatch(event_name, *args, **kwargs)

    async def on_connect(self) -> None:
        if self.syncing is None and not self.synced.is_set():
            self.syncing = asyncio.current_task()
            invite = discord.utils.oauth_url(self.application_id or 0)
            log.info("Connected as %s. Invite link: %s", self.user, invite)
            try:
                await self.tree.sync()
            except NETWORK_ERRORS as error:
                log.error(
                    "Command sync failed (%s); serving those Discord has.", in_one_line(error)
                )
            self.synced.set()

    async def close(self) -> None:
        if self.syncing:
            self.syncing.cancel()
        await _finish_handlers(FINISH_SECONDS)
        for task in _handlers():
            task.cancel()
        await _finish_handlers(APOLOGISE_SECONDS)
        await super().close()


def _handlers() -> list[asyncio.Task[object]]:
    return [task for task in asyncio.all_tasks() if task.get_name() in _HANDLER_TASKS]


async def _finish_handlers(seconds: float) -> None:
    deadline = asyncio.get_running_loop().time() + seconds
    while (tasks := _handlers()) and (left := deadline - asyncio.get_running_loop().time()) > 0:
        await asyncio.wait(tasks, timeout=left)
