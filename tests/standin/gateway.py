"""The gateway: identify, resume, heartbeat and events, per shard."""

import asyncio
from contextlib import suppress
from itertools import count

from aiohttp import web

from tests.standin import payloads

TOKEN = "stand.in.token-0123456789"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
RECONNECT = 7
ENDS_THE_SESSION = (1000, 1001)


class Gateway:
    def __init__(self, servers):
        self.servers = servers
        self.shard_count = 1
        self.sockets = {}  # by shard
        self.sessions = {}  # session id -> shard
        self.identifies, self.resumes, self.close_codes = [], [], []
        self.close_with = None  # a close code to answer every identify and resume with
        self.invalid_shards = ()  # whose every new session is called invalid
        self.sequence = count(1)
        self.session_on = {}  # by socket

    async def handle(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        pulse = asyncio.create_task(self._pulse(socket))
        try:
            await self._listen(socket, str(request.url.with_path("/resume")))
        finally:
            pulse.cancel()
            self.close_codes.append(socket.close_code)
            session = self.session_on.pop(id(socket), None)
            if socket.close_code in ENDS_THE_SESSION:
                self.sessions.pop(session, None)
            self.sockets = {shard: it for shard, it in self.sockets.items() if it is not socket}
        return socket

    async def _pulse(self, socket):
        """discord.py's heartbeats keep real time, so they fall silent when a test's clock leaps."""
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(50)
                await socket.send_json({"op": DISPATCH, "t": "PULSE", "d": {}})

    async def drop(self, shard=0, code=4000):
        socket = self.sockets.pop(shard)
        del self.session_on[id(socket)]  # only the bot's own close ends a session
        await socket.close(code=code)

    async def ask_to_reconnect(self, shard=0):
        await self.sockets.pop(shard).send_json({"op": RECONNECT, "d": None})

    async def _listen(self, socket, resume_url):
        async for frame in socket:
            event = frame.json()
            op, data = event["op"], event["d"]
            if op == HEARTBEAT:
                await socket.send_json({"op": ACK})
                continue
            (self.identifies if op == IDENTIFY else self.resumes).append(data)
            if self.close_with or data["token"] != TOKEN:
                await socket.close(code=self.close_with or 4004)
            elif op == IDENTIFY and data.get("shard", [0])[0] not in self.invalid_shards:
                await self._identify(socket, data, resume_url)
            elif data.get("session_id") in self.sessions:
                self.sockets[self.sessions[data["session_id"]]] = socket
                self.session_on[id(socket)] = data["session_id"]
                await self._send(socket, "RESUMED", {})
            else:
                await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _identify(self, socket, data, url):
        shard, self.shard_count = data.get("shard", (0, 1))
        session = f"session-{len(self.identifies)}"
        self.sessions[session], self.session_on[id(socket)] = shard, session
        servers = range(shard, self.servers, self.shard_count)
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(payloads.guild_id(i)), "unavailable": True} for i in servers],
            "session_id": session,
            "resume_gateway_url": url,
            "shard": [shard, self.shard_count],
        }
        await self._send(socket, "READY", ready)
        for index in servers if data["intents"] & 1 else ():
            await self._send(socket, "GUILD_CREATE", payloads.guild(index))
        self.sockets[shard] = socket

    async def _send(self, socket, name, data):
        await socket.send_json({"op": DISPATCH, "t": name, "s": next(self.sequence), "d": data})

    async def interact(self, interaction, server):
        socket = self.sockets[(server or 0) % self.shard_count]
        await self._send(socket, "INTERACTION_CREATE", interaction)
