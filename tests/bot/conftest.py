import asyncio
import json
import logging
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial

import discord
import pytest
from yarl import URL

from bot.cli import main
from bot.text.wording import LANGUAGES
from tests.bot.editing.nights import Night
from tests.bot.in_process import running_bot
from tests.standin.server import ROOT, StandIn

# A command sync asks for every text in each of Discord's locales, which outlasts most tests.
SYNCED_LOCALES = [it for it in discord.Locale if it.value in (*LANGUAGES, "en-US", "fr")]


@pytest.fixture
def new_standin(monkeypatch, request):
    """Pictures are slow to draw, so only a test that is marked `pictures` gets real ones."""
    if not request.node.get_closest_marker("pictures"):
        monkeypatch.setattr("bot.interactions.attachments.picture", lambda *_: b"png")
    if "clock" not in request.fixturenames:  # Every stop after an edit would take 12 real seconds.
        monkeypatch.setattr("bot.posts.editing.saver.STOP_LOOKS", ())
        monkeypatch.setattr("bot.interactions.in_flight.FINISH_SECONDS", 2.5)
    for module in ("commands", "transformers"):
        monkeypatch.setattr(f"discord.app_commands.{module}.Locale", SYNCED_LOCALES)

    @asynccontextmanager
    async def serving():
        async with StandIn() as standin:
            gateway = URL(f"{standin.url}/gateway")
            monkeypatch.setattr(discord.http.Route, "BASE", f"{standin.url}/api")
            monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            yield standin
        assert standin.rejections == []
        for thread in threading.enumerate():
            if thread.name.startswith("keep-alive"):
                thread.join(1)
                assert not thread.is_alive(), "a heartbeat outlived its test"

    return serving


@pytest.fixture
async def standin(new_standin):
    async with new_standin() as standin:
        yield standin


@pytest.fixture
async def clock(monkeypatch):
    """Makes the event loop's time leap to its next timer whenever nothing else is happening."""
    loop = asyncio.get_running_loop()
    time, select, submit = loop.time, loop._selector.select, ThreadPoolExecutor.submit
    skipped, on_threads = 0, []

    def watched(*args, **kwargs):
        on_threads.append(submit(*args, **kwargs))
        return on_threads[-1]

    def leap(timeout):
        nonlocal skipped
        if on_threads:  # looked at once more after it is done, when its result is on its way
            on_threads[:] = [future for future in on_threads if not future.done()]
            return select(min(timeout or 0, 0.01))
        if not timeout:
            return select(timeout)
        if not (events := select(0.001 if timeout > 0.5 else 0)):
            skipped += timeout
        return events

    monkeypatch.setattr(ThreadPoolExecutor, "submit", watched)
    monkeypatch.setattr(loop, "time", lambda: time() + skipped)
    monkeypatch.setattr(loop._selector, "select", leap)
    shut_down = loop.shutdown_default_executor  # whose deadline would leap too
    monkeypatch.setattr(loop, "shutdown_default_executor", lambda *_: shut_down())
    return loop.time


@pytest.fixture
def run_bot(standin):
    return partial(running_bot, standin)


@pytest.fixture
async def server(standin, run_bot):
    """The stand-in, with the bot connected and its commands synced."""
    async with run_bot():
        await standin.ready()
        yield standin


@pytest.fixture
def held(standin, monkeypatch):
    """Holds every numbered picture up until the event is set, and draws no picture at all."""
    release = threading.Event()

    def picture(_, scene):
        return (scene.names or release.wait(10)) and b"png"

    monkeypatch.setattr("bot.interactions.attachments.picture", picture)
    yield release
    release.set()


@pytest.fixture
def problems(caplog):
    """The warnings and errors that the bot's own code has logged so far."""
    return lambda: [
        record
        for record in caplog.records
        if record.name.startswith("bot.") and record.levelno >= logging.WARNING
    ]


@pytest.fixture
def spawn(tmp_path):
    """Starts a terminal command as a process. A bot is started with standin.process instead."""

    def start(command, *arguments, python=(), **env):
        return subprocess.Popen(
            [sys.executable, *python, "-m", "bot", command, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": ""} | env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    return start


@pytest.fixture
def terminal(capsys):
    """Runs a terminal command in this process: (exit code, output, errors)."""

    def run(command, *arguments):
        code = main([*command.split(), *map(str, arguments)])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def draw(terminal, tmp_path, monkeypatch):
    """Runs draw on a file with this content, or on a file of this name."""
    monkeypatch.chdir(tmp_path)

    def run(source, arguments=""):
        if source != "saved.json":
            (tmp_path / "in").write_bytes(source.encode() if isinstance(source, str) else source)
        return terminal("draw", source if source == "saved.json" else "in", *arguments.split())

    return run


@pytest.fixture
def as_json(draw):
    return lambda source, arguments="": json.loads(draw(source, f"{arguments} --json")[1])


@pytest.fixture
def players(as_json):
    return lambda *args: [(it["name"], it["team"]) for it in as_json(*args)["players"]]


@pytest.fixture
def with_mentions(server):
    """Turns `@Ann` in a text into a mention of her."""
    people = ("Ann", "Bob", "Cy", "Di", "Ed", "Fi")
    ids = {name: server.add_person(f"{name.lower()}_", name) for name in people}
    return partial(re.sub, r"@([A-Za-z]+)", lambda it: f"<@{ids[it[1]]}>")


@pytest.fixture
def night(server, clock):
    return Night(server)
