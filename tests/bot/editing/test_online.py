"""Calls to play, players' own reports, and results that are lost and found."""

import asyncio

import pytest
from aiohttp import web

from bot.text.wording import LANGUAGES
from tests.bot.journeys import UNDO, changes, organise, posted, previewed, ready, record
from tests.bot.samples import SHEET, SIX, mentions
from tests.standin.payloads import guild_id
from tests.standin.server import Applied, Late, refusal, until


def link(post):
    return f"https://discord.com/channels/{guild_id(0)}/{guild_id(0) + 1}/{post.id}"


async def heard(exchange, count=1):
    await until(lambda: len(exchange.announcements) >= count)
    return exchange.announcements


async def online(server, size, extra="", **options):
    ids = [server.add_person(f"p{it + 1}") for it in range(size)]
    exchange = await server.ask("draw", players=mentions(ids) + extra, online=True, **options)
    await heard(exchange)
    return exchange, ids


async def enter(server, post, button="Results", user=2002, **fields):
    return await server.submit(await server.press(post, button, user=user), **fields)


async def test_saved_says_what_is_now_ready_and_the_end_is_announced_once(server):
    post = await posted(server, "Ida\nMax\nZed", title="Cup")
    first = await enter(server, post, tapped=["Max"])
    assert first.reply.text.splitlines()[1:] == [
        "Max beat Zed (match 1)",
        *("**Now ready**", "Match 2: #1 Ida v #2 Max"),
        f"-# The post: {link(post)}",
    ]
    (final,) = await heard(await enter(server, post, tapped=["Max"]))
    assert not final.pinged and final.text.splitlines() == [
        *("**Cup**", "🏆 **Max** is the champion.", "**2nd** Ida", "**3rd** Zed"),
        f"-# The post: {link(post)}",
    ]
    renamed = await enter(server, post, "Change", rename="Zed > Zeb")
    await enter(server, post, reopen="2")
    assert "**Ida** is" in (await heard(await enter(server, post, tapped=["Ida"])))[0].text
    assert not first.announcements and not renamed.announcements


async def test_an_online_event(server):
    exchange, ids = await online(server, 3, ", @everyone_")
    post, (call,) = exchange.reply, exchange.announcements
    assert "-# Online:" in post.text and not post.pinged
    assert call.pinged == set(ids) and call.text.splitlines() == [
        "**Play now**",
        rf"Match 1: p1 <@{ids[0]}> v \@everyone\_",
        f"Match 2: p2 <@{ids[1]}> v p3 <@{ids[2]}>",
        f"-# When it ends, press Results on the post: {link(post)}",
    ]
    opened = await server.press(post, "Results", user=ids[2], locale="ko")
    assert [it["label"] for it in opened.fields["tapped"]["options"]] == ["p2", "p3"]
    (told,) = await heard(await server.submit(opened, tapped=["p2"]))
    assert told.text == f"p2 beat p3 (match 2), reported by p3\n-# The post: {link(post)}"
    assert "no match ready" in (await server.press(post, "Results", user=ids[1])).reply.text

    (call,) = await heard(await enter(server, post, user=ids[0], tapped=["p1"]))
    assert (
        call.pinged == set(ids[:2]) and "reported by p1\n**Play now**\nMatch 3: p1 <@" in call.text
    )
    assert [author for _, author, *_ in record(post)["log"]] == [str(ids[2]), str(ids[0])]


async def test_reopening_pings_nobody_twice_for_a_match(server):
    exchange, ids = await online(server, 3)
    post, pinged = exchange.reply, []
    for fields in [{"tapped": ["p2"]}, {"reopen": "1"}] * 2 + [{"tapped": ["p3"]}]:
        (call,) = await heard(await enter(server, post, **fields))
        assert "reported" not in call.text
        pinged.append(call.pinged)
    assert pinged == [set(ids[:2]), set(), set(), set(), {ids[2]}]
    late = server.add_person("late")
    (call,) = await heard(await enter(server, post, "Change", withdraw="p1", members=[late]))
    assert call.pinged == {late}


async def test_who_may_report(server):
    def is_refused(exchange):
        return "Only this draw's author" in exchange.reply.text

    exchange, ids = await online(server, 4)
    post = exchange.reply
    assert is_refused(await server.press(post, "Results", user=5))
    assert is_refused(await server.press(post, "Change", user=ids[0]))
    everybodys, change = [await server.press(post, it) for it in ("Results", "Change")]
    for tapped in (["p1", "p2"], ["p2"]):
        assert is_refused(await server.submit(everybodys, tapped=tapped, user=ids[0]))
    assert is_refused(await server.submit(change, withdraw="p4", user=ids[0]))

    opened = await server.press(post, "Results", user=ids[0])
    assert "went offline" in await organise(server, post, "Change", other=["Go offline"])
    assert is_refused(await server.submit(opened, tapped=["p1"]))
    assert is_refused(await server.press(post, "Results", user=ids[0]))
    assert changes(post) == [["online", False]] and "Online" not in post.text


