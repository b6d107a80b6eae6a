"""This module tracks the handlers that are running, so that a stop can let them finish."""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

from discord import Interaction

from bot.interactions.errors import report
from bot.interactions.responder import Responder

FINISH_SECONDS = 2.5
APOLOGISE_SECONDS = 1


class InFlight:
    def __init__(self) -> None:
        self.by_task = WeakKeyDictionary[asyncio.Task[object], Responder]()
        self.stopping = asyncio.Event()  # Work that would wait for minutes watches this.

    def responder(self, interaction: Interaction) -> Responder:
        """Returns the present task's responder, and counts that task as running until it ends."""
        task = asyncio.current_task()
        assert task
        return self.by_task.setdefault(task, Responder(interaction))

    def _at_work(self) -> dict[asyncio.Task[object], Responder]:
        return {task: responder for task, responder in self.by_task.items() if not task.done()}

    async def finish(self) -> None:
        """Waits a moment, then cancels the rest and apologises to whoever has no answer."""
        self.stopping.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_SECONDS):
                while tasks := self._at_work():
                    await asyncio.wait(tasks)
        self.stopping.clear()
        cut_short = self._at_work()
        for task in cut_short:
            task.cancel()
        unanswered = (it for it in cut_short.values() if not it.is_answered)
        apologies = [report(it, it.say("apology.restarting")) for it in unanswered]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*apologies), APOLOGISE_SECONDS)
