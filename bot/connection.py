"""Staying connected: every failure leads to one back-off, and identifies are rationed.

Discord resets the token at 1,000 identifies a day, and discord.py alone will retry every 5 s.
"""

import asyncio
import logging
import sys
import time
from collections import defaultdict

import discord
from discord.app_commands import Cooldown
from discord.gateway import ReconnectWebSocket
from yarl import URL

from bot.client import BracketBot
from bot.exits import Exit
from bot.responding import NETWORK_ERRORS, in_one_line
from bot.settings import TOKEN_HELP, Settings

MAX_DELAY = 300  # seconds; a lasting fault costs a shard at most 288 identifies a day
HEALTHY_AFTER = 3600  # seconds connected, after which the back-off starts over
SPARE_IDENTIFIES = 100
BAD_TOKEN = 4004
FATAL_CLOSES = {
    4010: "invalid shard; check SHARD_COUNT and SHARD_IDS",
    4011: "sharding required; raise or unset SHARD_COUNT",
    4012: "invalid API version; update discord.py",
    4013: "invalid intents",
    4014: "disallowed intents",
}
log = logging.getLogger(__name__)


class Unsettled(Exception):
    """The gateway should be left alone for a while."""


class RationedBot(BracketBot):
    """Gives up, for stay_connected to back off, wherever discord.py would keep hammering."""

    def __init__(self, settings: Settings, synced: asyncio.Event) -> None:
        super().__init__(settings, synced)
        self.identifies = defaultdict[int | None, Cooldown](lambda: Cooldown(1, MAX_DELAY))
        self.drops = defaultdict[int, Cooldown](lambda: Cooldown(10, 60))

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if error := sys.exception():  # discord.py retries by calling this from its except block
            raise error
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self.identifies[shard_id].update_rate_limit():
            raise Unsettled("the session did not last")
        # Discord's own count also covers other shards, other processes and earlier restarts.
        if (await self.fetch_session_start_limits()).remaining <= SPARE_IDENTIFIES:
            raise Unsettled("today's identifies are nearly used up")
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if self.drops[shard_id].update_rate_limit():  # discord.py resumes with no pause
            await self.close()


async def stay_connected(settings: Settings) -> Exit:
    """Serves until cancelled, or until Discord refuses in a way that no retry can mend."""
    synced = asyncio.Event()
    delay = 1
    while True:
        started = time.monotonic()
        try:
            await _serve(RationedBot(settings, synced), settings.token)
            cause = "the gateway connection was lost"
        except discord.LoginFailure:
            return _give_up(BAD_TOKEN)
        except discord.PrivilegedIntentsRequired:
            return _give_up(4014)
        except discord.ConnectionClosed as error:
            return _give_up(error.code)
        except (*NETWORK_ERRORS, discord.GatewayNotFound, ReconnectWebSocket, Unsettled) as error:
            cause = in_one_line(error)
        if time.monotonic() - started > HEALTHY_AFTER:
            delay = 1
        log.warning("Not connected to Discord (%s). Trying again in %d s.", cause, delay)
        await asyncio.sleep(delay)
        delay = min(delay * 2, MAX_DELAY)


async def _serve(bot: RationedBot, token: str) -> None:
    async with bot:
        # reconnect=False still resumes a dropped socket; it only hands failures back to us.
        # A task of its own, because discord.py swallows a cancellation in mid-resume.
        running = asyncio.create_task(bot.start(token, reconnect=False))
        try:
            await asyncio.wait([running])
        finally:
            running.cancel()
        running.result()


def _give_up(close_code: int) -> Exit:
    if close_code == BAD_TOKEN:
        log.critical("Discord rejected the token. %s", TOKEN_HELP)
        return Exit.CONFIGURATION
    log.critical("Discord closed the gateway with %d: %s.", close_code, FATAL_CLOSES[close_code])
    return Exit.FAILURE
