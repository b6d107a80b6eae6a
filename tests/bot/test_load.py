"""A crowd, a hog, a slow Discord and a stop. How fast is the benchmark's to say."""

import asyncio
import tracemalloc
from random import Random

import pytest
from aiohttp import web

from bot.interactions.cache import Cache, size_of
from bot.interactions.jobs import MAX_JOBS
from bot.interactions.sending import in_one_line
from bot.posts.creating.draft import Draft
from bot.posts.creating.sources import Source
from core import Pairing, Player
from core.bracket import Format
from core.draw import Draw
from core.draw.making import DrawOptions
from core.engine.matches import match_list
from tests.bot.journeys import ask, names, organise, posted
from tests.bot.test_draw_terminal import workbook
from tests.bot.test_preview import SHEET, previewed
from tests.standin.server import Applied, refusal, until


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
    await until(lambda: server.requests["edit"] == 5)
    late = await server.submit(opened, "Max")
    await asyncio.sleep(0.05)
    slow.set()
    await until(lambda: any(it.settled.is_set() and it.reply.files for it in crowd))
    assert not late.reply.files


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = Cache(budget=10)
    for key in "abc":
        cache.put(key, key, size=3, owner=1)
    cache.get("a")
    cache.put("c", "c", size=4, owner=1)
    assert cache.get("b") and cache.get("a") and cache.get("c")
    cache.put("d", "d", size=3, owner=1)
    assert [cache.get(key) for key in "abcd"] == ["a", None, "c", "d"]


def test_by_whoever_holds_the_most():
    cache = Cache(budget=10)
    for key, size, owner in [("a", 2, 1), ("b", 4, 2), ("c", 4, 2), ("d", 4, 2), ("e", 1, 3)]:
        cache.put(key, key, size, owner)
    assert [cache.get(key) for key in "abcde"] == ["a", None, None, "d", "e"]
    cache.put("f", "f", 11, 3)
    assert list(cache.items) == ["f"]


def test_sizes_are_close_to_what_the_allocator_gave():
    match_list(10, Format.SINGLE)
    tracemalloc.start()
    draw = Draw(tuple(Player(f"{'🔥' * 50}{it}") for it in range(1000)), Pairing.SEEDED)
    assert draw.ready
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.7 < size_of(draw) / allocated < 1.3


