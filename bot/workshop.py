"""Slow work: deferred, done off the event loop one job at a time, with a bound on the queue."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

import discord

from bot.responding import tell_privately, wording
from core import Refusal

MAX_JOBS = 32
Result = TypeVar("Result")


class Workshop:
    def __init__(self) -> None:
        self.jobs = 0
        # A second thread would hold a second canvas, and take more turns from the event loop.
        self.thread = ThreadPoolExecutor(max_workers=1)

    @asynccontextmanager
    async def job(self, interaction: discord.Interaction, private: bool) -> AsyncIterator[None]:
        """Takes a place in the queue and shows "thinking…", or refuses."""
        if self.jobs >= MAX_JOBS:
            raise Refusal("busy")
        self.jobs += 1
        try:
            interaction.extras["private"] = private
            await interaction.response.defer(ephemeral=private, thinking=True)
            yield
        except asyncio.CancelledError:  # the bot is closing and cannot wait any longer
            await tell_privately(interaction, wording(interaction)("apology.restarting"))
            raise
        finally:
            self.jobs -= 1

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self.thread.submit(work))
