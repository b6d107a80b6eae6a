"""Tracks the handlers that are running, so that a stop can let them finish."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from weakref import WeakKeyDictionary

from discord import Interaction

from bot.interactions.errors import show_failure
from bot.interactions.responder import Responder

# With a second to leave the gateway, a stop takes under 25 s. Heroku and Dokku allow 30.
FINISH_SECONDS, APOLOGISE_SECONDS = 21.5, 2


class InFlight:
    def __init__(self) -> None:
        self.by_task = WeakKeyDictionary[asyncio.Task[object], Responder]()
        self.shared: set[asyncio.Task[None]] = set()
        self.stopping = asyncio.Event()  # Work that would wait for minutes watches this.
        self.cut_off_at = 0.0

    def responder(self, interaction: Interaction) -> Responder:
        """Returns the present task's responder, and counts that task as running until it ends."""
        task = asyncio.current_task()
        assert task
        return self.by_task.setdefault(task, Responder(interaction))

    def start(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        """Runs work for several handlers. A stop cancels it, as it may hold their tokens' locks."""
        self.shared.add(task := asyncio.create_task(work))
        task.add_done_callback(self.shared.discard)
        return task

    def _at_work(self) -> dict[asyncio.Task[object], Responder]:
        return {task: responder for task, responder in self.by_task.items() if not task.done()}

    async def finish(self) -> None:
        """Lets work end, then cancels the rest and apologises to whoever has no answer."""
        self.cut_off_at = asyncio.get_running_loop().time() + FINISH_SECONDS
        self.stopping.set()
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self.cut_off_at):
                while tasks := [*self._at_work(), *self.shared]:
                    await asyncio.wait(tasks)
        self.stopping.clear()
        cut_short = self._at_work()
        for task in (tasks := [*cut_short, *self.shared]):
            task.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(APOLOGISE_SECONDS):
                # A handler may set its last word as it is cancelled.
                await asyncio.gather(*tasks, return_exceptions=True)
                unanswered = (it for it in cut_short.values() if not it.is_answered)
                await asyncio.gather(*map(_apologise, unanswered))


async def _apologise(responder: Responder) -> None:
    """Nobody is asked to try again at what has already been done."""
    await show_failure(responder, "" if responder.is_done else responder.say("apology.restarting"))
