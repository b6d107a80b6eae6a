"""Discord's rate limits on the bot's own requests. This too uses discord.py's internals.

A long wait must raise rather than sleep past our deadlines. But with that option discord.py refuses
while requests are still left, and without it, it holds the last one's answer back until the reset.
"""

import asyncio
from types import TracebackType
from typing import Any, Self

import discord
from aiohttp import ClientResponse
from discord.http import HTTPClient, Ratelimit, json_or_text

from bot.interactions.single_try import LONGEST_WAIT


class _Bucket(Ratelimit):
    """Sends one request at a time, so that Discord's last answer says how many are left."""

    def __init__(self, http: HTTPClient) -> None:
        super().__init__(None)
        self.http, self.turn = http, asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._last_request = self._loop.time()
        await self.turn.acquire()
        try:
            wait = 0 if self.remaining else (self.expires or 0) - self._loop.time()
            if wait > LONGEST_WAIT:
                raise discord.RateLimited(wait)
            await asyncio.sleep(wait)
        except BaseException:
            self.turn.release()
            raise
        return self

    async def __aexit__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType
    ) -> None:
        self.turn.release()
        if kind is asyncio.CancelledError:  # A global limit would otherwise stay for ever.
            self.http._global_over.set()


async def _body_of(response: ClientResponse) -> dict[str, Any] | str:
    """Discord's ban on an address is a 429 with no wait in it, on which discord.py would crash."""
    body = await json_or_text(response)
    if response.status == 429 and not (isinstance(body, dict) and "retry_after" in body):
        raise discord.HTTPException(response, body)
    return body


def keep_to_rate_limits(client: discord.Client) -> None:
    for module in (discord.http, discord.webhook.async_):
        module.json_or_text = _body_of  # type: ignore[attr-defined]
    http = client.http

    def bucket(key: str) -> Ratelimit:
        if key not in http._buckets:
            http._try_clear_expired_ratelimits()
            http._buckets[key] = _Bucket(http)
        return http._buckets[key]

    http.max_ratelimit_timeout = LONGEST_WAIT  # discord.py's public option stops at 30 s.
    http.get_ratelimit = bucket  # type: ignore[method-assign]
