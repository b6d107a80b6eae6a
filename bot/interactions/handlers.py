"""The handlers at work, so that a stop can let them finish."""

import asyncio
from contextlib import suppress

from discord import Interaction

from bot.interactions.errors import report
from bot.interactions.sending import is_answered, wording

FINISH_SECONDS = 2.5
APOLOGISE_SECONDS = 1


class Handlers:
    def __init__(self) -> None:
        self.running: dict[asyncio.Task[object], Interaction] = {}

    def track(self, interaction: Interaction) -> None:
        """Called from the task that handles the interaction."""
        if task := asyncio.current_task():
            self.running[task] = interaction
            task.add_done_callback(self.running.pop)

    async def finish(self) -> None:
        """Waits a moment, then cancels the rest and apologises to whoever has no answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while self.running:
                    await asyncio.wait(self.running)
        unanswered = [it for it in self.running.values() if not is_answered(it)]
        for task in self.running:
            task.cancel()
        apologies = [report(it, wording(it)("apology.restarting")) for it in unanswered]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*apologies), APOLOGISE_SECONDS)
