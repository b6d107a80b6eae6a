"""Seeded deploys: an old and a new process overlap, and the old one stops among 16 reports.

Both are real bots on the stand-in. A request takes 0.15 s and an edit 0.5 s, and 1% of requests
meet a 5xx and 1% a 429.
"""

import asyncio
import os
import re
from collections import Counter
from random import Random

import pytest
from aiohttp import web

from tests.bot.editing.nights import Night
from tests.bot.in_process import running_bot
from tests.bot.journeys import changes, ready
from tests.standin.server import Applied, rate_limit, until

DEPLOYS = int(os.environ.get("DEPLOYS", "2"))  # .ci/run asks for 30.
ROUTES = ("respond", "fetch", "edit", "follow_up", "bot_fetch", "bot_edit", "download")
WINNERS = range(1, 17)


class Slow:
    def __init__(self, seconds):
        self.seconds = seconds

    async def wait(self):
        await asyncio.sleep(self.seconds)


def fate(route, random):
    chance, mean = random.random(), 0.5 if route.endswith("edit") else 0.15
    if chance < 0.01:
        return random.choice([Applied, lambda it: it])(web.Response(status=502))
    if chance < 0.02 and route != "download":
        return rate_limit(random.uniform(0.2, 3))
    return Slow(mean * random.uniform(0.7, 1.3))


async def deploy(standin, random, clock):
    night = Night(standin)
    async with running_bot(standin) as old:
        await standin.ready()
        (call,) = await night.open(32, format="double")
        on = [random.choice([call, night.post]) for _ in WINNERS]
        forms = [await night.press(it, f"p{seed}") for it, seed in zip(on, WINNERS, strict=True)]
        async with running_bot(standin):
            await until(lambda: standin.gateway.overlapping, 30, every=0.6)
            for route in ROUTES:
                standin.faults[route] = [fate(route, random) for _ in range(200)]
            asyncio.get_running_loop().call_later(stop_in := random.uniform(0, 8), old.cancel)
            stopped_at, sent = clock() + stop_in, {}
            for seed, form in random.sample(list(enumerate(forms, 1)), len(forms)):
                sent[seed] = await standin.submit(form, winner=f"p{seed}", wait=False)
                await asyncio.sleep(0.5)
            await asyncio.wait([old])
            assert clock() - stopped_at < 25
            await asyncio.sleep(300)
    # The slower of the two is told that an interaction has been answered.
    standin.rejections = [it for it in standin.rejections if "acknowledged" not in it]
    return outcome(night, sent)


def outcome(night, sent):
    counts, recorded = Counter(), {winner for _, winner in changes(night.post)}
    for seed, exchange in sent.items():
        told = "".join(it.text for it in exchange.messages if it.private)
        counts["saved"] += "**Saved.**" in told
        if "**Saved.**" in told and seed not in recorded:
            counts["lost and told" if "overwrote it" in told else "lost untold"] += 1
    lines = (line for it in night.server.channel[2:] for line in night.as_shown(it))
    called = Counter(frozenset(re.findall(r"@(p\d+)", it)) for it in lines if " v @" in it)
    for pair in (frozenset(re.findall(r"p\d+", it)) for it in ready(night.post)):
        if sum(int(it[1:]) for it in pair) != 33:  # Round 1 was called beforehand.
            counts["ready"] += 1
            counts["uncalled"] += not called[pair]
            counts["called twice"] += called[pair] > 1
    return counts


@pytest.mark.sweep
async def test_a_deploy_loses_no_report_untold_and_leaves_no_match_uncalled(new_standin, clock):
    total = Counter()
    for seed in range(DEPLOYS):
        async with new_standin() as standin:
            total += await deploy(standin, Random(seed), clock)
    print(total)
    assert total["saved"] > 15 * DEPLOYS and total["ready"] > 14 * DEPLOYS, total
    assert total["lost untold"] == total["uncalled"] == 0, total
