"""The bot as a real process under a crowd, a hog and a queue of costly files."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from bench import report
from bench.limits import FILES
from bench.serving import start
from tests.standin.exchange import Exchange, Message
from tests.standin.server import StandIn

CROWD, CROWD_SECONDS, LATENCY = 500, 5, 0.2


def skewed_teams() -> bytes:
    random = Random(1)
    rows = (f"p{it},t{int(random.paretovariate(1))}" for it in range(10_000))
    return "\n".join(["name,team", *rows]).encode()


async def one_player(standin: StandIn, post: Message, user: int, size: int) -> list[Exchange]:
    await asyncio.sleep(user * CROWD_SECONDS / CROWD)
    opened = await standin.press(post, "When do we meet?", user=user)
    return [opened, await standin.submit(opened, f"player {user % size}", f"{size - user % size}")]


async def crowd(standin: StandIn, size: int, beside_hog: bool) -> None:
    hog = ", beside a hog's two lots" if beside_hog else ""
    print(f"{CROWD} players ask a draw of {size:,} within {CROWD_SECONDS} s{hog}")
    roster = "\n".join(f"Player {it}" for it in range(size)).encode()
    post = (await standin.ask("draw", file=roster)).reply
    post.uploads += 1  # as after a restart: not in the cache
    lots = [
        await standin.send("draw", file=skewed_teams(), protect=5000) for _ in range(2 * beside_hog)
    ]
    await asyncio.sleep(0.5)
    standin.latency, downloads = LATENCY, standin.requests["download"]
    asked = await asyncio.gather(*(one_player(standin, post, it, size) for it in range(CROWD)))
    standin.latency = 0
    report("answered", sum("Round" in form.reply.text for _, form in asked), at_least=CROWD)
    report("slowest form to open", max(press.seconds for press, _ in asked), "s", at_most=3)
    report("slowest answer", max(form.seconds for _, form in asked), "s", at_most=3)
    report("downloads", standin.requests["download"] - downloads, at_most=5)
    if lots:
        await asyncio.gather(*map(standin.settle, lots))
        assert all("Protect fewer" in lot.reply.text for lot in lots)
        report("the first lot is refused after", min(lot.seconds for lot in lots), "s")


async def main() -> None:
    async with AsyncExitStack() as stack:
        standin = (await start(stack, ("bot",))).standin
        for size, beside_hog in ((128, False), (10_000, False), (500, True)):
            await crowd(standin, size, beside_hog)

        print("32 users at once upload the costly files")
        bot = await start(stack, ("bot",))
        files = [make() for make, _ in FILES.values()]
        sent = [
            await bot.standin.send("draw", file=files[it % len(files)], user=it) for it in range(32)
        ]
        memory = []
        while not all(it.settled.is_set() for it in sent):
            memory.append(bot.megabytes())
            await asyncio.sleep(0.005)
        report("peak resident memory", max(memory), "MB", at_most=300)
        report("turned away as busy", sum("busy" in it.reply.text for it in sent))
