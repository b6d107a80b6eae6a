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
LOSSES = ("lost", "lost in silence", "called twice", "uncalled", "other wrong lines")
# Regression limits, just above what 1,000 and 2,000 runs give for each kind of loss. They go by
# how many instances run at once and how many of them stop.
MOST_PERCENT = {
    (1, 0): (0.11, 0, 0, 0, 0),
    (2, 0): (5.8, 0, 0.4, 0, 0),
    (1, 1): (3, 7.5, 0.2, 4.9, 4.2),
}
# A second instance makes the runs slow, so those cases wait until a number of runs is asked for.
CASES = list(MOST_PERCENT) if "SIMULATED_RUNS" in os.environ else [(1, 0)]


class Post:
    def __init__(self, random):
        self.random, self.ids = random, count(1)
        draw = new("ABCDEFGH", format=random.choice(["single", "double"]))
        announcer = Announcer()
        self.draw = announcer.claim(replace(draw, began_online=True))
        self.channel = [message.announcement for message in announcer.claimed]
        self.speakers, self.claimers = {}, {}  # Each gives an instance, by an announcement's id.
        self.writer, self.landed_at, self.newest_claim = None, 0, 0
        self.erased_at = {}  # By a submission's id.
        self.in_doubt = set()  # The record has lacked these messages, or had them out of order.
        self.counts = Counter()

    def land(self, draw, writer):
        self.landed_at = asyncio.get_running_loop().time()
        erased = {it.id for it in self.draw.log} - {it.id for it in draw.log}
        self.counts["overwritten"] += bool(erased)
        self.erased_at |= dict.fromkeys(erased, self.landed_at)
        self.in_doubt |= set(self.channel) - set(draw.announcements)
        self.draw, self.writer = draw, writer

    def hear(self, message, speaker):
        if message not in self.draw.announcements or message.id < self.newest_claim:
            self.in_doubt.add(message)
        last_words = self.last_words()
        # A call is meant to be repeated after any other word to one of its players.
        others = [*message.closed, *(result.call for result in message.results)]
        addressed = {player for call in others for player in call[1:]}
        for call in (it for it, _ in message.called if addressed.isdisjoint(it[1:])):
            word, earlier = last_words.get(call, (None, None))
            if word == "called":
                self.counts["called twice"] += 1
                about = {message, earlier, *(it for it in self.channel if call in about_what(it))}
                # Another instance knows of a call, and of its order, only through the record.
                self.counts["unexcused"] += not (speaker.has_company and about & self.in_doubt)
        self.counts["calls"] += len(message.called)
        self.channel.append(message)
        self.speakers[message.id] = speaker

    def last_words(self):
        """Returns what a reader of the channel believes of each pairing, and from which message."""
        words = {}
        for message in self.channel:
            words |= dict.fromkeys(message.closed, (None, message))
            words |= {call: (winner, message) for call, winner in message.results}
            words |= dict.fromkeys(dict(message.called), ("called", message))
        return words

    def misread(self):
        """Yields each pairing that the channel has wrong, with what it should say."""
        results = self.draw.lookahead.tournament.results
        truth = {(index, *sorted(pair)): pair[0] for index, pair in results.items()}
        truth |= {(index, *sorted(pair)): "called" for index, pair in self.draw.ready.items()}
        believed = {call: word for call, (word, _) in self.last_words().items()}
        return ((it, truth.get(it)) for it in truth | believed if truth.get(it) != believed.get(it))

    def is_left_by_a_stop(self, call, instances):
        """Says whether only a stopped instance could have put this pairing right."""
        recorded, heard = set(self.draw.announcements), set(self.channel)
        unsent = (self.claimers[it.id] for it in recorded - heard if call in about_what(it))
        forgotten = (self.speakers[it.id] for it in heard - recorded if call in about_what(it))
        unseen = [self.writer] * all(it.read_at < self.landed_at for it in instances)
        return any(instance.is_stopped for instance in (*unsent, *forgotten, *unseen))


def about_what(message):
    return {*message.closed, *(it.call for it in (*message.called, *message.results))}


