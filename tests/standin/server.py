"""Discord's side: the REST API and the attachment host, with faults on request."""

import asyncio
import json
import os
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from tests.standin import payloads, rules
from tests.standin.exchange import IDS
from tests.standin.gateway import TOKEN, Gateway
from tests.standin.limits import BUCKETS, OLD_EDITS, Window
from tests.standin.rules import Rejected
from tests.standin.users import Users

ROOT = Path(__file__).parents[2]
VIEW_CHANNEL, ATTACH_FILES, READ_MESSAGE_HISTORY, CONNECT = 1 << 10, 1 << 15, 1 << 16, 1 << 20
SEND_MESSAGES, MANAGE_THREADS, SEND_IN_THREADS = 1 << 11, 1 << 34, 1 << 38


def answer(body, status=200, **headers):
    # discord.py takes JSON only when the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers=headers,
    )


def refusal(code, status=400):
    return answer({"message": "Refused", "code": code}, status)


def rate_limit(seconds, code=0):
    return answer({"message": "Slow down", "retry_after": seconds, "code": code}, 429, Via="1.1")


@dataclass
class Applied:
    """A fault that strikes after the request took effect."""

    fault: object


@dataclass
class Delayed:
    """A request that waits, and then gets this answer or else its own."""

    seconds: float
    answer: web.Response | None = None


@dataclass
class Late:
    """A request that gets this answer, or waits for this event, and takes effect only later."""

    seconds: float
    answer: object


async def until(condition, seconds=10, every=0.005):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(every)


