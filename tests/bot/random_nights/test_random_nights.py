"""Seeded nights full of mistakes. After each step, record, channel and pings must be true."""

import json
import os
import time
from itertools import count
from random import Random

import pytest

from tests.bot.editing.nights import Night
from tests.bot.in_process import running_bot
from tests.bot.random_nights.steps import RandomNight

SECONDS = int(os.environ.get("NIGHT_SECONDS", "0"))  # .ci/run asks for 300.
FIRST_SEED = int(os.environ.get("FIRST_NIGHT", "0"))
MOST_STEPS, RESTART_CHANCE = 90, 0.04


def check_record(event, post, as_json):
    """Every result follows from the others, so the ready matches and the places show them all."""
    draw = as_json(post.files["draw.bracket"])
    seed_of = {person: seed for seed, person in event.seats.items()}
    names = {it["number"]: it["name"] for it in draw["players"]}
    assert names == {seed: event.name(person) for seed, person in event.seats.items()}
    assert draw["ready"] == [[seed_of[it] for it in pair] for pair in event.ready.values()]
    places = {it["number"]: it["place"] for it in draw["standings"]}
    assert places == {seed_of[person]: place for person, place in event.places.items()}
    won = [(seed_of[winner], seed_of[loser]) for winner, loser in event.results.values()]
    assert sorted(results_in(json.loads(post.files["draw.bracket"]))) == sorted(won)


def results_in(record):
    """Reads the log as docs/format.md describes it."""
    changes = [change for _, _, *made in record["log"] for change in made]
    taken_back = set()
    for position, (kind, *fields) in reversed(list(enumerate(changes))):
        if position not in taken_back and kind in ("reopened", "undid"):
            taken_back.update(fields)
        elif position not in taken_back and kind == "won":
            yield tuple(fields[:2])


@pytest.fixture
def play(new_standin, clock, as_json):
    async def check(night):
        messages, event, audience = await night.night.news(2), night.event, night.audience
        night.diary += [f"{it.text}\nPinged: {it.pinged}" for it in messages]
        check_record(event, night.night.post, as_json)
        audience.read(messages, event)
        audience.check(event)
        assert audience.just_pinged.keys() >= set(event.accounts(*night.must_be_pinged))
        assert all(night.title in it.text.split("\n")[:2] for it in messages if night.title)

    async def run(night):
        """A restart comes straight after a step, before the channel has heard of it."""
        steps = 0
        while steps < MOST_STEPS:
            async with running_bot(night.server):
                await night.server.ready()
                if not steps:
                    await night.open()
                while steps < MOST_STEPS:
                    await check(night)
                    await night.take_a_step()
                    steps += 1 if night.event.ready else 10
                    if night.random.random() < RESTART_CHANCE:
                        night.diary.append("> restart")
                        break
        await check(night)

    async def play_night(seed):
        """Each night has its own stand-in, so that no night depends on those before it."""
        async with new_standin() as standin:
            night = RandomNight(Night(standin), Random(seed))
            try:
                await run(night)
            except Exception as error:
                error.add_note("\n".join([f"Night {seed} ended:", *night.diary[-12:]]))
                raise

    return play_night


@pytest.mark.sweep
async def test_a_random_night(play):
    await play(2)


@pytest.mark.skipif(not SECONDS, reason="NIGHT_SECONDS is not set")
async def test_as_many_nights_as_there_is_time_for(play, capsys):
    ends = time.monotonic() + SECONDS
    for seed in count(FIRST_SEED):
        await play(seed)
        if time.monotonic() > ends:
            break
    with capsys.disabled():
        print(f"{seed - FIRST_SEED + 1} nights were played.")
