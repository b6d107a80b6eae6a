"""A player's report belongs to the match that they mean."""

import asyncio

import pytest

from bot.text.wording import LANGUAGES, catalogue
from tests.bot.editing.nights import Night, link
from tests.bot.journeys import changes, record
from tests.standin.server import (
    ATTACH_FILES,
    CONNECT,
    MANAGE_THREADS,
    READ_MESSAGE_HISTORY,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    refusal,
    until,
)


def label(opened):
    return opened.modal["components"][-1]["label"]


async def test_three_taps_report_a_match_from_its_call_after_a_restart(standin, run_bot, clock):
    night = Night(standin)
    async with run_bot():
        await standin.ready()
        (call,) = await night.open(4, format="double")
    assert call.text.endswith(f"press Report. The post: {link(night.post)}")
    async with run_bot():
        await standin.ready()
        opened = await night.press(call, "p4")
    assert (label(opened), opened.notes) == ("Winners' semi-final against p1", [])
    assert [it["label"] for it in opened.fields["winner"]["options"]] == ["p1", "p4"]
    async with run_bot():
        await standin.ready()
        reply = (await standin.submit(opened, winner="p1")).reply
        assert reply.private and reply.text.startswith("**Saved.**\np1 beat p4")
        assert await night.lines() == ["Winners' semi-final: p1 beat p4 · reported by p4"]
    assert record(night.post)["log"][0][1:] == [str(night.ids["p4"]), ["won", 1, 4, 0]]
    assert "Match 1:" not in night.post.text and call.edits == 1


async def test_the_second_reporter_is_told_the_result_and_enters_nothing(night):
    (call,) = await night.open(3)
    await night.report(call, "p3", "p2")
    for player, message in (("p2", call), ("p3", call), ("p3", night.post)):
        told = (await night.press(message, player)).reply
        assert told.private and told.text.endswith(
            f"p2 beat p3, entered by <@{night.ids['p3']}>.\n"
            "If that is wrong, ask <@2002> to correct it."
        )
    assert changes(night.post) == [["won", 2]]


async def test_two_honest_reports_of_a_grand_final_crown_nobody(night):
    await night.open(2, format="double")
    await night.organise(tapped=["p1"])
    (call,) = await night.news()
    forms = [await night.press(call, player) for player in ("p1", "p2")]
    replies = [(await night.server.submit(it, winner="p2")).reply.text for it in forms]
    assert "Already recorded: p2 beat p1" in replies[1] and len(changes(night.post)) == 2
    assert "already in" in (await night.press(call, "p2")).reply.text
    opened = await night.press(night.post, "p2")
    assert label(opened) == "Grand final reset against p1"
    assert opened.modal["components"][0]["content"].startswith(
        f"**Your last result is already in:** p2 beat p1, entered by <@{night.ids['p1']}>."
    )
    assert not (await night.press(night.post, "p1")).notes
    await night.server.submit(opened, winner="p2")
    assert "**p2** is the champion" in night.post.text


async def test_a_player_who_disagrees_is_told_whom_to_ask(night):
    (call,) = await night.open(2)
    opened = await night.press(call, "p2")
    await night.organise(tapped=["p1"])
    told = (await night.server.submit(opened, winner="p2")).reply.text
    assert told.startswith("**Nothing was saved.**") and "eopen" not in told
    assert told.endswith(
        "p1 beat p2, entered by <@2002>.\nIf that is wrong, ask <@2002> to correct it."
    )


async def test_a_call_that_is_off_takes_no_report(night):
    (call,) = await night.open(3)
    assert "no match ready" in (await night.press(night.post, "p1")).reply.text
    assert "no match in this call" in (await night.press(call, "p1")).reply.text
    opened = await night.press(call, "p2")
    await night.organise("Change", withdraw="p3")
    for told in (await night.press(call, "p2"), await night.server.submit(opened, winner="p2")):
        assert "was called off" in told.reply.text and "ask <@2002>" in told.reply.text
    assert changes(night.post) == [["withdrew", 3]]


async def test_an_organiser_under_a_call_reports_their_own_match_or_gets_every_match(night):
    (call,) = await night.open(4)
    own = await night.press(call, "p1", permissions=1 << 13)
    await night.server.submit(own, winner="p4")
    await night.server.submit(await night.server.press(call, "Report"), winners="p2 beat p3")
    assert changes(night.post) == [["won", 4], ["won", 2]]


async def test_who_may_report(night):
    def is_refused(exchange):
        return "Only this draw's author" in exchange.reply.text

    (call,) = await night.open(4)
    server, post, p1 = night.server, night.post, night.ids["p1"]
    for message, button in ((post, "Results"), (call, "Report")):
        told = (await server.press(message, button, user=5)).reply.text
        assert "not linked to a player" in told and "Ask <@2002>" in told
    assert is_refused(await server.press(post, "Change", user=p1))
    everybodys, change = [await server.press(post, it) for it in ("Results", "Change")]
    for tapped in (["p1", "p2"], ["p2"]):
        assert is_refused(await server.submit(everybodys, tapped=tapped, user=p1))
    assert is_refused(await server.submit(change, withdraw="p4", user=p1))

    opened = await night.press(post, "p1")
    assert "went offline" in (await night.organise("Change", other=["Go offline"])).reply.text
    pressed = [await night.press(message, "p1") for message in (post, call)]
    for told in (await server.submit(opened, winner="p1"), *pressed):
        assert "This draw is offline" in told.reply.text and "Tell <@2002>" in told.reply.text
    assert is_refused(await server.press(post, "Results", user=5))
    assert changes(post) == [["online", False]] and "Online" not in post.text
    assert await night.lines() == ["The draw went offline · by Org"]


