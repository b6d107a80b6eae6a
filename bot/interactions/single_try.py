"""Keeps discord.py from repeating a request that failed, or sleeping on a long rate limit.

A repeat could double a message, and would hide whether a refused edit had already landed.
"""

from collections.abc import Awaitable
from contextvars import ContextVar
from typing import TypeVar
from weakref import WeakSet

import discord
from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams, TraceRequestExceptionParams

OLD_POST_LIMIT = 30046
LONGEST_WAIT = 5  # discord.py may sleep on a rate limit of this many seconds, and no longer.
CONNECTION_RESET = (54, 10054)  # discord.py repeats a request at these errors of macOS and Windows.
Answer = TypeVar("Answer")
_is_single_try = ContextVar("is_single_try", default=False)


class EditLimited(discord.RateLimited):
    def __init__(self, retry_after: float, code: int) -> None:
        super().__init__(retry_after)
        self.code = code


async def _hide_reset(_: ClientSession, __: object, request: TraceRequestExceptionParams) -> None:
    if _is_single_try.get() and getattr(request.exception, "errno", None) in CONNECTION_RESET:
        raise ConnectionResetError  # With no number, it is not repeated.


class _Trace(TraceConfig):
    """Sees each response before discord.py does.

    Tracing adds a tenth to the cost of a /meet, so this leaves a session between single tries.
    """

    def __init__(self) -> None:
        super().__init__()
        self.tries_under_way, self.left = 0, WeakSet[ClientSession]()
        self.on_request_end.append(self._see)
        self.on_request_exception.append(_hide_reset)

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
        return await request
    finally:
        HTTP_TRACE.tries_under_way -= 1
        _is_single_try.reset(token)
