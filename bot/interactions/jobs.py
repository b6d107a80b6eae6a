"""Slow work: done off the event loop one job at a time, with a fair share for each user."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, ParamSpec, TypeVar

from bot.interactions.limits import PerUserLimit
from core import Refusal

MAX_JOBS = 32
MAX_USER_JOBS = 2
WORK_SECONDS = 5
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class JobQueue:
    def __init__(self, most: float = math.inf) -> None:
        self.most = most
        self.waiting = 0  # This counts the jobs that are queued or running.
        self.turn = PerUserLimit(MAX_USER_JOBS).turn
        # More threads would hold more canvases, and take more turns from the event loop.
        self.thread = ThreadPoolExecutor(max_workers=1)
        self.deadline = 0.0

    async def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        def timed() -> Result:
            self.deadline = time.monotonic() + WORK_SECONDS
            return work(*args, **kwargs)

        if self.waiting >= self.most:
            raise Refusal("busy")
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self.thread.submit(timed))
        finally:
            self.waiting -= 1

    def check_lot_time(self) -> None:
        """A long lot calls this as it goes, because a thread cannot be interrupted."""
        if time.monotonic() > self.deadline:
            raise Refusal("too_slow", seconds=WORK_SECONDS)

    def check_form_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise Refusal("too_many_at_once")

    def close(self) -> None:
        self.deadline = 0.0
        self.thread.shutdown(wait=False, cancel_futures=True)


class Queues(NamedTuple):
    """An event under way is never behind other work, nor a small event behind a large one."""

    general: JobQueue  # It makes pictures, reads sheets and draws lots.
    small_draws: JobQueue  # These two load records and change them.
    large_draws: JobQueue

    @classmethod
    def new(cls) -> "Queues":
        return cls(JobQueue(MAX_JOBS), JobQueue(), JobQueue())
