"""These limits keep large inputs, and any one user, from taking all of the process."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from core import Refusal

WAIT_SECONDS = 10 * 60  # A deferred interaction lasts 15 minutes.
Admit = Callable[[bool], Awaitable[None]]


class LargeInputLimit:
    def __init__(self, at_once: int) -> None:
        self.free = asyncio.Semaphore(at_once)

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Admit]:
        """Yields `admit`, which makes a large input wait for one of the few places in memory.

        The place is held until the block ends. A small input passes at once.
        """
        is_admitted = False

        async def admit(is_large: bool) -> None:
            nonlocal is_admitted
            if is_large and not is_admitted:
                try:
                    is_admitted = await asyncio.wait_for(self.free.acquire(), WAIT_SECONDS)
                except TimeoutError:
                    raise Refusal("busy") from None

        try:
            yield admit
        finally:
            if is_admitted:
                self.free.release()


class MemoryBudget:
    """No holder may take more than half of what is free, so a smaller one always finds room."""

    def __init__(self, size: int) -> None:
        self.free, self.was_freed = size, asyncio.Event()

    @asynccontextmanager
    async def hold(self, size: int) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while 2 * size > self.free:
                    self.was_freed.clear()
                    await self.was_freed.wait()
        except TimeoutError:
            raise Refusal("busy") from None
        self.free -= size
        try:
            yield
        finally:
            self.free += size
            self.was_freed.set()


class PerUserLimit:
    def __init__(self, most: int) -> None:
        self.most, self.by_user = most, Counter[int]()

    @contextmanager
    def turn(self, user: int) -> Iterator[None]:
        """Counts a job against its user, while its input is fetched and its work is run."""
        if self.by_user[user] >= self.most:
            raise Refusal("too_many_jobs", limit=self.most)
        self.by_user[user] += 1
        try:
            yield
        finally:
            self.by_user -= Counter([user])


class SlidingWindow:
    """Counts recent events. Each taker brings a ceiling, so a low one leaves room for others."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.times = seconds, deque[float]()

    async def take(self, ceiling: int) -> None:
        now = asyncio.get_running_loop().time
        while len(self.times) >= ceiling:
            if (wait := self.times[0] + self.seconds - now()) > 0:
                await asyncio.sleep(wait)
            else:
                self.times.popleft()
        self.times.append(now())
