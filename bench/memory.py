"""The worst inputs that we know of, alone and then all at once: the bot's and its child's peak."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress

import openpyxl
import psutil

from bench import report
from bench.computing import drawn
from bench.limits import FILES, MIB, hangul, lines
from bench.serving import Subject, start
from core import Pairing, Player
from core.draw import Draw
from core.draw.record import MAX_RECORD_BYTES, RECORD, write_record
from tests.bot.journeys import posted
from tests.standin.exchange import Exchange, Message
from tests.standin.server import StandIn

MAX_MEGABYTES = 400
UPLOAD_SECONDS = 8
MANAGE_MESSAGES = 1 << 13


def workbook(rows: list[list[str]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def largest_record() -> bytes:
    players = tuple(Player(f"{it:04}" + "🔥" * 40, "🔥" * 41) for it in range(10_000))
    record = write_record(Draw(players, Pairing.SEEDED))
    assert len(record) > 0.95 * MAX_RECORD_BYTES
    return record


class Load:
    def __init__(self) -> None:
        self.wide = workbook([["🔥" + "x" * 199] * 500] * 50)
        self.long = workbook([[f"{it:04}🔥" + "x" * 95, "🔥" + "y" * 99] for it in range(9999)])
        self.named = workbook([["name"], *([f"{it:04}🔥" + "x" * 95] for it in range(9999))])
        self.record = largest_record()
        self.utf_16 = ('["\\"",' + "[]," * (10 * MIB // 6 - 9) + "0]").encode("utf-16")
        self.pictured = lines(lambda i: f"{hangul(i)},{hangul(i + 128)}", 128, "name,team\n")
        self.users = iter(range(1, 10**6))

    async def upload(
        self, standin: StandIn, files: list[bytes], name: str = "in", posts: bool = False
    ) -> None:
        sent = [await standin.send("draw", name, file=it, user=next(self.users)) for it in files]

        async def post(upload: Exchange) -> None:
            await upload.settled.wait()
            buttons = upload.reply.buttons
            if (
                posts
                and buttons
                and not upload.reply.components[next(iter(buttons.values()))]["disabled"]
            ):
                pressed = await standin.press(
                    upload.reply, next(iter(buttons)), False, **upload.who
                )
                await pressed.settled.wait()

        await asyncio.gather(*map(post, sent))

    async def previews(self, standin: StandIn) -> None:
        await self.upload(standin, [self.wide] * 24 + [self.long] * 8)

    async def workbooks(self, standin: StandIn) -> None:
        await self.upload(standin, [self.named] * 32, posts=True)

    async def costly_files(self, standin: StandIn) -> None:
        await self.upload(
            standin, [make() for make, _ in FILES.values()] + [self.pictured] * 4, posts=True
        )
        await self.upload(standin, [self.utf_16], "draw.json")

    async def records(self, standin: StandIn) -> None:
        """32 are posted, 8 more changed and 8 asked, while the first uploads are slow."""
        small = (await standin.ask("draw", players="Ida, Max", user=next(self.users))).reply
        copies = [Message(False, False, small.body, {RECORD: self.record}) for _ in range(16)]
        standin.faults["edit"] = [slow := asyncio.Event()] * 64
        standin.faults["follow_up"] = [slow] * 64
        asyncio.get_running_loop().call_later(UPLOAD_SECONDS, slow.set)

        async def use(copy: Message, button: str, **fields: str) -> None:
            who = {"user": next(self.users), "permissions": MANAGE_MESSAGES}
            opened = await standin.press(copy, button, **who)
            await (await standin.submit(opened, wait=False, **fields)).settled.wait()

        await asyncio.gather(
            self.upload(standin, [self.record] * 32, "draw.json", posts=True),
            *(use(it, "Change", withdraw="#5") for it in copies[:8]),
            *(use(it, "My path", you="nobody") for it in copies[8:]),
        )

    async def middling_draws(self, standin: StandIn) -> None:
        """100 draws of 2,900 players each get one change at once, and then their first looks."""
        names = "\n".join(f"p{it}" for it in range(2900)).encode()
        record = write_record(drawn(names))
        small = (await standin.ask("draw", players="Ida, Max", user=next(self.users))).reply
        players = ", ".join(f"p{it}" for it in range(64))
        double = (await standin.ask("draw", players=players, format="double")).reply
        copies = [Message(False, False, small.body, {RECORD: record}) for _ in range(100)]

        async def change(post: Message) -> Exchange:
            who = {"user": next(self.users), "permissions": MANAGE_MESSAGES}
            opened = await standin.press(post, "Change", **who)
            sent = await standin.submit(opened, withdraw="#5", wait=False)
            await sent.settled.wait()
            return sent

        changing = asyncio.gather(*map(change, copies))
        await asyncio.sleep(4)
        report("a change to a draw of 64 meanwhile", (await change(double)).seconds, "s", at_most=3)
        saved = sum("**Saved.**" in it.messages[0].text for it in await changing)
        report("draws of 2,900 saved", saved, at_least=len(copies))
        await asyncio.sleep(30)

    async def refused_forms(self, standin: StandIn) -> None:
        """400 forms with a bad line reach one draw of 3,000 within 10 s."""
        post = await posted(standin, "\n".join(f"p{it}" for it in range(3000)))

        async def refused(at: int) -> None:
            await asyncio.sleep(at / 40)
            who = {"user": next(self.users), "permissions": MANAGE_MESSAGES}
            opened = await standin.press(post, "Results", **who)
            sent = await standin.submit(opened, winners="p1 beat p2", wait=False)
            await sent.settled.wait()
            assert "no match ready against" in sent.reply.text

        await asyncio.gather(*map(refused, range(400)))

    async def everything(self, standin: StandIn) -> None:
        await self.previews(standin)  # to fill that cache first
        parts = self.previews, self.workbooks, self.costly_files, self.records
        await asyncio.gather(*(part(standin) for part in parts))


def megabytes(bot: Subject) -> float:
    total = bot.megabytes()
    for child in bot.process.children():
        with suppress(psutil.Error):
            if "workbook_reader" in " ".join(child.cmdline()):  # not a fork that still shares all
                total += child.memory_info().rss / 1e6
    return total


async def peak(work: Callable[[StandIn], Awaitable[None]]) -> float:
    async with AsyncExitStack() as stack:
        bot = await start(stack, ("bot",))
        working, highest = asyncio.ensure_future(work(bot.standin)), 0.0

        def watch() -> None:  # on a thread, because the stand-in holds up this event loop
            nonlocal highest
            while not working.done():
                highest = max(highest, megabytes(bot))
                time.sleep(0.005)

        await asyncio.gather(working, asyncio.to_thread(watch))
        return highest


async def main() -> None:
    print("Peak resident memory, with the workbook reader's")
    load = Load()
    cases = {
        "32 abandoned previews of wide or long workbooks": load.previews,
        "32 workbooks of 10,000 long names": load.workbooks,
        "the costly files, and a draw.json in UTF-16": load.costly_files,
        "48 records of 10 MB, with slow uploads": load.records,
        "all of those at once": load.everything,
    }
    for name, work in cases.items():
        report(name, await peak(work), "MB", at_most=MAX_MEGABYTES)
    highest = await peak(load.middling_draws)
    report("one change to each of 100 draws of 2,900", highest, "MB", at_most=300)
    highest = await peak(load.refused_forms)
    report("400 refused forms to a draw of 3,000", highest, "MB", at_most=300)
