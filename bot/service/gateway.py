"""The shards' sessions, built on discord.py's internals.

Its own reconnecting forgets a session after one failed resume, makes all shards share a failure,
and will identify every 5 s until Discord resets the token. So only its socket is used.
"""

import asyncio
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route

from bot.interactions.limits import SlidingWindow
from bot.interactions.sending import NETWORK_ERRORS, RESPONSE_SECONDS
from bot.posts.members import FEW_REQUESTS, MAX_IDS, MEMBERS_A_REQUEST, USERNAMES_A_MINUTE, Asker

CONNECT_SECONDS = 10
GREETING_SECONDS = 15
CLOSE_SECONDS = 1
RESUME_HOST_TRIES = 3  # After these, every other try goes to the main gateway instead.
MAX_RESUME_TRIES = 60  # These take over ten minutes, by when no session is still alive.
# These close codes mean an invalidated session, a bad sequence number and a time-out.
SESSION_OVER = (4003, 4007, 4009)
KEEP_SESSION, END_SESSION = 4000, 1000
MEMBER_SECONDS = 3
MAX_SEARCHED = 1000
# Discord closes a connection that sends over 120 events in a minute, heartbeats included.
MAX_REQUESTS, LIMIT_SECONDS = 112, 61
KEPT_FOR_FEW = 12  # Only a look-up of a few requests in all may use these last ones.
DM_CHANNEL = 1
log = logging.getLogger(__name__)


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


def accept_partial_channels(client: discord.Client) -> None:
    """Discord promises an interaction only part of its channel, and discord.py may want more."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_leniently(data: Any) -> None:
        # discord.py is told that every channel is a DM, which needs nothing but an id.
        channel_id = data.get("channel", {}).get("id") or data["channel_id"]
        # The real type decides which permissions the bot needs there.
        data["data"]["channel_type"] = data.get("channel", {}).get("type")
        parse(data | {"channel": {"id": channel_id, "type": DM_CHANNEL}})

    parsers["INTERACTION_CREATE"] = parse_leniently


class _Socket(DiscordWebSocket):
    """Hands itself to its session at once, so that it is closed even if the handshake fails."""

    session = ContextVar["Session"]("session")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.session.get().socket = self

    async def received_message(self, msg: Any, /) -> None:
        before = self.sequence
        try:
            await super().received_message(msg)
        except Exception:
            if self.sequence in (before, None):  # The stream is at fault, not one event.
                raise
            log.exception("Skipped an event that discord.py cannot parse")

    async def send(self, data: str, /) -> None:
        """discord.py would make every request wait behind the one that met the limit."""
        await self.socket.send_str(data)

    async def members(self, guild_id: int, **wanted: Any) -> list[Any]:
        nonce = secrets.token_hex(8)
        chunk = self.wait_for("GUILD_MEMBERS_CHUNK", lambda data: data.get("nonce") == nonce)
        await self.request_chunks(guild_id, limit=MEMBERS_A_REQUEST, nonce=nonce, **wanted)
        return list((await chunk)["members"])


@contextmanager
def _unreadable_frames_drop() -> Iterator[None]:
    try:
        yield
    except (*NETWORK_ERRORS, ReconnectWebSocket, discord.ConnectionClosed):
        raise
    except Exception as error:
        raise Dropped(f"an unreadable frame, {type(error).__name__}") from None


def _ceiling(asker: Asker, taken: int) -> int:
    """The more requests an asker has made in the last minute, the more they leave for others."""
    if asker.needs_few and taken < FEW_REQUESTS:
        return MAX_REQUESTS
    is_one_list_of_ids = taken < MAX_IDS // MEMBERS_A_REQUEST
    return MAX_REQUESTS - KEPT_FOR_FEW if is_one_list_of_ids else USERNAMES_A_MINUTE


class Session:
    """Outlives its sockets, for as long as Discord lets it be resumed."""

    def __init__(self, client: discord.Client, shard_id: int) -> None:
        self.client, self.shard_id = client, shard_id
        self.socket: _Socket | None = None
        self.identified: _Socket | None = None  # This socket got far enough to take requests.
        self.id: str | None = None
        self.resume_host = DiscordWebSocket.DEFAULT_GATEWAY
        self.resume_tries = 0
        self.member_requests = SlidingWindow(LIMIT_SECONDS)

    async def members(self, guild_id: int, asker: Asker, **wanted: Any) -> list[Any] | None:
        """Asks when it is the asker's turn. None is no answer."""
        await self.member_requests.take(asker, partial(_ceiling, asker))
        assert self.identified  # The interaction came through it.
        with suppress(*NETWORK_ERRORS, discord.ConnectionClosed):
            async with asyncio.timeout(MEMBER_SECONDS):
                return await self.identified.members(guild_id, **wanted)
        return None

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
            with _unreadable_frames_drop():
                async with asyncio.timeout(CONNECT_SECONDS):
                    # "initial" skips discord.py's own pause: identifies.py spaces them.
                    await _Socket.from_client(
                        self.client, shard_id=self.shard_id, initial=True, **resume
                    )
        except ReconnectWebSocket:
            raise Dropped("the gateway closed before it said hello") from None

    async def listen(self) -> None:
        """Hands events to the client until the connection ends, which always raises."""
        socket = self.identified = self.socket
        assert socket
        greeting = socket.wait_for("RESUMED" if self.id else "READY", lambda _: True)
        try:
            with _unreadable_frames_drop():
                async with asyncio.timeout(GREETING_SECONDS):
                    while not greeting.done():
                        await socket.poll_event()
                while True:
                    await socket.poll_event()
        except TimeoutError:
            socket.session_id = None
            raise Dropped("the session never began") from None
        except ReconnectWebSocket as ending:
            code = socket.socket.close_code
            resumable = ending.resume and code not in SESSION_OVER
            if not resumable:
                socket.session_id = None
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


class Shards:
    """The sessions of this process."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self.count = 1
        self.sessions: dict[int, Session] = {}

    def open(self, shard_ids: Sequence[int], count: int) -> list[Session]:
        self.count = self.client._connection.shard_count = count
        self.sessions = {shard_id: Session(self.client, shard_id) for shard_id in shard_ids}
        return list(self.sessions.values())

    async def members(self, guild_id: int, asker: Asker, ids: list[int]) -> list[Any] | None:
        """Users have names without the gateway too, so this does not wait long for its turn."""
        with suppress(TimeoutError):
            async with asyncio.timeout(MEMBER_SECONDS):
                return await self._session_of(guild_id).members(guild_id, asker, user_ids=ids)
        return None

    async def starting_with(self, guild_id: int, asker: Asker, prefix: str) -> list[Any] | None:
        """Returns some of the members whose username or nickname starts so."""
        return await self._session_of(guild_id).members(guild_id, asker, query=prefix)

    async def search(self, guild_id: int, prefix: str) -> list[Any]:
        """Returns ten times as many as `starting_with`, under a limit that is not published."""
        route = Route("GET", "/guilds/{guild_id}/members/search", guild_id=guild_id)
        search = self.client.http.request(route, params={"query": prefix, "limit": MAX_SEARCHED})
        return list(await asyncio.wait_for(search, RESPONSE_SECONDS))

    def _session_of(self, guild_id: int) -> Session:
        return self.sessions[(guild_id >> 22) % self.count]