class StandIn(Users):
    def __init__(self, servers=2):
        self.gateway = Gateway(servers, self._member_of, self._members_starting)
        self.recommended_shards, self.identify_allowance = 1, 1000
        self.commands, self.exchanges = {}, {}
        self.files, self.attachment_ids = {}, {}
        self.signature = 0  # of attachment URLs; raise it and the earlier ones expire
        self.people, self.nicknames = {}, {}  # by id; whoever has a nickname entry is a member
        self.reactions = {}  # (emoji, is a burst) -> ids
        self.requests = Counter()  # by route name
        self.times = defaultdict(list)  # of those requests, by the event loop's clock
        self.rejections = []
        self.windows, self.rate_limited = {}, 0
        self.old_edits = Window(*OLD_EDITS)
        # By route name: what the next requests meet. A response, or an event to wait for.
        self.faults = defaultdict(list)
        self.outage = None  # the status that every request gets
        self.latency = 0
        self.bot_permissions = VIEW_CHANNEL | READ_MESSAGE_HISTORY | ATTACH_FILES
        self.bot_permissions |= SEND_MESSAGES | SEND_IN_THREADS
        self.blocked_word = None  # AutoMod refuses a public follow-up that has it.
        self.messages = {}  # Every message that the bot has seen is here, by id and oldest first.

    @property
    def channel(self):
        """Returns what everybody can see, from top to bottom."""
        alive = (message for exchange in self.exchanges.values() for message in exchange.messages)
        return sorted((it for it in alive if not it.private), key=lambda message: message.id)

    async def __aenter__(self):
        original = "/api/webhooks/{app}/{token}/messages/@original"
        follow_up = r"/api/webhooks/{app}/{token}/messages/{message:\d+}"
        message = "/api/channels/{channel}/messages/{message}"
        reactions = message + "/reactions/{emoji}"
        app = web.Application(middlewares=[self._guard, self._limit], client_max_size=32 * 2**20)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.handle, name="gateway"),
                web.get("/resume", self.gateway.handle, name="resume"),
                web.get("/files/{id}", self._download, name="download"),
                web.get("/api/users/@me", self._login, name="login"),
                web.get(r"/api/users/{id:\d+}", self._user, name="user"),
                web.get("/api/guilds/{guild}/members/search", self._search, name="search"),
                web.get("/api/guilds/{guild}/members/{id}", self._member, name="member"),
                web.get(reactions, self._reactions, name="reactions"),
                web.get("/api/oauth2/applications/@me", self._application, name="application"),
                web.get("/api/gateway/bot", self._gateway_info, name="gateway_info"),
                web.put("/api/applications/{app}/commands", self._sync, name="sync"),
                web.post("/api/interactions/{id}/{token}/callback", self._write, name="respond"),
                web.post("/api/webhooks/{app}/{token}", self._write, name="follow_up"),
                web.get(original, self._write, name="fetch"),
                web.patch(original, self._write, name="edit"),
                web.delete(original, self._write, name="delete"),
                web.get(follow_up, self._fetch_follow_up, name="fetch_follow_up"),
                web.patch(follow_up, self._edit_follow_up, name="edit_follow_up"),
                web.get(message, self._fetch_as_bot, name="bot_fetch"),
                web.patch(message, self._edit_as_bot, name="bot_edit"),
            ]
        )
        self.runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True
        )
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.runner.cleanup()

    def environment(self, path=(ROOT,), **settings):
        """For a Python process, whose discord.py then reaches only this stand-in."""
        env = {k: v for k, v in os.environ.items() if not k.startswith(("SHARD_", "LOG_LEVEL"))}
        env["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT / "tests/standin/site", *path]))
        return env | {"STANDIN_URL": self.url, "DISCORD_TOKEN": TOKEN} | settings

    @asynccontextmanager
    async def process(self, *command, cwd, **settings):
        """Runs a Python program, pointed at this stand-in. Its output goes to bot.log in cwd."""
        self.requests.clear()
        self.windows.clear()
        with open(Path(cwd, "bot.log"), "w") as log:
            child = await asyncio.create_subprocess_exec(
                *command, cwd=cwd, env=self.environment(**settings), stdout=log, stderr=log
            )
        try:
            yield child
        finally:
            if child.returncode is None:
                child.kill()
            await child.wait()

    async def ready(self, shards=1, seconds=30):
        await until(lambda: len(self.gateway.sockets) == shards and self.requests["sync"], seconds)

    def attach(self, filename, data, owner=None):
        id_ = self.attachment_ids.setdefault((owner, filename, data), str(next(IDS)))
        self.files[id_] = data
        url = f"{self.url}/files/{id_}?signature={self.signature}"
        fields = {"id": id_, "filename": filename, "size": len(data), "url": url, "proxy_url": url}
        return fields | ({"width": 1, "height": 1} if filename.endswith(".png") else {})

    def payload(self, message):
        owner, self.messages[message.id] = (message.id, message.uploads), message
        attachments = [self.attach(*file, owner) for file in message.files.items()]
        fields = {"attachments": attachments, "flags": rules.EPHEMERAL * message.private}
        return payloads.message(message.id, **message.body | fields)

    @web.middleware
    async def _guard(self, request, handler):
        route = request.match_info.route.name
        self.requests[route] += 1
        self.times[route].append(asyncio.get_running_loop().time())
        if self.outage:
            return web.Response(status=self.outage)
        if self.latency:
            await asyncio.sleep(self.latency)
        if self.faults[route] and (fault := self.faults[route].pop(0)) is not None:
            if isinstance(fault, Late):
                if route == "bot_edit":
                    write = self._reach(request, ATTACH_FILES).write
                else:
                    write = getattr(self.exchanges[request.match_info["token"]], route)
                land = write, *await _body_and_files(request)
                asyncio.get_running_loop().call_later(fault.seconds, *land)
                fault = fault.answer
            if isinstance(fault, Applied):
                await handler(request)
                fault = fault.fault
            if isinstance(fault, Delayed):
                await asyncio.sleep(fault.seconds)
                fault = fault.answer
            if isinstance(fault, web.Response):
                return fault
            if fault:
                await fault.wait()
        try:
            return await handler(request)
        except Rejected as error:
            self.rejections.append(str(error))
            return answer({"message": str(error), "code": error.code}, error.status)

    @web.middleware
    async def _limit(self, request, handler):
        route = request.match_info.route.name
        if route not in BUCKETS:
            return await handler(request)
        limit, seconds, part = BUCKETS[route]
        bucket = "webhook" if part == "token" and route != "respond" else route
        key = bucket, request.match_info.get(part)
        window = Window(limit, seconds)
        if route != "respond":  # which comes once for each token
            window = self.windows.setdefault(key, window)
        if window.take():
            response = await handler(request)
        else:
            self.rate_limited += 1
            response = rate_limit(window.reset_after + 0.001)
        response.headers.update(window.headers(bucket))
        return response

    async def _login(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return refusal(0, 401)
        return answer(payloads.BOT)

    async def _application(self, request):
        return answer(payloads.APPLICATION)

    async def _gateway_info(self, request):
        remaining = self.identify_allowance - len(self.gateway.identifies)
        limit = {"total": 1000, "remaining": remaining, "reset_after": 600_000}
        url = f"{self.url}/gateway"
        return answer({"url": url, "shards": self.recommended_shards, "session_start_limit": limit})

    async def _sync(self, request):
        commands = await request.json()
        rules.check_commands(commands)
        self.commands = {command["name"]: command for command in commands}
        ids = {"id": "1", "application_id": payloads.APP_ID, "description": ""}
        return answer([ids | command for command in commands])

    async def _download(self, request):
        if request.query["signature"] != str(self.signature):
            return web.Response(status=404)
        return web.Response(body=self.files[request.match_info["id"]])

    async def _user(self, request):
        if (id_ := int(request.match_info["id"])) >= 2**63:
            return refusal(50035)
        person = self.people.get(id_)
        return answer(person) if person else refusal(10013, 404)

    def _member_of(self, id_):
        if id_ in self.nicknames:
            return payloads.member(self.people[id_], self.nicknames[id_])

    def _members_starting(self, prefix):
        """By username or nickname. Discord promises no order, so the closest comes last."""
        names = {
            id_: (self.people[id_]["username"], nick or "") for id_, nick in self.nicknames.items()
        }
        ids = [
            id_ for id_ in names if any(it.lower().startswith(prefix.lower()) for it in names[id_])
        ]
        return [self._member_of(id_) for id_ in sorted(ids, key=names.get, reverse=True)]

    async def _search(self, request):
        if not self.gateway.is_member:
            return refusal(50001, 403)
        if not 1 <= (limit := int(request.query["limit"])) <= 1000:
            raise Rejected("limit must be 1 to 1000")
        return answer(self._members_starting(request.query["query"])[:limit])

    async def _member(self, request):
        member = self._member_of(int(request.match_info["id"]))
        return answer(member) if member else refusal(10007, 404)

    async def _reactions(self, request):
        ids = self.reactions.get((request.match_info["emoji"], request.query["type"] == "1"), ())
        later = sorted(id_ for id_ in ids if id_ > int(request.query.get("after", 0)))
        return answer([self.people[id_] for id_ in later[: min(int(request.query["limit"]), 100)]])

    def _reach(self, request, needed):
        """The bot's own token reaches a public message, with enough rights in its server."""
        channel = int(request.match_info["channel"])
        needed |= VIEW_CHANNEL | CONNECT * (channel == payloads.VOICE_CHANNEL)
        needed |= MANAGE_THREADS * (channel == payloads.PRIVATE_THREAD)  # The bot is not in it.
        servers = range(self.gateway.servers)
        channels = {*payloads.THREADS, payloads.VOICE_CHANNEL, *map(payloads.channel_id, servers)}
        if request.headers["Authorization"] != f"Bot {TOKEN}" or channel not in channels:
            raise Rejected("Missing Access", 403, 50001)
        if missing := needed & ~self.bot_permissions:
            raise Rejected("Missing Permissions", 403, 50001 if missing & VIEW_CHANNEL else 50013)
        message = self.messages.get(int(request.match_info["message"]))
        if not message or message.private:
            raise Rejected("Unknown Message", 404, 10008)
        return message

    async def _fetch_as_bot(self, request):
        return answer(self.payload(self._reach(request, READ_MESSAGE_HISTORY)))

    async def _edit_as_bot(self, request):
        body, files = await _body_and_files(request)
        is_thread = int(request.match_info["channel"]) in payloads.THREADS
        to_attach = ATTACH_FILES | (SEND_IN_THREADS if is_thread else SEND_MESSAGES)
        message = self._reach(request, to_attach * bool(files))
        if message.is_old and not self.old_edits.take():
            return rate_limit(self.old_edits.reset_after + 0.001, code=30046)
        return answer(self.payload(message.write(body, files)))

    def _own_message(self, request):
        """A token reaches only its own messages."""
        own = self.exchanges[request.match_info["token"]].messages
        if (message := self.messages.get(int(request.match_info["message"]))) not in own:
            raise Rejected("Unknown Message", 404, 10008)
        return message

    async def _fetch_follow_up(self, request):
        return answer(self.payload(self._own_message(request)))

    async def _edit_follow_up(self, request):
        message = self._own_message(request)
        return answer(self.payload(message.write(*await _body_and_files(request))))

    async def _write(self, request):
        body, files = await _body_and_files(request)
        route, exchange = request.match_info.route.name, self.exchanges[request.match_info["token"]]
        if route == "respond" and exchange.has_expired:
            return refusal(10062, 404)
        if route != "respond" and exchange.has_expired:
            return refusal(10015, 404)
        if route == "edit" and exchange.edits_an_old_message and not self.old_edits.take():
            return rate_limit(self.old_edits.reset_after + 0.001, code=30046)
        is_public = route == "follow_up" and not body.get("flags", 0) & rules.EPHEMERAL
        if is_public and self.blocked_word and self.blocked_word in body["content"]:
            return refusal(200000)
        message = getattr(exchange, route)(body, files)
        if route != "respond":
            return answer(self.payload(message)) if message else web.Response(status=204)
        resource = {"type": body["type"]} | ({"message": payloads.message(1)} if message else {})
        return answer({"interaction": {"id": "5", "type": 2}, "resource": resource})


async def _body_and_files(request):
    body, files = {}, {}
    if request.content_type == "multipart/form-data":
        form = await request.post()
        body = json.loads(form["payload_json"])
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file:
                    files[part.filename] = part.file.read()
    elif request.can_read_body:
        body = await request.json()
    return body, files
