"""Under a crowd or a hog, everybody gets a turn. The benchmark says how fast."""

import asyncio
from random import Random

import pytest

from bot.interactions.jobs import MAX_JOBS
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.draft import Draft
from bot.posts.creating.sources import Source
from core.draw.making import DrawOptions
from tests.bot.journeys import ask, organise, posted, previewed
from tests.bot.samples import workbook
from tests.standin.server import until


async def test_a_crowd_shares_one_download_and_never_waits_behind_pictures(standin, run_bot, held):
    held.set()
    async with run_bot():
        await standin.ready()
        post = await posted(standin, "\n".join(f"p{it}" for it in range(100)))
        opened = await standin.press(post, "My path")
    held.clear()
    async with run_bot():
        await standin.ready()
        pictures = [await standin.send("bracket", n=4, user=user) for user in range(MAX_JOBS)]
        crowd = [await standin.submit(opened, f"p{it}", user=it, wait=False) for it in range(100)]
        await asyncio.gather(*map(standin.settle, crowd))
        assert not any(it.settled.is_set() for it in pictures)
        held.set()
    assert all(f"of p{it}," in exchange.reply.text for it, exchange in enumerate(crowd))
    assert standin.requests["download"] == 1
    assert not any(exchange.reply.files for exchange in crowd)  # the bot was busy


async def test_a_crowd_alone_is_busy_enough_to_go_without_pictures(server):
    post = await posted(server, "Ida\nMax")
    opened = await server.press(post, "My path")
    server.faults["edit"] = [slow := asyncio.Event()] * 4
    crowd = [await server.submit(opened, "Ida", wait=False) for _ in range(4)]
    await until(lambda: not server.faults["edit"])
    late = await server.submit(opened, "Max")
    await asyncio.sleep(0.05)
    slow.set()
    await until(lambda: any(it.settled.is_set() and it.reply.files for it in crowd))
    assert not late.reply.files


async def test_a_result_is_saved_whatever_fills_the_queue(server, held):
    post = await posted(server, "\n".join(f"p{it}" for it in range(64)))
    pictures = [await server.send("bracket", n=4, user=user) for user in range(MAX_JOBS + 1)]
    await until(lambda: any(it.settled.is_set() for it in pictures))
    post.uploads += 1  # no longer in the cache
    assert "Saved" in await organise(server, post, "Change", withdraw="p7")
    held.set()


async def test_one_user_loads_two_records_at_a_time(server):
    posts = [await posted(server, "Ida\nMax") for _ in range(4)]
    opened = [await server.press(post, "My path") for post in posts]
    for post in posts:
        post.uploads += 1
    server.faults["download"] = [slow := asyncio.Event()] * 2
    waiting = [await server.submit(form, "Ida", wait=False) for form in opened[:2]]
    await until(lambda: not server.faults["download"])
    assert "already have 2" in (await server.submit(opened[2], "Ida")).reply.text
    assert "of Ida" in (await server.submit(opened[3], "Ida", user=5)).reply.text
    slow.set()
    assert all(["of Ida" in (await server.settle(it)).reply.text for it in waiting])


async def test_large_events_take_turns_and_a_small_one_passes_them(server, monkeypatch):
    roster = "\n".join(f"{'p' * 90}{it}" for it in range(1100))
    *large, small = [await posted(server, it) for it in (roster, roster, roster, "Ida\nMax")]
    forms = [
        await server.press(post, "Change", user=it, permissions=8192)
        for it, post in enumerate(large)
    ]
    edits, server.faults["edit"] = server.requests["edit"], [slow := asyncio.Event()]
    with monkeypatch.context() as patch:  # They cost as much as the largest record does.
        patch.setattr("bot.posts.editing.access.MIN_COST", 2**30)
        sent = [await server.submit(form, withdraw="#7", wait=False) for form in forms]
        await until(lambda: server.requests["edit"] > edits and all(it.deferred for it in sent))
        await asyncio.sleep(0.05)
    assert "Saved" in await organise(server, small, "Change", withdraw="Max")
    assert server.requests["fetch"] == 2
    slow.set()
    assert all(["Saved" in (await server.settle(it)).reply.text for it in sent])

    for post in (*large, small):
        post.uploads += 1
    downloads, server.faults["download"] = (
        server.requests["download"],
        [slow := asyncio.Event()] * 2,
    )
    sent = [await server.press(it, "My path", user=it.id, wait=False) for it in large]
    await until(lambda: not server.faults["download"])
    assert "champion" in await ask(server, small, "Ida")
    assert server.requests["download"] == downloads + 3
    slow.set()
    await asyncio.gather(*map(server.settle, sent))


async def test_a_full_queue_refuses_privately_and_meet_still_answers(server, held):
    sent = [await server.send("bracket", n=4, user=user) for user in range(MAX_JOBS + 1)]
    await until(lambda: any(it.settled.is_set() for it in sent))
    assert "Round 1" in (await server.ask("meet", n=2, a=1, b=2)).reply.text
    held.set()
    await asyncio.gather(*map(server.settle, sent))
    (refused,) = (it.reply for it in sent if not it.reply.files)
    assert refused.private and "busy" in refused.text
    assert (await server.ask("bracket", n=4)).reply.files


