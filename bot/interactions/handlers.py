"""The handlers at work, so that a stop can let them finish."""

import asyncio
from contextlib import suppress

from discord import Interaction

from bot.interactions.errors import report
from bot.interactions.responder import Responder

FINISH_SECONDS = 2.5
APOLOGISE_SECONDS = 1


class Handlers:
    def __init__(self) -> None:
        self.running: dict[asyncio.Task[object], Responder] = {}

    def responder(self, interaction: Interaction) -> Responder:
        """The one that belongs to the present task, which counts as at work until it ends."""
        task = asyncio.current_task()
        assert task
        if task not in self.running:
            self.running[task] = Responder(interaction)
            task.add_done_callback(self.running.pop)
        return self.running[task]

    async def finish(self) -> None:
        """Waits a moment, then cancels the rest and apologises to whoever has no answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while self.running:
                    await asyncio.wait(self.running)
        unanswered = [it for it in self.running.values() if not it.is_answered]
        for task in self.running:
            task.cancel()
        apologies = [report(it, it.say("apology.restarting")) for it in unanswered]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*apologies), APOLOGISE_SECONDS)
