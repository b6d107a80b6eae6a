"""Keeps discord.py from repeating a request after a 5xx, or sleeping on a long rate limit.

A repeat could double a message, and would hide whether a refused edit had already landed.
"""

import asyncio
from collections.abc import Awaitable
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakSet

import discord
from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams

from bot.interactions.sending import EDIT_SECONDS

OLD_POST_LIMIT = 30046
LONGEST_WAIT = 5  # discord.py may sleep on a rate limit of this many seconds, and no longer.
Answer = TypeVar("Answer")
_is_single_try = ContextVar("is_single_try", default=False)


class EditLimited(discord.RateLimited):
    def __init__(self, retry_after: float, code: int) -> None:
        super().__init__(retry_after)
        self.code = code


class _Trace(TraceConfig):
    """Sees each response before discord.py does.

    Tracing adds a tenth to the cost of a /meet, so this leaves a session between single tries.
    """

    def __init__(self) -> None:
        super().__init__()
        self.tries_under_way, self.left = 0, WeakSet[ClientSession]()
        self.on_request_end.append(self._see)

    def come_back(self) -> None:
        while self.left:
            self.left.pop().trace_configs.append(self)

    async def _see(self, session: ClientSession, _: object, request: TraceRequestEndParams) -> None:
        response = request.response
        if not self.tries_under_way and self in session.trace_configs:
            session.trace_configs.remove(self)
            self.left.add(session)
        if _is_single_try.get() and response.status >= 500:
            response.raise_for_status()
        if _is_single_try.get() and response.status == 429 and "json" in response.content_type:
            limit = await response.json()
            # Waiting out the limit on an old post lets the next edit take more submissions along.
            seconds, code = limit.get("retry_after", 0), limit.get("code", 0)
            if seconds > LONGEST_WAIT or code == OLD_POST_LIMIT:
                raise EditLimited(seconds, code)


HTTP_TRACE = _Trace()


async def try_once(request: Awaitable[Answer]) -> Answer:
    token = _is_single_try.set(True)
    HTTP_TRACE.tries_under_way += 1
    HTTP_TRACE.come_back()
    try:
        return await asyncio.wait_for(request, EDIT_SECONDS)
    finally:
        HTTP_TRACE.tries_under_way -= 1
        _is_single_try.reset(token)