async def test_one_users_uploads_do_not_expire_anothers_preview(standin, run_bot, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.publisher.DRAFT_BYTES", 200_000)
    async with run_bot():
        await standin.ready()
        mine = await previewed(standin, SHEET, user=5)
        theirs = [await previewed(standin, SHEET) for _ in range(6)]
        assert not (await standin.press(theirs[0], "Post")).messages
        assert (await standin.press(mine, "Post", user=5)).reply.files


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


async def test_large_events_take_turns_and_a_small_one_passes_them(server):
    roster = "\n".join(f"{'p' * 90}{it}" for it in range(1100))
    *large, small = [await posted(server, it) for it in (roster, roster, roster, "Ida\nMax")]
    forms = [
        await server.press(post, "Change", user=it, permissions=8192)
        for it, post in enumerate(large)
    ]
    edits, server.faults["edit"] = server.requests["edit"], [slow := asyncio.Event()]
    sent = [await server.submit(form, withdraw="#7", wait=False) for form in forms]
    await until(lambda: server.requests["edit"] > edits)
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
    reply = (await server.ask("draw", file=roster.encode(), protect=100)).reply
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


@pytest.mark.parametrize(
    ("route", "command", "options", "text"),
    [
        ("respond", "meet", {"n": 2, "a": 1, "b": 2}, "did not take my reply"),
        ("respond", "draw", {}, "did not take my reply"),
        ("download", "draw", {"file": b"Ida\nMax"}, "could not download"),
    ],
)
async def test_every_wait_has_a_deadline(server, clock, route, command, options, text):
    server.faults[route] = [asyncio.Event()]
    started = clock()
    assert text in (await server.ask(command, **options)).reply.text
    assert clock() - started < 30


@pytest.mark.parametrize("is_workbook", [False, True])
async def test_only_a_few_large_files_are_held_until_they_are_posted(server, is_workbook):
    large = workbook({"A1": "Ida", "A2": "Max"}) if is_workbook else b"Ida\nMax" + b"\n" * 2**14
    server.faults["edit"] = [slow := asyncio.Event()] * 2
    sent = [await server.send("draw", file=large, user=user) for user in range(4)]
    await until(lambda: server.requests["edit"] == 2)
    assert (await posted(server, "Ida\nMax")).files
    await asyncio.sleep(0.3 * is_workbook)
    assert (server.requests["edit"], server.requests["download"]) == (3, 5 if is_workbook else 3)
    slow.set()
    assert all([(await server.settle(it)).reply.files for it in sent])


@pytest.mark.parametrize(("length", "is_large"), [(2**14, False), (2**14 + 1, True)])
def test_a_text_is_large_by_its_length(length, is_large):
    assert Draft(0, [Source("x" * length)], DrawOptions(), None, "en").is_large == is_large


@pytest.mark.parametrize("fault", [lambda: web.Response(status=502), asyncio.Event])
async def test_a_defer_that_was_applied_but_not_confirmed_is_finished(server, clock, fault):
    server.faults["respond"] = [Applied(fault()), refusal(40060)]
    assert (await server.ask("bracket", n=4)).reply.files


async def test_one_that_another_instance_answered_is_left_to_it(server, problems):
    server.faults["respond"] = [refusal(40060)]
    await server.send("bracket", n=4)
    await until(problems)
    assert "Too late" in problems()[0].getMessage() and server.requests["edit"] == 0


@pytest.mark.parametrize("private", [False, True])
async def test_a_bug_after_the_defer_leaves_only_a_private_apology(server, monkeypatch, private):
    monkeypatch.setattr("bot.interactions.attachments.picture", lambda *_: 1 / 0)
    reply = (await server.ask("bracket", n=4, private=private)).reply
    assert reply.private and reply.text.startswith("Sorry")


async def test_work_cut_short_by_a_stop_is_apologised_for(standin, run_bot, held, monkeypatch):
    monkeypatch.setattr("bot.interactions.in_flight.FINISH_SECONDS", 0.05)
    async with run_bot():
        await standin.ready()
        command = await standin.send("bracket", n=4)
        form = await standin.submit(await standin.ask("draw"), "Ida\nMax", wait=False)
        await until(lambda: command.deferred and form.deferred)
        await asyncio.sleep(0.02)
    assert all(it.reply.private and "restarting" in it.reply.text for it in (command, form))


async def test_a_stop_lets_a_forms_answer_finish(standin, run_bot):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, "Ida\nMax")
        standin.latency = 0.05
        asking = asyncio.create_task(ask(standin, post, "Ida"))
        await until(lambda: standin.requests["respond"] == 3)
    assert (await asking).endswith("Max")


@pytest.mark.parametrize("status", [500, 503])
async def test_a_defer_that_only_ever_fails_is_carried_on_from(server, clock, status):
    server.faults["respond"] = [Applied(web.Response(status=status))]
    server.faults["respond"] += [web.Response(status=status) for _ in range(4)]
    assert (await server.ask("bracket", n=4)).reply.files


async def test_but_not_one_that_has_expired_meanwhile(server, clock, problems):
    server.faults["respond"] = [web.Response(status=502), refusal(10062, 404)]
    await server.send("bracket", n=4)
    await until(problems, every=0.5)
    assert "Too late" in problems()[0].getMessage() and server.requests["edit"] == 0


async def test_a_private_refusal_takes_one_edit(server):
    reply = (await server.ask_about("Draw a bracket", "Ida")).reply
    assert "at least 2 players" in reply.text and server.requests["follow_up"] == 0


async def test_a_draw_that_was_just_posted_or_changed_is_not_downloaded(server):
    post = (await server.ask("draw", players="Ida, Max, Zed")).reply
    await organise(server, post, "Change", withdraw="Zed")
    assert "Play now" in await ask(server, post, "Ida") and server.requests["download"] == 0


async def test_typed_players_have_no_header(server):
    assert names((await server.ask("draw", players="Name, Team")).reply) == ["Name", "Team"]


def test_an_error_with_no_words_goes_by_its_type():
    assert in_one_line(ConnectionResetError()) == "ConnectionResetError"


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