async def test_an_entrant_is_asked_to_press_again_while_the_record_is_slow(server, clock):
    exchange, ids = await online(server, 2)
    exchange.reply.uploads += 1
    server.faults["download"] = [slow := asyncio.Event()]
    assert (
        "still loading" in (await server.press(exchange.reply, "Results", user=ids[0])).reply.text
    )
    slow.set()


async def test_the_ways_to_go_online(server):
    ida = server.add_person("ida")
    quiet = await server.ask("draw", players=f"<@{ida}>, Max")
    (call,) = await heard(went := await enter(server, quiet.reply, "Change", other=["Go online"]))
    assert "went online" in went.reply.text
    assert call.pinged == {ida} and not quiet.announcements
    assert list((await server.press(quiet.reply, "Results")).fields) == ["tapped", "winners"]

    saved = quiet.reply.files["draw.bracket"]
    assert "Online" not in (await server.ask("draw", file=saved)).reply.text
    assert await heard(await server.ask("draw", file=saved, online=True))
    await organise(server, quiet.reply, "Change", other=UNDO)
    assert "Online" not in quiet.reply.text

    assert await heard(await server.submit(await server.ask("draw", online=True), "Ida\nMax"))
    preview = await previewed(server, SHEET)
    await server.press(preview, "Go online")
    assert "Online: members are pinged" in preview.text and "Go offline" in preview.buttons
    assert await heard(await server.press(preview, "Post"))


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize(("size", "count"), [(64, 2), (256, 3)])
async def test_a_large_first_round_takes_a_few_messages_at_most(server, locale, size, count):
    exchange, ids = await online(server, size, locale=locale)
    calls = await heard(exchange, count)
    pinged = [member for call in calls for member in call.pinged]
    assert all(link(exchange.reply) in call.text for call in calls)
    assert len(pinged) == len(set(pinged)) == min(size, 128) and set(pinged) <= set(ids)
    assert ("64" in calls[-1].text.splitlines()[-2].partition("…")[2]) == (size > 128)


async def test_a_call_that_fails_is_owned_up_to_and_not_repeated(server):
    server.faults["follow_up"] = [Applied(web.Response(status=502))]
    exchange = await server.ask("draw", players="Ida, Max", online=True)
    await until(lambda: len(exchange.messages) == 3)
    assert len(exchange.announcements) == 1 and "tell the players" in exchange.messages[2].text


async def test_reports_that_wait_share_an_edit_and_a_bad_one_sinks_nobody(server, clock):
    exchange, ids = await online(server, 32)
    post, post.is_old = exchange.reply, True
    forms = [await server.press(post, "Results", user=it) for it in ids[:16] + ids[-1:]]
    server.faults["edit"] = [slow := asyncio.Event()]
    sent = [
        await server.submit(it, tapped=[f"p{32 - at if at < 16 else 1}"], wait=False)
        for at, it in enumerate(forms)
    ]
    await until(lambda: all(it.deferred for it in sent))
    slow.set()
    replies = [(await server.settle(it)).reply.text for it in sent]
    assert ["**Saved.**" in it for it in replies] == [True] * 16 + [False]
    assert "**Nothing was saved.**\nThat match was already decided" in replies[-1]
    assert len(changes(post)) == 16 and post.edits <= 3


async def test_a_submission_that_discord_refuses_fails_no_other(server, clock):
    post = await posted(server, SIX)
    results, change = [await server.press(post, it) for it in ("Results", "Change")]
    server.faults["edit"] = [slow := asyncio.Event(), refusal(200000), refusal(200000)]
    sent = [await server.submit(results, tapped=["Bo"], wait=False)]
    await until(lambda: len(server.faults["edit"]) == 2)
    for form, fields in ((change, {"rename": "Ida > Rude"}), (results, {"tapped": ["Cy"]})):
        sent.append(await server.submit(form, wait=False, **fields))
        await until(lambda: sent[-1].deferred)
    await asyncio.sleep(0.1)
    slow.set()
    replies = [(await server.settle(it)).reply.text for it in sent]
    assert "**Nothing was saved.**\nThis server's AutoMod" in replies[1]
    assert changes(post) == [["won", 5], ["won", 6]]


