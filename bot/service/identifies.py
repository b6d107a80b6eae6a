"""Spaces identifies (new sessions), as Discord resets the token at 1,000 a day."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.service.gateway import gateway_info

SPARE = 100
SPACING_SECONDS = 5.5  # Discord invalidates a second identify within 5 s.
ASK_SECONDS = 5
# These pauses are for all shards together, in whichever process.
LONGEST_PAUSE = 300  # Sessions that never last then cost 288 identifies a day.
STEADY_PAUSE = 216  # Sessions that only just look healthy then cost 400 a day.
SAVED_SECONDS = 6 * 3600  # Quiet times save up at most 100 more.
log = logging.getLogger(__name__)


def now() -> float:
    return asyncio.get_running_loop().time()


class IdentifyBackoff:
    """Each identify doubles one shard's pause before the next, until a session lasts."""

    def __init__(self, shard_count: int) -> None:
        self.shard_count = shard_count
        self.pause = 0.0
        self.last_spent = self.earned_at = -math.inf

    def spend(self) -> None:
        self.last_spent = now()
        self.pause = min(max(2 * self.pause, SPACING_SECONDS), LONGEST_PAUSE * self.shard_count)
        self.earned_at = max(self.earned_at, now() - SAVED_SECONDS)
        self.earned_at += STEADY_PAUSE * self.shard_count

    def seconds_to_wait(self) -> float:
        return max(self.last_spent + self.pause, self.earned_at) - now()


class IdentifyQuota:
    """This follows Discord's own count of identifies, which also covers earlier restarts."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.shard_count: int | None = None
        self.left = math.inf
        self.reset_at = self.last_spent = -math.inf
        self.lock = asyncio.Lock()

    async def ask(self) -> None:
        """Asks Discord for its count. This is done seldom, because the route's limit is tight."""
        try:
            info = await asyncio.wait_for(gateway_info(self.client), ASK_SECONDS)
        except NETWORK_ERRORS as error:
            cause = in_one_line(error)
            log.warning("No answer from /gateway/bot (%s); connecting without it.", cause)
            self.left = math.inf
            return
        self.shard_count, self.left = info.shard_count, info.identifies_left
        self.reset_at = now() + info.reset_seconds

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits until an identify may be sent. One is counted unless the block fails."""
        async with self.lock:
            while self.left <= SPARE:
                seconds = max(self.reset_at - now(), SPACING_SECONDS)
                log.warning("Today's identifies are nearly used up. Waiting %d s.", seconds)
                await asyncio.sleep(seconds)
                await self.ask()
            await asyncio.sleep(max(self.last_spent + SPACING_SECONDS - now(), 0))
            yield
            self.left -= 1
            self.last_spent = now()
