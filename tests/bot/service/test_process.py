"""The Procfile's command as a real process."""

import asyncio
import signal
import sys

import pytest
from aiohttp import web

from tests.standin.gateway import TOKEN
from tests.standin.server import ROOT, answer, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="hosts run Linux")


@pytest.fixture
def worker(standin, tmp_path):
    kind, python, *arguments = (ROOT / "Procfile").read_text().split()
    assert (kind, python) == ("worker:", "python")

    def start(*instead, **settings):
        return standin.process(sys.executable, *(instead or arguments), cwd=tmp_path, **settings)

    return start


@pytest.fixture
def log(tmp_path):
    return (tmp_path / "bot.log").read_text


async def stop(process, number=signal.SIGTERM):
    """Signals again and again, as hosts may, and allows five seconds: there is no post to watch."""
    async with asyncio.timeout(5):
        while process.returncode is None:
            process.send_signal(number)
            await asyncio.sleep(0.05)
    return process.returncode


# An event loop on Windows has only the base class's add_signal_handler, which raises.
AS_ON_WINDOWS = """
import asyncio, runpy
del asyncio.SelectorEventLoop.add_signal_handler
runpy.run_module("bot", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("number", "program"), [(signal.SIGTERM, ()), (signal.SIGINT, ("-c", AS_ON_WINDOWS))]
)
async def test_a_stop_leaves_the_gateway_and_then_finishes_a_reply(
    standin, worker, log, number, program
):
    async with worker(*program, LOG_LEVEL="DEBUG") as process:
        await standin.ready()
        await standin.ask("path", n=2, a=3)
        standin.faults["respond"] = [slow := asyncio.Event()]
        exchange = await standin.send("meet", n=16, a=8, b=9)
        await until(lambda: standin.requests["respond"] == 2)
        stopped = asyncio.create_task(stop(process, number))
        await until(lambda: "Stopping" in log())
        await asyncio.sleep(0.1)
        assert standin.gateway.close_codes == [1000] and not stopped.done()
        slow.set()
        assert await stopped == 0
    assert exchange.reply.text.startswith("**Round 4** of 4")
    assert standin.gateway.close_codes == [1000]
    view_channel, attach_files, read_message_history = 1 << 10, 1 << 15, 1 << 16
    assert "https://discord.com/oauth2/authorize?client_id=1001" in log()
    sending = 1 << 11 | 1 << 38  # These are Send Messages, and its twin for threads.
    assert f"&permissions={view_channel | attach_files | read_message_history | sending}\n" in log()
    assert "DEBUG bot.interactions.errors: Interaction" in log()
    assert all(" INFO " in line or " DEBUG bot." in line for line in log().splitlines())
    assert TOKEN not in log()


async def test_answering_meet_loads_nothing_that_only_files_and_pictures_need(standin, worker, log):
    async with worker(PYTHONPROFILEIMPORTTIME="1"):
        await standin.ready()
        assert "Round 4" in (await standin.ask("meet", n=16, a=8, b=9)).reply.text
    imported = {line.rpartition("|")[2].strip() for line in log().splitlines()}
    assert "bot.cogs.meet" in imported
    assert not imported & {"chardet", "PIL", "uharfbuzz", "bot.cli.draw"}


async def test_a_signal_during_start_up(standin, worker, log):
    standin.faults["login"] = [asyncio.Event()]
    async with worker() as process:
        await until(lambda: standin.requests["login"])
        assert await stop(process) == 0
    assert "Traceback" not in log()


async def test_a_signal_during_a_back_off_from_an_error_that_echoes_the_token(standin, worker, log):
    standin.faults["login"] = [web.Response(status=503, text=f"No route for {TOKEN}")]
    async with worker() as process:
        await until(lambda: "Trying again" in log())
        assert await stop(process) == 0
    assert "No route for [token]" in log() and "Traceback" not in log()


async def test_a_missing_token_is_explained(worker, log):
    async with worker(DISCORD_TOKEN="") as process:
        assert await process.wait() == 78
    assert log().startswith("DISCORD_TOKEN is not set") and log().count("\n") == 1


async def test_a_rejected_token(worker, log):
    async with worker(DISCORD_TOKEN="client-secret") as process:
        assert await process.wait() == 78
    assert "Reset Token" in log() and "Traceback" not in log()


async def test_a_crash_is_logged(standin, worker, log):
    standin.faults["login"] = [answer({"not": "a user"})]
    async with worker() as process:
        assert await process.wait() == 1
    assert "The bot crashed" in log()
