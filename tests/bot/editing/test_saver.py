"""A seeded simulation: two instances edit one post through a network that does its worst.

The savers are the real ones. In place of Discord is a post that holds a draw.
"""

import asyncio
import os
from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from random import Random

from bot.posts.editing.pending_save import PendingSave, Unconfirmed
from bot.posts.editing.saver import Saver
from core import Refusal
from core.draw.form_reader import FormReader
from tests.core.draw.events import new

RUNS = int(os.environ.get("SIMULATED_RUNS", "100"))  # .ci/run asks for 1,000.
LATEST = 60  # seconds after it was sent that an edit may land


class Post:
    def __init__(self, random):
        self.random, self.draw = random, new("ABCDEFGH", format=random.choice(["single", "double"]))
        self.overwritten = 0

    room = staticmethod(nullcontext)

    async def read(self):
        draw = self.draw
        await asyncio.sleep(self.random.uniform(0, 0.4))
        return draw

    async def work(self, job):
        return job(lambda: None)

    def land(self, draw):
        self.overwritten += bool({it.id for it in self.draw.log} - {it.id for it in draw.log})
        self.draw = draw

    async def write(self, draw):
        random, later = self.random, asyncio.get_running_loop().call_later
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

    async def announce(self, notice):
        pass


async def submit(post, saver, id_):
    """One user's form. Returns what they were last told, and the id that they undid, if any."""
    random = post.random
    await asyncio.sleep(random.expovariate(1 / 6))
    shown = post.draw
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
    ticket = PendingSave(id_, id_, post, lambda *_: reader.request(), lambda *_: "")
    saver.submit(ticket)
    try:
        await ticket.saved
    except (Refusal, Unconfirmed, PermissionError):
        return "unsure" if ticket.doubtful_edits else "nothing", None
    if not ticket.news or all(effect == "repeated" for effect, _ in ticket.news):
        return "no change", None
    return "lost" if await ticket.lost else "saved", ticket.request.undo


async def run(seed):
    post = Post(Random(seed))
    savers = [Saver(asyncio.Event()) for _ in range(2)]
    told = await asyncio.gather(*(submit(post, savers[it % 2], it) for it in range(1, 9)))
    await asyncio.sleep(2 * LATEST)

    ids = [submission.id for submission in post.draw.log]
    assert len(ids) == len(set(ids)), seed
    for id_, (word, undone) in enumerate(told, 1):
        assert word != "saved" or id_ in ids, seed
        assert word != "nothing" or id_ not in ids, seed
        if word == "saved" and undone:
            upto = replace(post.draw, log=post.draw.log[: ids.index(id_) + 1])
            assert undone in ids[: ids.index(id_)], seed
            assert not upto.last_submission or upto.last_submission.id != undone, seed
    assert all(saver.task.done() for saver in savers), seed
    return Counter(word for word, _ in told) + Counter(overwritten=post.overwritten)


async def test_every_confirmed_submission_is_in_the_record_or_its_author_was_told(clock, caplog):
    caplog.set_level("ERROR")
    total = Counter()
    for start in range(0, RUNS, 100):
        total = sum(await asyncio.gather(*map(run, range(start, start + 100))), total)
    assert total["overwritten"] > RUNS and total["unsure"] and total["nothing"]
    assert 0 < total["lost"] < total["saved"] / 4, total