async def test_one_user_has_two_jobs_at_most(server, held):
    mine = [await server.send("bracket", n=4), await server.send("draw", players="Ida, Max")]
    refused = (await server.ask("bracket", n=4)).reply
    assert refused.private and "already have 2" in refused.text
    other = await server.send("bracket", n=4, user=5)
    held.set()
    assert all([(await server.settle(it)).reply.files for it in (*mine, other)])
    assert (await server.ask("bracket", n=4)).reply.files


async def test_a_lot_that_takes_too_long_is_refused_with_advice_that_works(server, monkeypatch):
    monkeypatch.setattr("bot.interactions.jobs.WORK_SECONDS", 0)
    random = Random(1)
    roster = "\n".join(["name,team", *(f"p{it},{random.randrange(3)}" for it in range(200))])
    reply = (await server.press(await previewed(server, roster, protect=100), "Post")).reply
    assert reply.private and "Protect fewer players, or run `bracketbot draw`" in reply.text
    assert (await posted(server, roster, protect=0)).files


async def test_stalled_edits_hold_no_place_and_are_given_up_on(server, clock, held, problems):
    held.set()
    server.faults["edit"] = [asyncio.Event()] * MAX_JOBS
    stalled = []
    for count in range(1, MAX_JOBS + 1):
        stalled.append(await server.send("bracket", n=2, private=True))
        await until(lambda count=count: server.requests["edit"] == count)
    assert (await server.ask("bracket", n=4)).reply.files
    await asyncio.sleep(31)
    assert all("did not take my reply" in exchange.reply.text for exchange in stalled)


@pytest.mark.parametrize("is_workbook", [False, True])
async def test_only_a_few_large_files_are_held_until_they_are_previewed(server, is_workbook):
    large = workbook({"A1": "Ida", "A2": "Max"}) if is_workbook else b"Ida\nMax" + b"\n" * 2**14
    server.faults["edit"] = [slow := asyncio.Event()] * 2
    sent = [await server.send("draw", file=large, user=user) for user in range(4)]
    await until(lambda: server.requests["edit"] == 2)
    assert (await previewed(server, "Ida\nMax")).buttons
    await asyncio.sleep(0.3 * is_workbook)
    assert (server.requests["edit"], server.requests["download"]) == (3, 5 if is_workbook else 3)
    slow.set()
    assert all([(await server.settle(it)).reply.buttons for it in sent])


@pytest.mark.parametrize(("length", "is_large"), [(2**14, False), (2**14 + 1, True)])
def test_a_text_is_large_by_its_length(length, is_large):
    decisions = Decisions((Source("x" * length),), DrawOptions())
    assert Draft(0, decisions, None, "en", 1).size_if_large == length * is_large


async def test_a_small_workbook_goes_ahead_of_large_files_that_wait(server):
    server.faults["edit"] = holds = [asyncio.Event() for _ in range(4)]
    first, *others = holds
    large = "\n".join(f"{'p' * 90}{it}" for it in range(300)).encode()
    sent = [await server.send("draw", file=large, user=user) for user in range(4)]
    small = await server.send("draw", file=workbook({"A1": "Ida", "A2": "Max"}), user=9)
    await until(lambda: server.requests["edit"] == 2 and server.requests["download"] == 3)
    first.set()
    await until(lambda: server.requests["edit"] == 3)
    assert server.requests["download"] == 3
    for hold in others:
        hold.set()
    await asyncio.gather(*map(server.settle, [small, *sent]))


async def test_full_brackets_of_large_events_go_out_one_at_a_time(server):
    large = await posted(server, "\n".join(f"{'p' * 90}{it}" for it in range(1100)))
    small = await posted(server, "Ida\nMax")
    edits, server.faults["edit"] = server.requests["edit"], [slow := asyncio.Event()]
    sent = [await server.press(large, "Full bracket", user=it, wait=False) for it in (1, 2)]
    await until(lambda: server.requests["edit"] > edits)
    assert (await server.press(small, "Full bracket")).reply.files
    assert server.requests["edit"] == edits + 2
    slow.set()
    assert all([(await server.settle(it)).reply.files for it in sent])


async def test_edits_share_one_budget_that_leaves_room_for_a_small_draw(
    standin, run_bot, monkeypatch
):
    monkeypatch.setattr("bot.posts.editing.savers.BUDGET", 120_000)
    async with run_bot():
        await standin.ready()
        roster = "\n".join(f"p{it}" for it in range(400))  # Its edit costs about 34,000.
        *middling, small = [await posted(standin, it) for it in (*[roster] * 4, "Ida\nMax")]
        forms = [await standin.press(post, "Change") for post in middling]
        standin.faults["edit"] = [slow := asyncio.Event()] * 2
        sent = [
            await standin.submit(form, withdraw="#7", wait=False, user=user, permissions=8192)
            for user, form in enumerate(forms)
        ]
        await until(lambda: not standin.faults["edit"])
        assert "Saved" in await organise(standin, small, "Change", withdraw="Max")
        assert [post.edits for post in middling] == [1] * 4
        slow.set()
        assert all(["Saved" in (await standin.settle(it)).reply.text for it in sent])
