"""`python -m tests.standin COMMAND...` checks that an installed bot starts and answers."""

import asyncio
import sys
from tempfile import TemporaryDirectory

from tests.standin.server import StandIn


async def main(command):
    with TemporaryDirectory() as empty:
        async with StandIn() as standin, standin.process(*command, cwd=empty, path=()):
            await standin.ready()
            reply = (await standin.ask("meet", n=16, a=8, b=9)).reply.text
            print(reply)
            assert "Round 4" in reply


asyncio.run(main(sys.argv[1:]))
