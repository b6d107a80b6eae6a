"""Lets only a few large inputs into memory at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from core import Refusal

WAIT_SECONDS = 10 * 60  # of the 15 minutes that a deferred interaction lasts
Admit = Callable[[bool], Awaitable[None]]


class Admission:
    def __init__(self, places: int) -> None:
        self.places = asyncio.Semaphore(places)

    @asynccontextmanager
    async def visit(self) -> AsyncIterator[Admit]:
        """Gives `admit(is_large)`. The first time that is true, it waits for a place to keep."""
        has_place = False

        async def admit(is_large: bool) -> None:
            nonlocal has_place
            if is_large and not has_place:
                try:
                    has_place = await asyncio.wait_for(self.places.acquire(), WAIT_SECONDS)
                except TimeoutError:
                    raise Refusal("busy") from None

        try:
            yield admit
        finally:
            if has_place:
                self.places.release()
