"""Edits that are slow, refused or overwritten, and stops: nothing is lost in silence."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.tracing import Trace

from bot.posts.editing.access import PostAccess
from tests.bot.editing.nights import Night, slow_pictures
from tests.bot.journeys import CALL_AGAIN, UNDO, changes, organise, posted, previewed, ready, record
from tests.bot.samples import SIX
from tests.standin.server import Applied, Late, answer, rate_limit, refusal, until


async def enter(server, post, button="Results", user=2002, **fields):
    return await server.submit(await server.press(post, button, user=user), **fields)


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


@pytest.mark.parametrize("fault", [lambda: web.Response(status=504), asyncio.Event])
async def test_an_edit_that_lands_late_erases_nothing_for_long(server, clock, fault):
    post = await posted(server, SIX)
    server.faults["edit"] = [Late(seconds=45, answer=fault())]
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
async def test_a_stop_looks_at_once_and_repeats_a_look_that_fails(
    standin, run_bot, clock, can_edit
):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        at_first = post.files
        saved = await enter(standin, post, "Change", withdraw="Bo")
        await asyncio.sleep(30)
        overwrite(post, at_first)
        standin.faults["edit"] = [refusal(160005) for _ in range(1 if can_edit else 100)]
        started = clock()
    assert clock() - started < 25
    assert (len(changes(post)), len(saved.messages)) == ((1, 1) if can_edit else (0, 2))
    assert can_edit or saved.messages[1].text.endswith("What you typed:\nBo")
    assert can_edit or "overwrote it" in saved.messages[1].text


async def test_a_copy_can_go_online_in_its_preview(server):
    post = await posted(server, SIX)
    preview = (await server.ask_about("Draw a bracket", files=post.files)).reply
    assert list(preview.buttons) == ["Carry on", "New draw, same players", "Go online"]


FINAL_CALL = ["Semi-final: p2 beat p3 · by Org", "**Play now**", "Final: @p1 v @p2"]


def overwrite(post, files):
    post.files, post.uploads = files, post.uploads + 1


@pytest.fixture
def two_instances(standin, run_bot):
    """Each has one shard, so that `server` chooses which of them takes a form."""

    @asynccontextmanager
    async def running():
        async with run_bot(shard_count=2, shard_ids=(0,)), run_bot(shard_count=2, shard_ids=(1,)):
            await standin.ready(shards=2)
            yield Night(standin)

    return running


@pytest.mark.parametrize("dropped", [0, 1, 2])
async def test_an_unconfirmed_edit_that_lands_on_any_try_is_saved_and_called(
    night, caplog, dropped
):
    await night.open(3)
    failures = [web.Response(status=502) for _ in range(dropped)]
    night.server.faults["edit"] = [*failures, Applied(asyncio.Event())]
    assert (await night.organise(tapped=["p2"])).reply.text.startswith("**Saved.**")
    assert await night.lines(200) == FINAL_CALL and "Could not save to a post" in caplog.text


async def test_an_edit_that_lands_after_it_was_given_up_on_is_still_called(night):
    await night.open(3)
    night.server.faults["edit"] = [Late(30, web.Response(status=504)) for _ in range(3)]
    assert "cannot tell" in (await night.organise(tapped=["p2"])).reply.text
    assert await night.lines(200) == FINAL_CALL


async def test_two_unconfirmed_edits_in_a_row_lose_no_call(night):
    await night.open(6)
    night.server.faults["edit"] = [Applied(asyncio.Event()) for _ in range(2)]
    await asyncio.gather(*(night.organise(tapped=[winner]) for winner in ("p4", "p3")))
    calls = [line for line in await night.lines(200) if "@" in line]
    assert sorted(calls) == ["Semi-final: @p1 v @p4", "Semi-final: @p2 v @p3"]


async def test_restoring_a_result_repeats_no_call_and_keeps_its_pings(night):
    await night.open(3)
    at_first = night.post.files
    await night.organise(tapped=["p2"])
    await night.news()
    overwrite(night.post, at_first)
    assert await night.lines(200) == [] and len(changes(night.post)) == 1
    await night.organise(reopen="1", winners="p2 beat p3")
    assert not any("Final" in line for line in await night.lines())


async def test_a_result_that_was_entered_again_and_undone_does_not_come_back(two_instances, clock):
    async with two_instances() as night:
        night.post = await posted(night.server, SIX)
        at_first = night.post.files
        await night.organise(tapped=["Bo"])
        overwrite(night.post, at_first)
        await night.organise(tapped=["Bo"], server=1)
        await night.organise("Change", other=UNDO, server=1)
        await asyncio.sleep(200)
    assert "Una v #5 Bo" in night.post.text and len(record(night.post)["log"]) == 3


async def test_a_form_that_reached_two_instances_fails_nobody(two_instances, clock):
    async with two_instances() as night:
        server = night.server
        night.post = await posted(server, SIX)
        at_first = night.post.files
        first = await night.organise(tapped=["Bo"])
        again = await server.settle(await server.deliver_again(first, server=1))
        assert again.reply.text == "**Saved.**"
        overwrite(night.post, at_first)
        assert "Saved" in (await night.organise(tapped=["Cy"], server=1)).reply.text
        await asyncio.sleep(200)
    assert sorted(changes(night.post)) == [["won", 5], ["won", 6]]


async def test_two_instances_that_save_the_final_together_announce_one_ending(two_instances, clock):
    async with two_instances() as night:
        server = night.server
        await night.open(2)
        forms = [await night.press(night.post, f"p{it + 1}", server=it) for it in (0, 1)]
        server.faults["edit"] = [together := asyncio.Event()] * 2
        for form in forms:
            await server.submit(form, winner="p1", wait=False)
        await until(lambda: not server.faults["edit"])
        together.set()
        assert (await night.lines(200))[1:] == ["🏆 **p1** is the champion.", "**2nd** p2"]


async def test_the_channel_hears_that_a_result_was_lost_for_good(two_instances, clock):
    async with two_instances() as night:
        await night.open(3)
        at_first = night.post.files
        await night.organise(tapped=["p2"])
        await night.news(3)
        overwrite(night.post, at_first)
        await night.organise(tapped=["p3"], server=1)
        assert (await night.lines(300))[3:] == [
            "No longer recorded: Semi-final: p2 beat p3",
            "Semi-final: p3 beat p2 · by Org",
            "**Called off:** Final: p1 v @p2",
            *("**Play now**", "Final: @p1 v @p3"),
        ]


async def test_the_channel_hears_that_a_withdrawal_was_lost_for_good(two_instances, clock):
    async with two_instances() as night:
        await night.open(4)
        at_first = night.post.files
        await night.organise("Change", withdraw="p2")
        await night.news(3)
        overwrite(night.post, at_first)
        await night.organise(tapped=["p3"], server=1)
        assert (await night.lines(300))[-2:] == [
            "**No longer recorded,** because another edit overwrote it:",
            "p2 withdrew · by Org",
        ]


@pytest.mark.parametrize(
    ("route", "fault", "outcome"),
    [
        ("edit", asyncio.Event, "I cannot tell"),
        ("edit", lambda: rate_limit(8, 30046), "Nothing was saved"),
        ("fetch", asyncio.Event, "Nothing was saved"),
    ],
)
async def test_a_stop_answers_whoever_is_waiting(standin, run_bot, clock, route, fault, outcome):
    async with run_bot():
        await standin.ready()
        opened = await standin.press(await posted(standin, SIX), "Change")
        standin.faults[route] = [fault() for _ in range(3)]
        waiting = await standin.submit(opened, withdraw="Bo", wait=False)
        await until(lambda: len(standin.faults[route]) == 2)
    assert outcome in waiting.reply.text
    assert waiting.reply.text.endswith("What you typed:\nBo")


async def test_a_loss_whose_repair_a_stop_cuts_short_is_told(standin, run_bot, clock):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        at_first = post.files
        saved = await enter(standin, post, "Change", withdraw="Bo")
        overwrite(post, at_first)
        standin.faults["edit"] = [asyncio.Event()]
    told = saved.messages[1].text  # The repair was sent, and may yet land.
    assert "may have erased it" in told and "overwrote" not in told and told.endswith("\nBo")


@pytest.mark.parametrize("can_look", [True, False])
async def test_a_stop_sends_the_last_calls_or_says_that_it_could_not(
    standin, run_bot, clock, can_look
):
    night = Night(standin)
    async with run_bot():
        await standin.ready()
        await night.open(3)
        standin.faults["fetch"] = [None, *(asyncio.Event() for _ in range(1 if can_look else 9))]
        saved = await night.organise(tapped=["p2"])
    assert await night.lines() == FINAL_CALL * can_look
    assert can_look or saved.messages[1].text.endswith("**Call the ready matches again**.")


async def test_after_resharding_the_bot_still_looks_for_late_edits(standin, run_bot, clock):
    standin.faults["gateway_info"] = [web.Response(status=503)]
    standin.recommended_shards, standin.gateway.close_with = 2, 4011
    async with run_bot():
        await asyncio.sleep(10)
        standin.gateway.close_with = None
        await until(lambda: len(standin.gateway.sockets) == 2, 600, every=0.5)
        await test_an_edit_that_lands_late_erases_nothing_for_long(
            standin, clock, lambda: web.Response(status=504)
        )


async def test_a_repair_that_is_refused_at_every_planned_look_is_tried_again(night):
    await night.open(3)
    at_first = night.post.files
    await night.organise(tapped=["p2"])
    await night.news(3)
    overwrite(night.post, at_first)
    night.server.faults["edit"] = [refusal(160005) for _ in range(5)]
    assert await night.lines(400) == [] and len(changes(night.post)) == 1


async def test_a_post_that_can_never_be_read_is_given_up_on(night):
    await night.open(3)
    await night.organise(tapped=["p2"])
    await night.news(3)
    night.server.faults["fetch"] = unmet = [refusal(160005) for _ in range(100)]
    await asyncio.sleep(3600)
    assert 100 - len(unmet) == 4 + 8  # Four looks take two minutes, and then there is one a minute.


async def test_a_submission_that_certainly_failed_needs_no_look(server, clock):
    opened = await server.press(await posted(server, SIX), "Results")
    await asyncio.sleep(200)
    server.faults["edit"] = [refusal(160005)]
    assert "Nothing was saved" in (await server.submit(opened, tapped=["Bo"])).reply.text
    server.faults["fetch"] = unmet = [refusal(160005)]
    await asyncio.sleep(200)
    assert unmet


async def test_an_edit_that_lands_during_a_stop_is_called_without_another_look(
    standin, run_bot, clock
):
    night = Night(standin)
    async with run_bot():
        await standin.ready()
        await night.open(3)
        opened = await standin.press(night.post, "Results")
        standin.faults["edit"] = [slow := asyncio.Event()]
        await standin.submit(opened, tapped=["p2"], wait=False)
        await until(lambda: not standin.faults["edit"])
        standin.faults["fetch"] = [asyncio.Event()]
        asyncio.get_running_loop().call_later(2, slow.set)
    assert await night.lines() == FINAL_CALL


async def test_a_call_that_is_overtaken_by_its_undo_is_called_off_again(two_instances, clock):
    async with two_instances() as night:
        await night.open(3)
        night.server.faults["follow_up"] = [None, slow := asyncio.Event()]  # The first is "Saved".
        await night.organise(tapped=["p2"])
        await until(lambda: not night.server.faults["follow_up"], every=0.6)
        await night.organise("Change", other=UNDO, server=1)
        await night.news(3)
        slow.set()
        assert await night.lines(200) == [
            *FINAL_CALL,
            "Undone: Semi-final: p2 beat p3 · by Org",
            "**Called off:** Final: @p1 v p2",
            *("**Play now**", "Semi-final: @p2 v @p3"),
        ]


@pytest.mark.parametrize("seconds", [0.9, 1.7])
async def test_a_stop_among_16_slow_reports_saves_them_all_and_calls_every_match(
    standin, run_bot, clock, seconds
):
    night = Night(standin)
    async with run_bot():
        await standin.ready()
        night.ids = {f"p{it}": standin.add_person(f"p{it}") for it in range(1, 33)}
        rows = (f"{name} {'x' * 30},{name}" for name in night.ids)  # Its calls take two messages.
        sheet = "\n".join(["name,discord", *rows])
        night.post = await posted(standin, sheet, online=True, format="double")
        await night.news()
        winners = [f"p{seed}" for it in range(1, 9) for seed in (it, 17 - it)]
        forms = {winner: await night.press(night.post, winner) for winner in winners}
        standin.latency, sent = 0.4, []
        for winner, form in forms.items():
            sent.append(await standin.submit(form, winner=f"{winner} {'x' * 30}", wait=False))
            await asyncio.sleep(seconds / 16)
    assert len([line for line in await night.lines() if " v " in line and "@" in line]) == 16
    for told in ("".join(it.text for it in one.messages if it.private) for one in sent):
        assert "**Saved.**" in told and "try again" not in told, told


async def test_a_stop_that_cuts_saved_short_does_not_ask_to_try_again(standin, run_bot, clock):
    async with run_bot():
        await standin.ready()
        opened = await standin.press(await posted(standin, SIX), "Results")
        standin.faults["follow_up"] = [asyncio.Event()]
        sent = await standin.submit(opened, tapped=["Bo"], wait=False)
        await until(lambda: not standin.faults["follow_up"])
    assert sent.reply.text == "**Saved.**"


@pytest.mark.parametrize(("quiet", "least", "most"), [(0, 11, 14), (15, 0, 2), (200, 0, 2)])
async def test_a_stop_lasts_until_12_seconds_after_the_last_edit(
    standin, run_bot, clock, quiet, least, most
):
    async with run_bot():
        await standin.ready()
        await enter(standin, await posted(standin, SIX), tapped=["Bo"])
        await asyncio.sleep(quiet)
        started = clock()
    assert least <= clock() - started < most


async def test_a_stop_restores_what_is_overwritten_after_its_first_look(standin, run_bot, clock):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        asyncio.get_running_loop().call_later(9, overwrite, post, post.files)
        await enter(standin, post, tapped=["Bo"])
    assert changes(post) == [["won", 5]]


async def test_a_stop_tells_a_loss_for_good_before_a_host_kills_it(standin, run_bot, clock):
    async with run_bot():
        await standin.ready()
        other, post = [await posted(standin, SIX) for _ in range(2)]
        await enter(standin, other, tapped=["Una"])
        saved = await enter(standin, post, tapped=["Bo"])
        overwrite(post, other.files)
        told = asyncio.create_task(until(lambda: saved.messages[1:], seconds=4, every=0.6))
    await told
    assert "overwrote it" in saved.messages[1].text


@pytest.mark.parametrize("route", ["follow_up", "edit", "fetch"])
async def test_a_ban_with_no_wait_in_it_is_a_certain_refusal(night, caplog, route):
    await night.open(3)
    ban = answer({"message": "You are being blocked", "code": 0}, 429, Via="1.1")
    night.server.faults[route] = [None] * (route == "follow_up") + [ban]
    told = await night.organise(tapped=["p2"])
    assert await night.lines() == [] and "KeyError" not in caplog.text
    if route == "follow_up":
        await night.organise("Change", rename="p3 > Cy")
        assert (await night.lines())[-1] == FINAL_CALL[-1]
    else:
        assert told.reply.text.startswith("**Nothing was saved.**\nDiscord did not")


async def test_a_call_that_a_stop_cut_off_is_made_as_its_advice_says(standin, run_bot, clock):
    night = Night(standin)
    async with run_bot():
        await standin.ready()
        await night.open(3)
        opened = await standin.press(night.post, "Results")
        standin.faults["edit"] = [Applied(asyncio.Event())]
        sent = await standin.submit(opened, tapped=["p2"], wait=False)
        await until(lambda: changes(night.post))
    assert "cannot tell" in sent.reply.text and CALL_AGAIN[0] in sent.reply.text
    async with run_bot():
        await standin.ready()
        await night.organise("Change", other=CALL_AGAIN)
        assert await night.lines() == FINAL_CALL[1:]


async def test_the_author_hears_if_no_look_ever_lets_the_calls_go(night):
    await night.open(3)
    night.server.faults["fetch"] = [None, *(refusal(160005) for _ in range(100))]
    saved = await night.organise(tapped=["p2"])
    assert await night.lines(800) == [] and CALL_AGAIN[0] in saved.messages[1].text


async def test_a_new_posts_failed_call_does_not_erase_a_first_result(night):
    server = night.server
    server.faults["follow_up"] = [refusal(50013, 403), slow := asyncio.Event()]
    opening = await server.send("draw", players="Ida, Max, Zed, Una", online=True)
    await until(lambda: not server.faults["follow_up"])
    night.post = opening.messages[0]
    await night.organise(tapped=["Ida"])
    slow.set()
    await until(lambda: server.requests["fetch_follow_up"], every=0.6)
    assert changes(night.post) == [["won", 1]]
    await night.organise("Change", rename="Ida > Di")
    assert "".join(await night.lines()).count("Semi-final: Max v Zed") == 1


@pytest.mark.parametrize("code", [0, 20028])
async def test_a_long_rate_limit_is_a_certain_refusal_whatever_its_code(server, clock, code):
    opened = await server.press(await posted(server, SIX), "Results")
    server.faults["edit"], started = [rate_limit(1163, code)], clock()
    told = (await server.submit(opened, tapped=["Bo"])).reply.text
    assert told.startswith("**Nothing was saved.**") and "wait 1163 s" in told
    assert clock() - started < 3


async def test_a_short_rate_limit_is_waited_out_for_a_call_too(night):
    await night.open(3)
    night.server.faults["follow_up"] = [None, rate_limit(0.3, 20028)]
    await night.organise(tapped=["p2"])
    assert await night.lines() == FINAL_CALL


async def test_meet_does_not_pay_for_the_tracing_that_an_edit_needs(server, monkeypatch):
    await organise(server, await posted(server, SIX), "Results", tapped=["Bo"])
    await server.ask("meet", n=4, a=1, b=2)
    await asyncio.sleep(0.05)
    traced = []
    monkeypatch.setattr("aiohttp.client.Trace", lambda *args: traced.append(args) or Trace(*args))
    await server.ask("meet", n=4, a=1, b=2)
    assert traced == []
    await posted(server, SIX)
    assert traced


async def test_a_rate_limit_that_is_a_web_page_is_a_certain_refusal(server, clock):
    opened = await server.press(await posted(server, SIX), "Results")
    server.faults["edit"] = [web.Response(status=429, text="<h1>1015", content_type="text/html")]
    assert "Nothing was saved" in (await server.submit(opened, tapped=["Bo"])).reply.text


async def test_a_request_after_a_single_try_is_repeated_as_usual(server, clock):
    preview = await previewed(server, SIX)
    other = await server.press(await posted(server, SIX), "Results")
    server.faults["edit"] = [slow := asyncio.Event(), web.Response(status=502)]
    await server.submit(other, tapped=["Bo"], wait=False)  # It keeps the tracing on.
    await until(lambda: len(server.faults["edit"]) == 1)
    await server.press(preview, "Post")
    assert preview.text == "Posted."
    slow.set()


async def test_a_busy_post_watches_each_change_only_while_its_author_can_be_told(server, clock):
    post = await posted(server, SIX)
    before = dict(post.files)
    for name in ("Ida", "Max", "Bo", "Cy", "Una", "Zed"):
        await organise(server, post, "Change", rename=f"{name} > {name} Berg")
        await asyncio.sleep(115)
    await organise(server, post, "Results", tapped=["Bo Berg"])
    post.files, post.uploads = before, post.uploads + 1
    await asyncio.sleep(200)
    assert "Zed Berg" in post.text and "Ida Berg" not in post.text


async def test_a_stop_after_an_unconfirmed_edit_looks_again_at_its_last_chance(
    standin, run_bot, clock
):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        standin.faults["edit"] = [Late(seconds=18, answer=web.Response(status=504))]
        for winner in ("Bo", "Cy"):
            await enter(standin, post, tapped=[winner])
        started = clock()
    assert clock() - started < 25
    await asyncio.sleep(30)
    assert changes(post) == [["won", 5], ["won", 6]]


@pytest.mark.parametrize(("quiet", "least", "most"), [(100, 18, 20), (125, 0, 2)])
async def test_an_unconfirmed_edit_holds_a_stop_up_for_two_minutes_only(
    standin, run_bot, clock, quiet, least, most
):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        standin.faults["edit"] = [web.Response(status=504)]
        await enter(standin, post, tapped=["Bo"])
        await asyncio.sleep(quiet - 20)
        await enter(standin, post, tapped=["Cy"])
        await asyncio.sleep(20)
        started = clock()
    assert least <= clock() - started < most


async def test_a_stop_tells_every_loss_however_slow_the_first_repair(
    standin, run_bot, clock, monkeypatch
):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, SIX)
        at_first = post.files
        saved = [await enter(standin, post, tapped=[winner]) for winner in ("Bo", "Cy")]
        overwrite(post, at_first)
        monkeypatch.setattr(PostAccess, "work", lambda *_: asyncio.sleep(60))
    assert ["overwrote it" in it.messages[-1].text for it in saved] == [True, True]


@pytest.mark.parametrize("is_repair", [False, True])
async def test_an_edit_that_was_slow_to_make_erases_nothing_that_was_saved_meanwhile(
    server, clock, monkeypatch, is_repair
):
    other, post = [await posted(server, SIX) for _ in range(2)]
    await enter(server, other, tapped=["Cy"])
    at_first = post.files
    if is_repair:
        await enter(server, post, tapped=["Bo"])
        await asyncio.sleep(117)  # Only the last look is left.
        overwrite(post, at_first)
    slow_pictures(monkeypatch, 6)
    asyncio.get_running_loop().call_later(5, overwrite, post, other.files)
    edits = post.edits
    if not is_repair:
        assert (await enter(server, post, tapped=["Bo"])).reply.text.startswith("**Saved.**")
    await asyncio.sleep(20)
    assert changes(post) == [["won", 6], ["won", 5]] and post.edits == edits + 1


@pytest.mark.parametrize(("seconds", "fetches"), [(0.5, 1), (1.5, 2)])
async def test_only_a_reading_over_a_second_old_is_checked(
    server, clock, monkeypatch, seconds, fetches
):
    post = await posted(server, SIX)
    slow_pictures(monkeypatch, seconds)
    await enter(server, post, tapped=["Bo"])
    assert server.requests["fetch"] == fetches and changes(post) == [["won", 5]]


async def test_a_withdrawal_that_lands_after_it_was_given_up_on_is_announced_and_watched(
    night, caplog
):
    await night.open(4)
    at_first = night.post.files
    night.server.faults["edit"] = [Late(10, web.Response(status=504)) for _ in range(3)]
    assert "cannot tell" in (await night.organise("Change", withdraw="p2")).reply.text
    assert "p2 withdrew · by Org" in await night.lines(40)
    overwrite(night.post, at_first)
    await night.news(200)
    assert changes(night.post) == [["withdrew", 2]] and "is missing from its post" in caplog.text


async def test_a_dead_token_does_not_end_the_watch_on_other_peoples_results(night):
    await night.open(4)
    at_first = night.post.files
    await night.organise(tapped=["p1"])
    await night.news()
    opened = await night.server.press(night.post, "Results")
    night.server.faults["follow_up"] = [refusal(10015, 404)]
    await night.server.submit(opened, tapped=["p2"], wait=False)
    assert "Final: @p1 v @p2" in await night.lines()
    overwrite(night.post, at_first)
    await night.news(200)
    assert changes(night.post) == [["won", 1], ["won", 2]]