class Instance:
    """A saver, and the post as it reaches it."""

    room = staticmethod(nullcontext)
    has_live_token = True

    def __init__(self, post, has_company):
        self.post, self.has_company, self.read_at = post, has_company, -1
        self.in_flight, self.is_stopped = InFlight(), False
        self.saver = Saver(self.in_flight)

    async def stop_after(self, seconds):
        await asyncio.sleep(seconds)
        self.is_stopped = True
        await self.in_flight.finish()

    async def read(self):
        draw, started = self.post.draw, asyncio.get_running_loop().time()
        await asyncio.sleep(self.post.random.uniform(0, 0.4))
        self.read_at = started
        return draw

    async def work(self, job):
        return job(lambda: None)

    async def write(self, draw):
        post, random, later = self.post, self.post.random, asyncio.get_running_loop().call_later
        post.claimers = {it.id: self for it in draw.announcements} | post.claimers
        post.newest_claim = max(post.newest_claim, *(it.id for it in draw.announcements))
        (fate,) = random.choices(
            ["prompt", "slow", "repeated", "late", "dropped", "refused"], [10, 2, 1, 1, 1, 1]
        )
        await asyncio.sleep(random.uniform(0, 8 if fate == "slow" else 0.5))
        if fate in ("repeated", "late"):
            later(random.uniform(0, LATEST), post.land, draw, self)
        if fate in ("late", "dropped"):
            raise Unconfirmed
        if fate == "refused":
            raise PermissionError
        post.land(draw, self)

    async def announce(self, say, message):
        self.post.hear(message.announcement, self)
        return True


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


def reply(before, after, _):
    return "no change" if after.log == before.log else "saved"


async def submit(post, instances, at_once):
    """Sends one user's form. Returns its save, and what they were last told."""
    await asyncio.sleep(post.random.expovariate(1 / 6))
    reader, id_ = filled_in(post.draw, post.random), next(post.ids)
    instance = post.random.choice([it for it in instances if not it.is_stopped][:at_once])
    save = PendingSave(id_, id_, instance, lambda *_: reader.request(), reply)
    saver = instance.saver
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
    if save.reply == "no change":
        return save, "no change"
    await answer(save.watch_ended)
    return save, "lost" if save.is_missing else "saved"


async def run(seed, at_once, stops):
    post = Post(Random(seed))
    instances = [Instance(post, has_company=at_once + stops > 1) for _ in range(at_once + stops)]
    stopping = [it.stop_after(post.random.uniform(0, 15)) for it in instances[:stops]]
    *_, told = await asyncio.gather(
        *stopping, asyncio.gather(*(submit(post, instances, at_once) for _ in range(8)))
    )
    await asyncio.sleep(20 * LATEST)
    assert not any(instance.in_flight.shared for instance in instances), seed

    ids = [submission.id for submission in post.draw.log]
    assert len(ids) == len(set(ids)), seed
    counts = post.counts + Counter(word for _, word in told)
    for save, word in told:
        assert word != "nothing" or save.id not in ids, seed
        if word == "saved" and save.id not in ids:  # It must have gone after a stop's last look.
            assert save.access.is_stopped and post.erased_at[save.id] >= save.access.read_at, seed
            counts["lost in silence"] += 1
        elif word == "saved" and (undone := save.request.undo):
            upto = replace(post.draw, log=post.draw.log[: ids.index(save.id) + 1])
            assert undone in ids[: ids.index(save.id)], seed
            assert not upto.last_submission or upto.last_submission.id != undone, seed
    for call, truth in post.misread():
        assert post.is_left_by_a_stop(call, instances), seed
        counts["uncalled" if truth == "called" else "other wrong lines"] += 1
    assert not counts["unexcused"], seed
    return counts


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
@pytest.mark.parametrize(("at_once", "stops"), CASES)
@pytest.mark.sweep
async def test_everybody_is_answered_truly_and_every_pairing_is_called_once(caplog, at_once, stops):
    caplog.set_level("ERROR")
    total = Counter()
    for start in range(0, RUNS, 100):
        runs = (run(seed, at_once, stops) for seed in range(start, start + 100))
        total = sum(await asyncio.gather(*runs), total)
    print(total)
    assert total["overwritten"] > RUNS / 4 and total["unsure"] and total["nothing"], total
    saves, calls = total["saved"] + total["lost"], total["calls"]
    for loss, out_of, percent in zip(
        LOSSES, (saves, saves, calls, calls, calls), MOST_PERCENT[at_once, stops], strict=True
    ):
        assert 100 * total[loss] <= percent * out_of, (loss, total)