async def test_one_user_has_four_submissions_waiting_at_most(server):
    post = await posted(server, SIX)
    opened = await server.press(post, "Results")
    server.faults["edit"] = [slow := asyncio.Event()]
    sent = [await server.submit(opened, tapped=["Bo"], wait=False) for _ in range(4)]
    await until(lambda: all(it.deferred for it in sent))
    assert "already have 4" in (await server.submit(opened, tapped=["Bo"])).reply.text
    slow.set()


@pytest.mark.parametrize("answer", [lambda: web.Response(status=504), asyncio.Event])
async def test_an_edit_that_lands_late_erases_nothing_for_long(server, clock, answer):
    post = await posted(server, SIX)
    server.faults["edit"] = [Late(seconds=45, answer=answer())]
    assert "**Saved.**" in await organise(server, post, "Results", tapped=["Bo"])
    second = await enter(server, post, tapped=["Cy"])
    await until(lambda: len(changes(post)) == 1, 60, every=0.6)
    await asyncio.sleep(200)
    assert changes(post) == [["won", 5], ["won", 6]] and len(ready(post)) == 2
    assert "Saved" in second.reply.text


async def test_what_was_undone_stays_undone(server, clock):
    post = await posted(server, SIX)
    server.faults["edit"] = [Late(seconds=6, answer=web.Response(status=504))]
    await organise(server, post, "Results", tapped=["Bo"])
    await organise(server, post, "Change", other=UNDO)
    await asyncio.sleep(200)
    assert [kind for kind, _ in changes(post)] == ["won", "undid"] and post.edits == 5


async def test_an_unconfirmed_edit_that_landed_is_still_announced(server, clock, caplog):
    exchange, ids = await online(server, 3)
    server.faults["edit"] = [Applied(asyncio.Event())]
    (call,) = await heard(await enter(server, exchange.reply, tapped=["p2"]))
    assert call.pinged == set(ids[:2]) and "Could not save to a post" in caplog.text


@pytest.mark.parametrize(("second", "is_kept"), [("Cy", True), ("Una", False)])
async def test_two_instances_overlap(standin, run_bot, clock, second, is_kept):
    """Each has one shard here, so that the test can choose which of them takes a form."""
    async with run_bot(shard_count=2, shard_ids=(0,)), run_bot(shard_count=2, shard_ids=(1,)):
        await standin.ready(shards=2)
        post = await posted(standin, SIX)
        forms = [await standin.press(post, "Results", server=it) for it in (0, 1)]
        standin.faults["edit"] = [slow := asyncio.Event()]
        first = await standin.submit(forms[0], tapped=["Bo"], wait=False)
        await until(lambda: not standin.faults["edit"])
        other = await standin.submit(forms[1], tapped=[second])
        slow.set()
        assert "Saved" in (await standin.settle(first)).reply.text
        await asyncio.sleep(30)
        assert changes(post) == [["won", 5], ["won", 6]][: 1 + is_kept]
        await asyncio.sleep(200)
    told = other.messages[1:]
    assert ["overwrote it" in it.text and "Una beat Bo" in it.text for it in told] == [True] * (
        not is_kept
    )


@pytest.mark.parametrize("can_edit", [True, False])
async def test_a_stop_takes_its_second_look_at_once(standin, run_bot, can_edit):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        at_first = post.files
        saved = await enter(standin, post, "Change", withdraw="Bo")
        post.files, post.uploads = at_first, post.uploads + 1
        standin.faults["edit"] = [None if can_edit else refusal(160005)]
    assert (len(changes(post)), len(saved.messages)) == ((1, 1) if can_edit else (0, 2))
    assert can_edit or saved.messages[1].text.endswith("What you typed:\nBo")


async def test_a_match_is_called_again_for_a_new_player_but_not_for_a_new_name(server):
    exchange, _ = await online(server, 1, ", Max")
    renamed = await enter(server, exchange.reply, "Change", rename="p1 > Ida")
    replaced = await enter(server, exchange.reply, "Change", withdraw="Max", add="Zed")
    assert "Ida v Zed" in (await heard(replaced))[0].text and not renamed.announcements


async def test_a_copy_can_go_online_in_its_preview(server):
    post = await posted(server, SIX)
    preview = (await server.ask_about("Draw a bracket", files=post.files)).reply
    assert list(preview.buttons) == ["Post", "Go online"]


async def test_restoring_a_result_repeats_no_call(server, clock):
    exchange, _ = await online(server, 3)
    post, at_first = exchange.reply, exchange.reply.files
    await heard(saved := await enter(server, post, tapped=["p2"]))
    post.files, post.uploads = at_first, post.uploads + 1
    await asyncio.sleep(30)
    assert (len(changes(post)), len(saved.announcements)) == (1, 1)
