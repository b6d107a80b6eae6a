"""A seeded simulation: instances edit one post, and stop, through a network that does its worst.

The savers are the real ones. In place of Discord are a post that holds a draw, and a channel.
"""

import asyncio
import os
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.interactions.in_flight import InFlight
from bot.posts.announcer import Announcer
from bot.posts.editing.pending_save import PendingSave, Unconfirmed
from bot.posts.editing.saver import Saver
from core import Refusal
from core.draw.form_reader import FormReader
from tests.core.draw.events import new

RUNS = int(os.environ.get("SIMULATED_RUNS", "100"))  # .ci/run asks for 1,000.
LATEST = 60  # An edit may land this many seconds after it was sent.


class Post:
    def __init__(self, random):
        self.random, self.ids = random, count(1)
        draw = new("ABCDEFGH", format=random.choice(["single", "double"]))
        announcer = Announcer()
        self.draw = announcer.claim(replace(draw, began_online=True))
        self.channel = [message.announcement for message in announcer.claimed]
        self.overwritten = self.called_twice = self.newest_claim = 0
        self.has_forgotten = self.has_crossed = False

    room = staticmethod(nullcontext)

    async def read(self):
        draw = self.draw
        await asyncio.sleep(self.random.uniform(0, 0.4))
        return draw

    async def work(self, job):
        return job(lambda: None)

    def land(self, draw):
        self.overwritten += bool({it.id for it in self.draw.log} - {it.id for it in draw.log})
        self.has_forgotten |= not set(self.channel) <= set(draw.announcements)
        self.draw = draw

    async def write(self, draw):
        random, later = self.random, asyncio.get_running_loop().call_later
        claims = [it.id for it in draw.announcements if it.called or it.closed]
        self.newest_claim = max(self.newest_claim, *claims)
        (fate,) = random.choices(
            ["prompt", "slow", "repeated", "late", "dropped", "refused"], [10, 2, 1, 1, 1, 1]
        )
        await asyncio.sleep(random.uniform(0, 8 if fate == "slow" else 0.5))
        if fate in ("repeated", "late"):
            later(random.uniform(0, LATEST), self.land, draw)
        if fate in ("late", "dropped"):
            raise Unconfirmed
        if fate == "refused":
            raise PermissionError
        self.land(draw)

    async def announce(self, say, message):
        if message.announcement.id:  # Word of a lost result is not recorded.
            self.has_forgotten |= message.announcement not in self.draw.announcements
            self.has_crossed |= message.announcement.id < self.newest_claim
            self.called_twice += len(self.standing_calls() & set(message.announcement.called))
            self.channel.append(message.announcement)
        return True

    def standing_calls(self):
        """Returns the calls that a reader of the channel would take to be open."""
        standing = set()
        for message in self.channel:
            standing = (standing | set(message.called)) - set(message.closed)
        return standing

    def uncalled(self):
        ready = {(index, *sorted(pair)) for index, pair in self.draw.ready.items()}
        return ready - self.standing_calls()


class Instance:
    def __init__(self):
        self.in_flight, self.is_stopped = InFlight(), False
        self.saver = Saver(self.in_flight)

    async def stop_after(self, seconds):
        await asyncio.sleep(seconds)
        self.is_stopped = True
        await self.in_flight.finish()


def filled_in(shown, random):
    reader, kind = FormReader(shown), random.choice("wwwwwwur-")
    results = shown.lookahead.tournament.results
    if kind == "u" and shown.last_submission:
        reader.undo()
    elif kind == "r" and results:
        reader.reopen(str(shown.numbering.numbers[random.choice(list(results))]))
    elif kind == "-":
        reader.withdraw(random.choice("ABCDEFGH"))
    elif shown.ready:
        reader.ticked([random.choice(random.choice(list(shown.ready.values())))])
    return reader


