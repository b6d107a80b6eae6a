"""A look-up that shows how far it has got."""

import asyncio
from typing import NamedTuple

from bot.interactions.responder import Responder
from bot.posts.members import USERNAMES_A_MINUTE, Members
from core.accounts import Account

FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 3, 10


class LookUp(NamedTuple):
    members: Members
    accounts: list[Account]

    async def run(self, responder: Responder) -> None:
        count = len(self.accounts)
        looking = asyncio.create_task(self.members.look_up(self.accounts))
        try:
            await asyncio.wait([looking], timeout=FIRST_PROGRESS_SECONDS)
            while not looking.done():
                done = count - len(self.members.unasked(self.accounts))
                await responder.show_progress(
                    responder.say("link.progress", done=done, count=count, rate=USERNAMES_A_MINUTE)
                )
                await asyncio.wait([looking], timeout=PROGRESS_SECONDS)
            await looking
        finally:
            looking.cancel()
