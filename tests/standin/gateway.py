"""The gateway: identify, resume, heartbeat, member requests and events, per shard."""

import asyncio
import json
import sys
import zlib
from contextlib import suppress
from itertools import count

from aiohttp import web

from tests.standin import payloads
from tests.standin.limits import GATEWAY_COMMANDS

if sys.version_info >= (3, 14):
    from compression import zstd
else:  # discord.py ignores this package, so it still asks for zlib, as it does on such a host.
    from backports import zstd

TOKEN = "stand.in.token-0123456789"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, REQUEST_MEMBERS = 0, 1, 2, 6, 7, 8
INVALID_SESSION, HELLO, ACK = 9, 10, 11
DECODE_ERROR, RATE_LIMITED = 4002, 4008
ENDS_THE_SESSION = (1000, 1001)


class Socket(web.WebSocketResponse):
    """All frames are one compressed stream, of the kind that the client asked for."""

    def __init__(self, request):
        super().__init__()
        self.stream_kind = request.query["compress"]
        self.pack = {"zlib-stream": zlib_stream, "zstd-stream": zstd_stream}[self.stream_kind]()
        self.session, self.answers, self.command_times = None, [], []

    def takes_a_command(self):
        """Discord does not say where its minute starts, so no minute at all may have too many."""
        (most, seconds), now = GATEWAY_COMMANDS, asyncio.get_running_loop().time()
        self.command_times = [*(it for it in self.command_times if it > now - seconds), now]
        return len(self.command_times) <= most

    async def send(self, event):
        await self.send_bytes(self.pack(json.dumps(event).encode()))


def zlib_stream():
    stream = zlib.compressobj(1)
    return lambda data: stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)


def zstd_stream():
    stream = zstd.ZstdCompressor(1)
    return lambda data: stream.compress(data, stream.FLUSH_BLOCK)


class Gateway:
    def __init__(self, servers, member_of, members_starting):
        self.servers, self.member_of, self.members_starting = servers, member_of, members_starting
        self.latency = 0  # of an answer about members
        self.shard_count = 1
        self.is_member = True  # If not, the app is installed to its servers without its bot.
        self.sockets = {}  # by shard
        self.overlapping = []  # These sockets are still open, though a newer one has the shard.
        self.sessions = {}  # session id -> shard
        self.identifies, self.resumes, self.close_codes, self.member_requests = [], [], [], []
        self.close_with = None  # a close code to answer every identify and resume with
        self.invalid_shards = ()  # whose every new session is called invalid
        self.ignored_ops = []  # each is met with silence, once
        self.sequence = count(1)

    async def handle(self, request):
        socket = Socket(request)
        await socket.prepare(request)
        await socket.send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        pulse = asyncio.create_task(self._pulse(socket))
        try:
            await self._listen(socket, str(request.url.with_path("/resume")))
        finally:
            for task in (pulse, *socket.answers):
                task.cancel()
            self.close_codes.append(socket.close_code)
            self.overlapping = [it for it in self.overlapping if it is not socket]
            if socket.close_code in ENDS_THE_SESSION:
                self.sessions.pop(socket.session, None)
            self.sockets = {shard: it for shard, it in self.sockets.items() if it is not socket}
        return socket

    async def _pulse(self, socket):
        """discord.py's heartbeats keep real time, so they fall silent when a test's clock leaps."""
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(50)
                await socket.send({"op": DISPATCH, "t": "PULSE", "d": {}})

    async def drop(self, shard=0, code=4000):
        socket = self.sockets.pop(shard)
        socket.session = None  # only the bot's own close ends a session
        await socket.close(code=code)

    async def ask_to_reconnect(self, shard=0):
        await self.sockets.pop(shard).send({"op": RECONNECT, "d": None})

    async def _listen(self, socket, resume_url):
        async for frame in socket:
            event = frame.json()
            op, data = event["op"], event["d"]
            if not socket.takes_a_command():
                await socket.close(code=RATE_LIMITED)
            elif op in self.ignored_ops:
                self.ignored_ops.remove(op)
            elif op == HEARTBEAT:
                await socket.send({"op": ACK})
            elif op == REQUEST_MEMBERS:
                await self._send_members(socket, data)
            else:
                await self._greet(socket, op, data, resume_url)

    async def _greet(self, socket, op, data, resume_url):
        (self.identifies if op == IDENTIFY else self.resumes).append(data)
        if self.close_with or data["token"] != TOKEN:
            await socket.close(code=self.close_with or 4004)
        elif op == IDENTIFY and data.get("shard", [0])[0] not in self.invalid_shards:
            await self._identify(socket, data, resume_url)
        elif data.get("session_id") in self.sessions:
            socket.session = data["session_id"]
            self.sockets[self.sessions[socket.session]] = socket
            await self.dispatch(socket, "RESUMED", {})
        else:
            await socket.send({"op": INVALID_SESSION, "d": False})

    async def _identify(self, socket, data, url):
        shard, self.shard_count = data.get("shard", (0, 1))
        socket.session = f"session-{len(self.identifies)}"
        self.sessions[socket.session] = shard
        servers = range(shard, self.servers, self.shard_count)
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(payloads.guild_id(i)), "unavailable": True} for i in servers],
            "session_id": socket.session,
            "resume_gateway_url": url,
            "shard": [shard, self.shard_count],
        }
        await self.dispatch(socket, "READY", ready)
        for index in servers if data["intents"] & 1 else ():
            await self.dispatch(socket, "GUILD_CREATE", payloads.guild(index))
        self.overlapping += [self.sockets[shard]] if shard in self.sockets else []
        self.sockets[shard] = socket

    async def _send_members(self, socket, data):
        """Only on the server's own shard, and only if the bot is in that server."""
        self.member_requests.append(data)
        ids = [int(it) for it in data.get("user_ids", ())]
        is_for_some = (ids or data["query"]) and 1 <= data["limit"] <= 100  # All takes an intent.
        if (
            not is_for_some
            or len(ids) > 100
            or max(ids, default=0) >= 2**63
            or len(data["nonce"]) > 32
        ):
            await socket.close(code=DECODE_ERROR)
            return
        shard = self.sessions[socket.session]
        servers = map(payloads.guild_id, range(shard, self.servers, self.shard_count))
        if self.is_member and int(data["guild_id"]) in servers:
            chunk = {"guild_id": str(data["guild_id"]), "chunk_index": 0, "chunk_count": 1}
            chunk["members"] = list(filter(None, map(self.member_of, ids)))
            if not ids:
                chunk["members"] = self.members_starting(data["query"])[: data["limit"]]
            chunk["not_found"] = [str(it) for it in ids if not self.member_of(it)]
            answering = self._answer_late(socket, chunk | {"nonce": data["nonce"]})
            socket.answers.append(asyncio.create_task(answering))

    async def _answer_late(self, socket, chunk):
        await asyncio.sleep(self.latency)
        with suppress(ConnectionError):
            await self.dispatch(socket, "GUILD_MEMBERS_CHUNK", chunk)

    async def dispatch(self, socket, name, data):
        await socket.send({"op": DISPATCH, "t": name, "s": next(self.sequence), "d": data})

    async def interact(self, interaction, server):
        socket = self.sockets[(server or 0) % self.shard_count]
        for older in self.overlapping:  # Every session of a shard gets its events.
            with suppress(ConnectionError):
                await self.dispatch(older, "INTERACTION_CREATE", interaction)
        await self.dispatch(socket, "INTERACTION_CREATE", interaction)
