"""One shard's session. Every use of discord.py's internals is in this file.

Its own reconnecting forgets a session after one failed resume, makes all shards share a failure,
and will identify every 5 s until Discord resets the token. So only its socket is used.
"""

import asyncio
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route

CONNECT_SECONDS = 10
CLOSE_SECONDS = 1
RESUME_HOST_TRIES = 3  # after these, every other try goes to the main gateway instead
MAX_RESUME_TRIES = 60  # ten minutes or more: no session is still alive by then
SESSION_OVER = (4007, 4009)  # close codes: a bad sequence number, and a session timed out
KEEP_SESSION, END_SESSION = 4000, 1000


class Dropped(Exception):
    """The connection ended in a way that another may mend."""


@dataclass(frozen=True)
class GatewayInfo:
    shard_count: int
    identifies_left: int
    reset_seconds: float


async def gateway_info(client: discord.Client) -> GatewayInfo:
    info = await client.http.request(Route("GET", "/gateway/bot"))
    limit = info["session_start_limit"]
    return GatewayInfo(info["shards"], limit["remaining"], limit["reset_after"] / 1000)


def raise_long_rate_limits(client: discord.Client) -> None:
    """Rather than sleep through them, past our deadlines. The public option stops at 30 s."""
    client.http.max_ratelimit_timeout = 5


class _Socket(DiscordWebSocket):
    """Hands itself to its session at once, so that it is closed even if the handshake fails."""

    session = ContextVar["Session"]("session")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.session.get().socket = self


class Session:
    """Outlives its sockets, for as long as Discord lets it be resumed."""

    def __init__(self, client: discord.Client, shard_id: int, shard_count: int) -> None:
        self.client, self.shard_id = client, shard_id
        client._connection.shard_count = shard_count
        self.socket: _Socket | None = None
        self.id: str | None = None
        self.resume_host = DiscordWebSocket.DEFAULT_GATEWAY
        self.resume_tries = 0

    async def connect(self) -> None:
        """Resumes if there is an id, and otherwise identifies."""
        resume: dict[str, Any] = {}
        if self.id and self.socket:
            self.resume_tries += 1
            detour = self.resume_tries > RESUME_HOST_TRIES and self.resume_tries % 2 == 0
            resume = {"resume": True, "session": self.id, "sequence": self.socket.sequence}
            resume["gateway"] = None if detour else self.resume_host
        _Socket.session.set(self)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                # "initial" skips discord.py's own pause: identifies.py spaces them.
                await _Socket.from_client(
                    self.client, shard_id=self.shard_id, initial=True, **resume
                )
        except ReconnectWebSocket:
            raise Dropped("the gateway closed before it said hello") from None

    async def listen(self) -> None:
        """Hands events to the client until the connection ends, which always raises."""
        assert self.socket
        try:
            while True:
                await self.socket.poll_event()
        except ReconnectWebSocket as ending:
            code = self.socket.socket.close_code
            resumable = ending.resume and code not in SESSION_OVER
            if not resumable:
                self.socket.session_id = None
            raise Dropped(f"closed with {code}" if resumable else "the session ended") from None

    async def close(self, for_good: bool = False) -> None:
        if not self.socket:
            return
        if self.socket.session_id != self.id:
            self.id, self.resume_host = self.socket.session_id, self.socket.gateway
            self.resume_tries = 0
        if self.resume_tries >= MAX_RESUME_TRIES:
            self.id = self.socket.session_id = None
        with suppress(OSError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self.socket.close(END_SESSION if for_good else KEEP_SESSION)
