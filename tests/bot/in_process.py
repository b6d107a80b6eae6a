"""The real bot, in the tests' own process."""

import asyncio
from contextlib import asynccontextmanager

from bot.service.connection import stay_connected
from bot.service.settings import Settings
from tests.standin.gateway import TOKEN


@asynccontextmanager
async def running_bot(standin, **settings):
    standin.requests.clear()
    standin.windows.clear()
    task = asyncio.create_task(stay_connected(Settings(**{"token": TOKEN} | settings)))
    try:
        yield task
    finally:
        standin.windows.clear()  # or the last look at a post would wait for its turn
        task.cancel()
        await asyncio.wait([task])
    if not task.cancelled():
        task.result()
