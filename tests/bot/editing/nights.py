"""The steps of an online event, and what its channel has heard."""

import asyncio

from bot.interactions.jobs import JobQueue
from bot.posts.post import compose
from tests.bot.samples import mentions
from tests.standin.payloads import channel_id, guild_id

ORGANISER = 2002


def link(post):
    return f"https://discord.com/channels/{guild_id(0)}/{channel_id(0)}/{post.id}"


def slow_pictures(monkeypatch, seconds):
    """Makes each edit's picture take this long by the `clock`, which waits for a real thread."""
    run = JobQueue.run

    async def slowly(queue, work, *args):
        await asyncio.sleep(seconds if work is compose else 0)
        return await run(queue, work, *args)

    monkeypatch.setattr(JobQueue, "run", slowly)


class Night:
    """The players p1, p2 and so on are members. Its tests need the `clock` fixture."""

    def __init__(self, server):
        self.server, self.ids, self.read = server, {}, set()

    async def open(self, size, extra="", name="p{}", **options):
        names = [name.format(number) for number in range(1, size + 1)]
        self.ids |= {it: self.server.add_person(it) for it in names}
        players = mentions(self.ids[it] for it in names) + extra
        self.opening = await self.server.ask("draw", players=players, online=True, **options)
        self.post = self.opening.messages[0]
        self.read.add(self.post)
        return await self.news()

    async def news(self, seconds=8):
        """Returns the messages that are new in the channel once things have settled."""
        await asyncio.sleep(seconds)
        new = [message for message in self.server.channel if message not in self.read]
        self.read.update(new)
        return new

    async def lines(self, seconds=8):
        """Returns the new lines without the small print. A ping is shown as @name."""
        return [line for it in await self.news(seconds) for line in self.as_shown(it)]

    def as_shown(self, message):
        text = message.text.replace(f"<@{ORGANISER}>", "Org")
        for name, id_ in self.ids.items():
            text = text.replace(f"<@{id_}>", f"@{name}" if id_ in message.pinged else name)
        return [line for line in text.splitlines() if not line.startswith("-#")]

    async def organise(self, button="Results", **fields):
        return await self.server.submit(await self.server.press(self.post, button), **fields)

    async def press(self, message, player, **who):
        button = "Results" if message is self.post else "Report"
        return await self.server.press(message, button, user=self.ids[player], **who)

    async def report(self, message, player, winner):
        return await self.server.submit(await self.press(message, player), winner=winner)
