"""These limits keep large inputs, and any one user, from taking all of the process."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count

from core import Refusal

WAIT_SECONDS = 10 * 60  # A deferred interaction lasts 15 minutes.
Admit = Callable[[int], Awaitable[None]]


class LargeInputLimit:
    def __init__(self, at_once: int) -> None:
        self.free, self.has_changed = at_once, asyncio.Event()
        # Each is a size, and a number in order of arrival.
        self.waiting: list[tuple[int, int]] = []
        self.arrivals = count()

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Admit]:
        """Yields `admit`, which makes an input of a size wait for one of the few places in memory.

        The smallest goes first, and holds its place until the block ends. Size 0 needs no place.
        """
        is_admitted = False

        async def admit(size: int) -> None:
            nonlocal is_admitted
            if size and not is_admitted:
                await self._take_a_place(size)
                is_admitted = True

        try:
            yield admit
        finally:
            if is_admitted:
                self.free += 1
                self.has_changed.set()

    async def _take_a_place(self, size: int) -> None:
        self.waiting.append(ticket := (size, next(self.arrivals)))
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not (self.free and ticket == min(self.waiting)):
                    self.has_changed.clear()
                    await self.has_changed.wait()
            self.free -= 1
        except TimeoutError:
            raise Refusal("busy") from None
        finally:
            self.waiting.remove(ticket)
            self.has_changed.set()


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
    """Limits how many events happen in any span of that many seconds."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        # Each event is the time at which it stops counting, and whose it was.
        self.events = deque[tuple[float, Hashable]]()

    async def take(self, taker: Hashable, ceiling: Callable[[int], int]) -> None:
        """Waits for room. `ceiling` gives the limit on all events, from the taker's own count."""
        now = asyncio.get_running_loop().time
        while True:
            while self.events and self.events[0][0] <= now():
                self.events.popleft()
            if len(self.events) < ceiling(sum(who == taker for _, who in self.events)):
                break
            await asyncio.sleep(self.events[0][0] - now())
        self.events.append((now() + self.seconds, taker))