async def submit(post, instances, at_once):
    """Sends one user's form. Returns its save, and what they were last told."""
    await asyncio.sleep(post.random.expovariate(1 / 6))
    reader, id_ = filled_in(post.draw, post.random), next(post.ids)
    save = PendingSave(id_, id_, post, lambda *_: reader.request(), lambda *_: "")
    saver = post.random.choice([it for it in instances if not it.is_stopped][:at_once]).saver
    saver.submit(save)

    async def answer(future):
        """A stop ends the wait, and the handler then answers from what the save says."""
        await asyncio.wait([future, saver.task], return_when=asyncio.FIRST_COMPLETED)
        assert future.done() or saver.task.cancelled(), "nobody answered"
        return future.done() and not future.exception()

    if not await answer(save.saved):
        if save.saved.done():
            assert isinstance(save.saved.exception(), Refusal | Unconfirmed | PermissionError)
        return save, "unsure" if save.doubtful_edits else "nothing"
    if not save.channel_lines:
        return save, "no change"
    await answer(save.lost)
    return save, "lost" if save.is_missing else "saved"


async def run(seed, at_once, stops):
    post = Post(Random(seed))
    instances = [Instance() for _ in range(at_once + stops)]
    stopping = [it.stop_after(post.random.uniform(0, 15)) for it in instances[:stops]]
    *_, told = await asyncio.gather(
        *stopping, asyncio.gather(*(submit(post, instances, at_once) for _ in range(8)))
    )
    await asyncio.sleep(20 * LATEST)
    assert not any(instance.in_flight.shared for instance in instances), seed

    ids = [submission.id for submission in post.draw.log]
    assert len(ids) == len(set(ids)), seed
    # Nobody is left to look after a stop, so what lands or overwrites after one is a known limit.
    is_unwatched = stops and (post.overwritten or any(word == "unsure" for _, word in told))
    for save, word in told:
        assert word != "nothing" or save.id not in ids, seed
        assert word != "saved" or save.id in ids or is_unwatched, seed
        if word == "saved" and save.id in ids and (undone := save.request.undo):
            upto = replace(post.draw, log=post.draw.log[: ids.index(save.id) + 1])
            assert undone in ids[: ids.index(save.id)], seed
            assert not upto.last_submission or upto.last_submission.id != undone, seed
    assert not post.uncalled() or is_unwatched, seed
    # Another instance knows of a call, and of when it went out, only through the record.
    is_in_doubt = len(instances) > 1 and (post.has_forgotten or post.has_crossed)
    assert not post.called_twice or is_in_doubt, seed
    counts = Counter(overwritten=post.overwritten, twice=post.called_twice)
    counts.update(calls=sum(len(it.called) for it in post.channel), uncalled=len(post.uncalled()))
    return counts + Counter(word for _, word in told)


@pytest.fixture
async def simulated_time(monkeypatch):
    """Unlike with `clock`, no real time passes, so a seed always gives the same run."""
    loop, now = asyncio.get_running_loop(), 0
    select = loop._selector.select

    def leap(timeout):
        nonlocal now
        now += timeout or 0
        return select(0)

    monkeypatch.setattr(loop, "time", lambda: now)
    monkeypatch.setattr(loop._selector, "select", leap)


@pytest.mark.usefixtures("simulated_time")
@pytest.mark.parametrize(("at_once", "stops"), [(1, 0), (2, 0), (1, 1)])
async def test_everybody_is_answered_truly_and_every_pairing_is_called_once(caplog, at_once, stops):
    caplog.set_level("ERROR")
    total = Counter()
    for start in range(0, RUNS, 100):
        runs = (run(seed, at_once, stops) for seed in range(start, start + 100))
        total = sum(await asyncio.gather(*runs), total)
    print(total)
    assert total["overwritten"] > RUNS / 4 and total["unsure"] and total["nothing"], total
    assert total["lost"] < total["saved"] / 4 and total["twice"] < total["calls"] / 20, total