@pytest.mark.parametrize(
    ("lacking", "where", "has_button"),
    [
        *((it, {}, False) for it in (VIEW_CHANNEL, READ_MESSAGE_HISTORY, ATTACH_FILES)),
        (SEND_MESSAGES, {}, False),
        (SEND_MESSAGES, {"thread": True}, True),
        (SEND_IN_THREADS, {}, True),
        (SEND_IN_THREADS, {"thread": True}, False),
        (MANAGE_THREADS, {"thread": "private"}, False),
        (0, {"thread": "private"}, True),
        (0, {"server": 5}, False),
        (0, {"server": None}, False),
        (CONNECT, {"voice": True}, False),
        (0, {"voice": True}, True),
        (CONNECT, {"thread": True}, True),
    ],
)
async def test_without_the_rights_a_call_links_to_the_post(night, lacking, where, has_button):
    night.server.bot_permissions = (
        night.server.bot_permissions | CONNECT | MANAGE_THREADS
    ) & ~lacking
    (call,) = await night.open(2, **where)
    assert bool(call.buttons) == has_button != ("press Results on the post: https" in call.text)
    opened = await night.press(call if has_button else night.post, "p1", **where)
    assert "Saved" in (await night.server.submit(opened, winner="p1")).reply.text


async def test_each_right_that_was_taken_away_is_named(night):
    (call,) = await night.open(2)
    server, opened = night.server, await night.press(call, "p1")
    allowed = server.bot_permissions | CONNECT
    for right, name, where in (
        (VIEW_CHANNEL, "View Channel", {}),
        (READ_MESSAGE_HISTORY, "Read Message History", {}),
        (ATTACH_FILES, "Attach Files", {}),
        (SEND_MESSAGES, "Send Messages", {}),
        (SEND_IN_THREADS, "Send Messages in Threads", {"thread": True}),
        (CONNECT, "Connect", {"voice": True}),
    ):
        server.bot_permissions = allowed & ~right
        pressed = await night.press(call, "p1", **where)
        for told in (pressed, await server.submit(opened, winner="p1", **where)):
            assert f"without {name}. Press Results" in told.reply.text
    assert "not in this server" in (await night.press(call, "p1", server=5)).reply.text
    assert "Press Results" in (await night.press(call, "p1", thread="private")).reply.text


async def test_a_failure_that_cannot_be_worded_is_still_answered(night, monkeypatch, caplog):
    (call,) = await night.open(2)
    monkeypatch.delitem(catalogue("en", True), "refusal.not_linked")
    assert "went wrong" in (await night.server.press(call, "Report", user=5)).reply.text
    assert "KeyError" in caplog.text


async def test_an_organiser_who_plays_is_not_told_to_ask_themselves(night):
    (call,) = await night.open(4)
    opened = await night.press(call, "p1", permissions=1 << 13)
    await night.report(call, "p4", "p4")
    pressed = await night.press(call, "p1", permissions=1 << 13)
    for told in (pressed, await night.server.submit(opened, winner="p1")):
        assert told.reply.text.endswith("press Results on the post.")


async def test_a_report_whose_post_is_slow_to_come_points_to_results(night):
    (call,) = await night.open(2)
    opened = await night.press(call, "p1")
    night.server.faults["bot_fetch"] = [asyncio.Event()] * 2
    told = (await night.server.submit(opened, winner="p1")).reply.text
    assert "Nothing was saved" in told and "press Results on the post" in told


@pytest.mark.parametrize(("code", "text"), [(50001, "private thread"), (10008, "was deleted")])
async def test_a_post_that_discord_will_not_give_is_explained(night, code, text):
    (call,) = await night.open(2)
    night.server.faults["bot_fetch"] = [refusal(code, 403)]
    assert text in (await night.press(call, "p1")).reply.text


async def test_a_player_is_asked_to_press_again_while_the_record_is_slow(night):
    (call,) = await night.open(2)
    night.post.uploads += 1
    night.server.faults["download"] = [slow := asyncio.Event()]
    assert "or press Results on the post" in (await night.press(call, "p1")).reply.text
    assert "still loading" in (await night.press(night.post, "p1")).reply.text
    slow.set()


async def test_a_crowd_under_a_call_shares_one_fetch_and_a_few_edits(night):
    (call,) = await night.open(32)
    server, night.post.is_old = night.server, True
    server.faults["bot_fetch"] = [slow := asyncio.Event()]
    pressed = [await night.press(call, f"p{it}", wait=False) for it in (*range(1, 17), 32)]
    await until(lambda: server.requests["bot_fetch"])
    slow.set()
    forms = [await server.settle(it) for it in pressed]
    assert server.requests["bot_fetch"] == 1

    server.faults["bot_edit"] = [slow := asyncio.Event()]
    winners = [*(f"p{32 - it}" for it in range(16)), "p1"]
    sent = [
        await server.submit(form, winner=winner, wait=False)
        for form, winner in zip(forms, winners, strict=True)
    ]
    await until(lambda: all(it.deferred for it in sent))
    slow.set()
    replies = [(await server.settle(it)).messages[0].text for it in sent]
    assert ["**Saved.**" in it for it in replies] == [True] * 16 + [False]
    assert len(changes(night.post)) == 16 and night.post.edits <= 3
    assert sum("reported by" in line for line in await night.lines()) == 16


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_the_longest_report_form_fits(night, locale):
    await night.open(2, name="🔥" * 31 + "{}", format="double")
    await night.organise(winners="1 > 2")
    opened = await night.press(night.post, next(iter(night.ids)), locale=locale)
    assert label(opened).endswith("…") and opened.notes
