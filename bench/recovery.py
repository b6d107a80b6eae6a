"""Outages in real time, side by side, each with a bot and a stand-in of its own."""

import asyncio
import sys
import time
from tempfile import TemporaryDirectory

from bench import report
from tests.standin.server import StandIn


async def back_after(outage: float | None) -> float:
    """Seconds from the outage's end to a session. With None, the first login stalls instead."""
    with TemporaryDirectory() as folder:
        async with StandIn() as standin, standin.process(sys.executable, "-m", "bot", cwd=folder):
            if outage is None:
                standin.faults["login"] = [asyncio.Event()]
            else:
                await standin.ready()
                standin.outage = 503
                await standin.gateway.drop()
                await asyncio.sleep(outage)
                standin.outage = None
            started = time.perf_counter()
            await standin.ready(seconds=600)
            return time.perf_counter() - started


async def main() -> None:
    print("Connected again, after")
    cases = {"a 1 s blip": 1, "a 70 s outage": 70, "a 270 s outage": 270, "a stalled login": None}
    for name, seconds in zip(
        cases, await asyncio.gather(*map(back_after, cases.values())), strict=True
    ):
        report(name, seconds, "s", at_most=30)
