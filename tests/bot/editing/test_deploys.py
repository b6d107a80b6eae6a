"""Seeded deploys: an old process stops among 16 reports, and a new one takes over.

Both are real bots on the stand-in. A request takes 0.15 s and an edit 0.5 s, and 1% of requests
meet a 5xx and 1% a 429.
"""

import asyncio
import os
import re
from collections import Counter
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from typing import NamedTuple

import pytest
from aiohttp import web

from tests.bot.editing.nights import Night, slow_pictures
from tests.bot.in_process import running_bot
from tests.bot.journeys import changes, ready
from tests.standin.server import Applied, Delayed, Late, rate_limit, until

DEPLOYS = int(os.environ.get("DEPLOYS", "2"))  # .ci/run asks for 60.
ROUTES = ("respond", "fetch", "edit", "follow_up", "bot_fetch", "bot_edit", "download")
WINNERS = range(1, 17)


class Host(NamedTuple):
    usual_wait: float  # A regression limit on the median seconds until "Saved".
    overlaps: bool = True  # If not, the new process starts once the old one has gone.
    late_edits: float = 0  # This share of edits gets a 504, and lands up to 20 s later.
    picture_seconds: float = 0


HOSTS = {
    "overlap": Host(usual_wait=2),
    "restart": Host(usual_wait=2, overlaps=False, late_edits=0.03),
    "slow": Host(usual_wait=16, picture_seconds=6),
}


def fate(route, random, host):
    chance, mean = random.random(), 0.5 if route.endswith("edit") else 0.15
    if chance < 0.01:
        return random.choice([Applied, lambda it: it])(web.Response(status=502))
    if chance < 0.02 and route != "download":
        return rate_limit(random.uniform(0.2, 3))
    if chance > 1 - host.late_edits and route.endswith("edit"):
        return Late(random.uniform(0, 20), web.Response(status=504))
    return Delayed(mean * random.uniform(0.7, 1.3))


async def deploy(standin, random, clock, host):
    """Returns what became of the reports, and how long each waited for its first reply."""
    night = Night(standin)
    async with running_bot(standin) as old, AsyncExitStack() as new:
        await standin.ready()
        (call,) = await night.open(32, format="double")
        on = [random.choice([call, night.post]) for _ in WINNERS]
        forms = [await night.press(it, f"p{seed}") for it, seed in zip(on, WINNERS, strict=True)]
        if host.overlaps:
            await new.enter_async_context(running_bot(standin))
            await until(lambda: standin.gateway.overlapping, 30, every=0.6)
        for route in ROUTES:
            standin.faults[route] = [fate(route, random, host) for _ in range(200)]
        stop_in = random.uniform(0, 8) if host.overlaps else random.uniform(8, 12)
        asyncio.get_running_loop().call_later(stop_in, old.cancel)
        stopped_at, sent = clock() + stop_in, {}
        for seed, form in random.sample(list(enumerate(forms, 1)), len(forms)):
            sent[seed] = await standin.submit(form, winner=f"p{seed}", wait=False)
            await asyncio.sleep(0.5)
        await asyncio.wait([old])
        assert clock() - stopped_at < 25
        if not host.overlaps:
            await new.enter_async_context(running_bot(standin))
        await asyncio.sleep(300)
    # The slower of the two is told that an interaction has been answered.
    standin.rejections = [it for it in standin.rejections if "acknowledged" not in it]
    return outcome(night, sent), [it.seconds for it in sent.values() if it.seconds]


def outcome(night, sent):
    counts, recorded = Counter(), {winner for _, winner in changes(night.post)}
    for seed, exchange in sent.items():
        told = "".join(it.text for it in exchange.messages if it.private)
        counts["saved"] += "**Saved.**" in told
        is_warned = "overwrote it" in told or "may have erased it" in told
        if "**Saved.**" in told and seed not in recorded:
            counts["lost and told" if is_warned else "lost untold"] += 1
        counts["wrongly called lost"] += "overwrote it" in told and seed in recorded
    lines = (line for it in night.server.channel[2:] for line in night.as_shown(it))
    called = Counter(frozenset(re.findall(r"@(p\d+)", it)) for it in lines if " v @" in it)
    for pair in (frozenset(re.findall(r"p\d+", it)) for it in ready(night.post)):
        if sum(int(it[1:]) for it in pair) != 33:  # Round 1 was called beforehand.
            counts["ready"] += 1
            counts["uncalled"] += not called[pair]
            counts["called twice"] += called[pair] > 1
    return counts


@pytest.mark.sweep
@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
async def test_a_deploy_loses_no_report_untold(new_standin, clock, monkeypatch, host):
    slow_pictures(monkeypatch, host.picture_seconds)
    total, waits = Counter(), []
    for seed in range(DEPLOYS):
        async with new_standin() as standin:
            counts, seconds = await deploy(standin, Random(seed), clock, host)
        total, waits = total + counts, waits + seconds
    print(total, f"usual wait {median(waits):.2f} s")
    assert total["saved"] > 15 * DEPLOYS and total["ready"] > 14 * DEPLOYS, total
    assert total["lost untold"] == total["wrongly called lost"] == total["uncalled"] == 0, total
    assert median(waits) < host.usual_wait
