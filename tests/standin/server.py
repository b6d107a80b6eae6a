"""The REST API and the attachment host, and a user's side of an interaction."""

import asyncio
import json
import os
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from aiohttp import web

from tests.standin import payloads, rules
from tests.standin.exchange import Exchange
from tests.standin.gateway import TOKEN, Gateway
from tests.standin.rules import Rejected

ROOT = Path(__file__).parents[2]
COMMAND, BUTTON, FORM = 2, 3, 5
OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


def answer(body, status=200):
    # discord.py takes JSON only when the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


async def until(condition, seconds=10):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.005)


class StandIn:
    def __init__(self, servers=2):
        self.gateway = Gateway(servers)
        self.recommended_shards, self.identify_allowance = 1, 1000
        self.commands, self.exchanges, self.files = {}, {}, {}
        self.requests = Counter()  # by route name
        self.rejections = []
        # By route name: what the next requests meet. A response, or an event to wait for.
        self.faults = defaultdict(list)
        self.ids = count(10_000)

    async def __aenter__(self):
        original = "/api/webhooks/{app}/{token}/messages/@original"
        app = web.Application(middlewares=[self._guard], client_max_size=32 * 2**20)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.handle, name="gateway"),
                web.get("/files/{id}", self._download, name="download"),
                web.get("/api/users/@me", self._login, name="login"),
                web.get("/api/oauth2/applications/@me", self._application, name="application"),
                web.get("/api/gateway/bot", self._gateway_info, name="gateway_info"),
                web.put("/api/applications/{app}/commands", self._sync, name="sync"),
                web.post("/api/interactions/{id}/{token}/callback", self._write, name="respond"),
                web.post("/api/webhooks/{app}/{token}", self._write, name="follow_up"),
                web.patch(original, self._write, name="edit"),
                web.delete(original, self._write, name="delete"),
            ]
        )
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.runner.cleanup()

    @asynccontextmanager
    async def process(self, *command, cwd, path=(ROOT,), **settings):
        """Runs a Python program, pointed at this stand-in. Its output goes to bot.log in cwd."""
        env = {k: v for k, v in os.environ.items() if not k.startswith(("SHARD_", "LOG_LEVEL"))}
        env["PYTHONPATH"] = os.pathsep.join(map(str, [ROOT / "tests/standin/site", *path]))
        env |= {"STANDIN_URL": self.url, "DISCORD_TOKEN": TOKEN} | settings
        with open(Path(cwd, "bot.log"), "w") as log:
            child = await asyncio.create_subprocess_exec(
                *command, cwd=cwd, env=env, stdout=log, stderr=log
            )
        try:
            yield child
        finally:
            if child.returncode is None:
                child.kill()
            await child.wait()

    async def ready(self, shards=1):
        await until(lambda: len(self.gateway.sockets) == shards and self.requests["sync"], 20)

    # A user's side

    async def send(self, name, locale="en-US", server=0, **options):
        """Types a slash command. A bytes option is uploaded as a file."""
        data = {"id": "1", "name": name, "type": 1, "options": [], "resolved": {"attachments": {}}}
        for key, value in options.items():
            option = {"name": key, "type": OPTION_TYPES[type(value)], "value": value}
            if isinstance(value, bytes):
                attachment = self._attach("roster.csv", value)
                data["resolved"]["attachments"][attachment["id"]] = attachment
                option["value"] = attachment["id"]
            data["options"].append(option)
        return await self._interact(COMMAND, data, locale, server)

    async def ask(self, name, **options):
        return await self.settle(await self.send(name, **options))

    async def press(self, message, custom_id, locale="en-US"):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.settle(await self._interact(BUTTON, data, locale, 0, message))

    async def submit(self, opened, *values, locale="en-US"):
        """Fills in the form that an earlier exchange opened."""
        fields = [
            {"type": 18, "component": label["component"] | {"value": value}}
            for label, value in zip(opened.modal["components"], values, strict=True)
        ]
        data = {"custom_id": opened.modal["custom_id"], "components": fields}
        return await self.settle(await self._interact(FORM, data, locale, 0, opened.source))

    async def settle(self, exchange):
        await asyncio.wait_for(exchange.settled.wait(), 30)
        return exchange

    async def _interact(self, type_, data, locale, server, source=None):
        interaction = payloads.interaction(next(self.ids), type_, data, locale, server)
        if source:
            attachments = [self._attach(*file) for file in source.files.items()]
            interaction["message"] = payloads.message(
                1, **source.body | {"attachments": attachments}
            )
        exchange = self.exchanges[interaction["token"]] = Exchange(source)
        await self.gateway.interact(interaction, server)
        return exchange

    def _attach(self, filename, data):
        id_ = str(next(self.ids))
        self.files[id_] = data
        url = f"{self.url}/files/{id_}"
        return {"id": id_, "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    # Discord's side

    @web.middleware
    async def _guard(self, request, handler):
        route = request.match_info.route.name
        self.requests[route] += 1
        if self.faults[route]:
            fault = self.faults[route].pop(0)
            if isinstance(fault, web.Response):
                return fault
            await fault.wait()
        try:
            return await handler(request)
        except Rejected as error:
            self.rejections.append(str(error))
            return answer({"message": str(error), "code": error.code}, error.status)

    async def _login(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        return answer(payloads.BOT)

    async def _application(self, request):
        return answer(payloads.APPLICATION)

    async def _gateway_info(self, request):
        remaining = self.identify_allowance - len(self.gateway.identifies)
        limit = {"total": 1000, "remaining": remaining, "reset_after": 1, "max_concurrency": 1}
        url = f"{self.url}/gateway"
        return answer({"url": url, "shards": self.recommended_shards, "session_start_limit": limit})

    async def _sync(self, request):
        commands = await request.json()
        rules.check_commands(commands)
        self.commands = {command["name"]: command for command in commands}
        return answer([it | {"id": "1", "application_id": payloads.APP_ID} for it in commands])

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def _write(self, request):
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
        route, exchange = request.match_info.route.name, self.exchanges[request.match_info["token"]]
        getattr(exchange, route)(body, files)
        exchange.check_settled()
        message = payloads.message(next(self.ids))
        if route != "respond":
            return answer(message)
        resource = {"type": body["type"]} | ({} if exchange.modal else {"message": message})
        return answer({"interaction": {"id": "5", "type": 2}, "resource": resource})
