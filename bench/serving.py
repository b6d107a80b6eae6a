"""Three bots as real processes, each on its own stand-in, taking bursts in turn."""

import asyncio
import sys
from contextlib import AsyncExitStack
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from bench import report
from tests.standin.exchange import Exchange
from tests.standin.server import StandIn

SERVERS, BURST, COMMANDS = 2000, 50, 10_000
BOTS = {
    "floor": ("bench.rivals", "floor"),
    "tutorial": ("bench.rivals", "tutorial"),
    "bracketbot": ("bot",),
}


class Subject:
    def __init__(self, standin: StandIn, pid: int) -> None:
        self.standin, self.process, self.random = standin, psutil.Process(pid), Random(1)
        self.latencies, self.lost = [], 0

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    async def meet(self, n: int | None = None, **options: str) -> Exchange:
        n = n or self.random.choice([8, 16, 24, 32, 64, 100, 128, 1000])
        a, b = self.random.sample(range(1, n + 1), 2)
        server = self.random.randrange(SERVERS)
        return await self.standin.send("meet", server=server, n=n, a=a, b=b, **options)

    async def burst(self, **options: int | str) -> None:
        exchanges = [await self.meet(**options) for _ in range(BURST)]
        waits = [asyncio.create_task(it.settled.wait()) for it in exchanges]
        await asyncio.wait(waits, timeout=3)  # Discord's deadline
        answered = [it.seconds for it in exchanges if it.seconds and "Round" in it.reply.text]
        self.latencies += answered
        self.lost += BURST - len(answered)
        self.standin.times.clear()
        self.standin.exchanges = {
            token: it for token, it in self.standin.exchanges.items() if not it.seconds
        }


async def start(stack: AsyncExitStack, arguments: tuple[str, ...]) -> Subject:
    standin = await stack.enter_async_context(StandIn(SERVERS))
    cwd = stack.enter_context(TemporaryDirectory())
    child = await stack.enter_async_context(
        standin.process(sys.executable, "-m", *arguments, cwd=cwd)
    )
    await standin.ready()
    await asyncio.sleep(3)  # discord.py waits this long for servers to arrive
    subject = Subject(standin, child.pid)
    for _ in range(10):
        await subject.burst()
    subject.latencies.clear()
    return subject


async def cpu_an_answer(subjects: dict[str, Subject], **options: int | str) -> dict[str, float]:
    before = {name: subject.cpu() for name, subject in subjects.items()}
    for _ in range(COMMANDS // BURST):
        for subject in subjects.values():
            await subject.burst(**options)
    return {name: (subject.cpu() - before[name]) / COMMANDS for name, subject in subjects.items()}


async def harder_questions(subjects: dict[str, Subject]) -> None:
    print("bracketbot: CPU / the floor's, for the same commands")
    pair = {name: subjects[name] for name in ("floor", "bracketbot")}
    cpu = await cpu_an_answer(pair, n=2**20)
    report("n = 2^20", cpu["bracketbot"] / cpu["floor"], "x")
    cpu = await cpu_an_answer(pair, n=64, format="double")
    report("double elimination among 64", cpu["bracketbot"] / cpu["floor"], "x")


async def side_by_side(subjects: dict[str, Subject]) -> None:
    cpu = await cpu_an_answer(subjects)
    memory = {name: subject.megabytes() for name, subject in subjects.items()}
    for name, subject in subjects.items():
        print(f"{name}: {COMMANDS:,} commands from {SERVERS:,} servers in bursts of {BURST}")
        percentiles = quantiles(subject.latencies, n=100)
        report("CPU per answer", cpu[name] * 1e6, "us")
        report("p50 latency", percentiles[49] * 1e3, "ms")
        report("p99 latency", percentiles[98] * 1e3, "ms")
        report("lost replies", subject.lost, at_most=0)
        report("resident memory", memory[name], "MB")
    report("CPU / the floor's", cpu["bracketbot"] / cpu["floor"], "x")
    report("memory / the floor's", memory["bracketbot"] / memory["floor"], "x", at_most=1.15)
    report("memory / the tutorial's", memory["bracketbot"] / memory["tutorial"], "x", at_most=1)


async def soak(bot: Subject) -> None:
    print(f"bracketbot: on to {10 * COMMANDS:,} commands")
    before = bot.megabytes()
    for _ in range(9 * COMMANDS // BURST):
        await bot.burst()
    report("memory / at 10,000", bot.megabytes() / before, "x", at_most=1.02)
    report("lost replies", bot.lost, at_most=0)


async def beside_pictures(bot: Subject) -> None:
    print("bracketbot: /meet every 10 ms beside 20 pictures of 128 players")
    pictures = [await bot.standin.send("bracket", n=128, a=1, b=128, user=it) for it in range(20)]
    meets, memory = [], []
    async with asyncio.timeout(120):
        while not all(it.settled.is_set() for it in pictures):
            meets.append(await bot.meet())
            memory.append(bot.megabytes())
            await asyncio.sleep(0.01)
    await asyncio.gather(*map(bot.standin.settle, meets))
    report("pictures served", sum(bool(it.reply.files) for it in pictures), at_least=20)
    report("slowest /meet", max(it.seconds for it in meets) * 1e3, "ms", at_most=100)
    report("peak resident memory", max(memory), "MB", at_most=150)


async def main() -> None:
    async with AsyncExitStack() as stack:
        subjects = {name: await start(stack, arguments) for name, arguments in BOTS.items()}
        await side_by_side(subjects)
        await soak(subjects["bracketbot"])
        await harder_questions(subjects)
        await beside_pictures(subjects["bracketbot"])
