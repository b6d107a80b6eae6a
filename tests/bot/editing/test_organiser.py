"""Results and changes: the post follows the event, and nothing is lost."""

import asyncio
import sys

import pytest
from aiohttp import web

from tests.bot.journeys import UNDO, ask, changes, organise, posted, ready, record
from tests.bot.samples import SIX
from tests.core import played
from tests.standin.server import Applied, rate_limit, refusal, until

MANAGE_MESSAGES, MANAGE_EVENTS = 1 << 13, 1 << 33


@pytest.fixture
async def post(server):
    return await posted(server, SIX)


def whole(post):
    return post.text, dict(post.files), post.buttons


@pytest.mark.pictures
async def test_results_dropouts_and_undo(server, post):
    at_first = whole(post)
    reply = await organise(server, post, "Results", tapped=["Bo", "Zed"])
    assert reply.startswith("**Saved.**\nBo beat Una (match 1)\nZed beat Cy (match 2)")
    assert ready(post) == ["Match 3: #1 Ida v #5 Bo", "Match 4: #2 Max v #3 Zed"]
    assert post.edits == 2 and post.files["bracket.png"] != at_first[1]["bracket.png"]
    assert await ask(server, post, "Ida", "Una") == "**-1**: Una is out, beaten in a quarter-final."
    assert (await ask(server, post, "Ida")).endswith("Bo\nRound 3 (final): Max, Zed")

    reply = await organise(server, post, "Change", withdraw="max\nbo, max,")
    assert reply.startswith("**Saved.**\nMax withdrew\nBo withdrew")
    assert await ask(server, post, "Max", "Ida") == "**-1**: Max has withdrawn."
    assert await ask(server, post, "Max") == "**Max finished joint 3rd**, having withdrawn."
    assert "Round 2 (semi-final): walkover" in await ask(server, post, "Zed")
    reply = await organise(server, post, "Results", tapped=["Zed"])
    assert "\n🏆 **Zed** is the champion." in reply
    assert await ask(server, post, "Zed") == "🏆 **Zed** is the champion."
    assert list((await server.press(post, "Results")).fields) == ["winners", "reopen"]

    opened = await server.press(post, "Change")
    assert opened.fields["other"]["options"][0]["description"] == "Zed beat Ida (match 5)"
    reply = (await server.submit(opened, other=UNDO)).reply.text
    assert reply.startswith("**Saved.**\nUndone: Zed beat Ida (match 5)")
    assert ready(post) == ["Match 5: #1 Ida v #3 Zed"]
    reply = await organise(server, post, "Change", other=UNDO)
    assert reply.startswith("**Saved.**\nUndone: Bo withdrew\nUndone: Max withdrew")
    await organise(server, post, "Change", other=UNDO)
    assert (post.text, post.files["bracket.png"]) == (at_first[0], at_first[1]["bracket.png"])
    assert [author for _, author, *_ in record(post)["log"]] == ["2002"] * 6
    assert list((await server.press(post, "Results")).fields) == ["tapped", "winners"]


async def test_late_players(server, post):
    reply = await organise(server, post, "Change", withdraw="Cy", add="Di")
    assert reply.startswith("**Saved.**\nCy withdrew\nDi replaced Cy as #6")
    assert "renumbered" not in reply
    reply = await organise(server, post, "Change", add="Ed")
    assert "Ed entered as #7" in reply and "-# The matches were renumbered" in reply
    assert ready(post)[1:] == ["Match 2: #2 Max v #7 Ed", "Match 3: #3 Zed v #6 Di"]


async def test_a_whole_double_elimination_with_a_reset(server):
    post = await posted(server, "\n".join(f"p{it}" for it in range(1, 8)), format="double")
    log = played.play_double(7, "seeded", lambda side, stage, x, y: (x < y) != (side == "final"))
    for *_, winner, loser in log:
        reply = await organise(server, post, "Results", tapped=[f"p{winner}"])
        assert f"p{winner} beat p{loser} (" in reply
    assert ready(post) == ["Match 13 (grand final reset): #2 p2 v #1 p1"]
    assert (await ask(server, post, "p1", "p2")).startswith("**Grand final reset**")
    await organise(server, post, "Results", tapped=["p2"])
    assert await ask(server, post, "p1") == "**p1 finished 2nd**, beaten in the grand final reset."


async def test_typed_results_apply_whole_or_not_at_all(server):
    post = await posted(server, "\n".join(f"Player {it}" for it in range(1, 200)))
    assert len(ready(post)) > 30 and ready(post)[-1].startswith("… and")
    before = whole(post)
    for winners, cause in {
        "Player 100 beat 157\n1 beat 2": "Player 1 and Player 2 have no match ready",
        "100 beat 157\nNobody beat 5": "“Nobody beat 5”: Nobody in this draw matches",
        "128 beat 129\n129 beat 128": "already decided: Player 128 beat Player 129",
    }.items():
        reply = await organise(server, post, "Results", winners=winners)
        assert reply.startswith("**Nothing was saved.**") and cause in reply
        assert reply.endswith(winners) and whole(post) == before
    await organise(server, post, "Results", winners="100 > 157\n\n#128 beat Player 129 2-1")
    assert changes(post) == [["won", 100], ["won", 128]]
    assert "empty" in await organise(server, post, "Change")
    assert "cut off" in await organise(server, post, "Results", winners="1" * 4000)


@pytest.mark.parametrize(
    ("button", "fields"), [("Results", {"tapped": ["Bo"]}), ("Change", {"withdraw": "Bo"})]
)
@pytest.mark.parametrize("permission", [MANAGE_EVENTS, MANAGE_MESSAGES])
async def test_only_organisers(server, post, button, fields, permission):
    def refused(exchange):
        return exchange.reply.private and "Only this draw's author" in exchange.reply.text

    assert refused(await server.press(post, button, user=5, permissions=1 << 11))
    opened = await server.press(post, button, user=5, permissions=permission, locale="ko")
    assert refused(await server.submit(opened, permissions=0, locale="en-US", **fields))
    assert changes(post) == []
    await server.submit(opened, **fields)
    assert len(changes(post)) == 1 and "Ready to play" in post.text  # still in English


@pytest.mark.parametrize(
    ("second", "told", "count"),
    [
        ("Cy", "Cy beat Zed", 2),
        ("Una", "already decided: Bo beat Una.", 1),
        ("Bo", "Already recorded: Bo beat Una", 1),
    ],
)
async def test_two_organisers_at_once(server, post, second, told, count):
    forms = [
        await server.press(post, "Results", user=it, permissions=MANAGE_EVENTS) for it in (5, 6)
    ]
    server.faults["edit"] = [slow := asyncio.Event()]
    edits = server.requests["edit"]
    first = await server.submit(forms[0], tapped=["Bo"], wait=False)
    await until(lambda: server.requests["edit"] > edits)
    other = await server.submit(forms[1], tapped=[second], wait=False)
    await until(lambda: other.deferred)
    slow.set()
    assert "Bo beat Una" in (await server.settle(first)).reply.text
    assert told in (await server.settle(other)).reply.text
    assert len(changes(post)) == count


async def test_the_record_has_the_last_word_on_the_author(server, post):
    opened = await server.press(post, post.buttons["Results"].replace(":2002:", ":5:"), user=5)
    opened.modal["custom_id"] = opened.modal["custom_id"].replace(":2002:", ":5:")
    assert "Only this draw's author" in (await server.submit(opened, tapped=["Bo"])).reply.text


async def test_a_submission_that_takes_too_long_saves_nothing(server, post, monkeypatch):
    monkeypatch.setattr("bot.interactions.jobs.WORK_SECONDS", 0)
    assert "Send fewer names" in await organise(server, post, "Change", withdraw="Bo\nCy")
    assert changes(post) == []


async def test_what_was_said_of_teammates_goes_once_it_may_be_untrue(server):
    post = await posted(server, "name,team\nIda,A\nMax,A\nZed,B")
    assert "Teammates can meet" in post.text
    await organise(server, post, "Change", withdraw="Max")
    assert "Teammates" not in post.text


async def test_a_stale_undo_undoes_nothing(server, post):
    await organise(server, post, "Results", tapped=["Bo"])
    opened = await server.press(post, "Change")
    await organise(server, post, "Results", tapped=["Cy"])
    assert "has changed since" in (await server.submit(opened, other=UNDO)).reply.text
    assert len(changes(post)) == 2


@pytest.mark.parametrize(
    ("route", "faults", "told"),
    [
        ("edit", lambda: [refusal(200000)], "**Nothing was saved.**\nThis server's AutoMod"),
        ("edit", lambda: [refusal(10008, 404)], "**Nothing was saved.**"),
        ("edit", lambda: [rate_limit(2, 30046) for _ in range(3)], "saved.**\nDiscord limits how"),
        ("edit", lambda: [rate_limit(1200, 20022)], "saved.**\nDiscord allows only a few edits"),
        ("edit", lambda: [web.Response(status=500) for _ in range(3)], "I cannot tell"),
        ("edit", lambda: [asyncio.Event(), refusal(200000)], "I cannot tell"),
        (
            "edit",
            lambda: [web.Response(status=502), refusal(200000)],
            "I cannot tell",
        ),
        ("fetch", lambda: [asyncio.Event()], "**Nothing was saved.**"),
    ],
)
async def test_a_refused_edit_leaves_the_post_whole(server, post, clock, route, faults, told):
    before, started = whole(post), clock()
    server.faults[route] = faults()
    assert told in await organise(server, post, "Results", tapped=["Bo"])
    assert whole(post) == before
    assert "cannot tell" in told or clock() - started < 12
    await organise(server, post, "Results", tapped=["Una"])
    assert changes(post) == [["won", 4]]


@pytest.mark.parametrize("fault", [lambda: rate_limit(6, 30046), lambda: Applied(asyncio.Event())])
async def test_an_edit_that_is_held_up_or_unanswered_still_counts(server, post, clock, fault):
    server.faults["edit"] = [fault()]
    assert (await organise(server, post, "Results", tapped=["Bo"])).startswith("**Saved.**")
    assert changes(post) == [["won", 5]] and post.files["bracket.png"]


async def test_an_edit_that_landed_counts_even_if_its_retry_is_refused(server, post, clock):
    server.faults["edit"] = [Applied(web.Response(status=502)), refusal(30046, 429)]
    assert (await organise(server, post, "Results", tapped=["Bo"])).startswith("**Saved.**")


async def test_an_edit_that_cannot_be_checked_is_said_to_be_unsure(server, post, clock):
    server.faults["edit"], server.faults["fetch"] = [asyncio.Event()], [None, asyncio.Event()]
    assert "cannot tell whether" in await organise(server, post, "Results", tapped=["Bo"])


@pytest.mark.parametrize("applied", [False, True])
async def test_a_kill_in_mid_edit_and_an_old_post(standin, run_bot, tmp_path, applied):
    async with standin.process(sys.executable, "-m", "bot", cwd=tmp_path):
        await standin.ready()
        post = await posted(standin, SIX)
        opened = await standin.press(post, "Results")
        standin.faults["edit"] = [Applied(asyncio.Event()) if applied else asyncio.Event()]
        await standin.submit(opened, tapped=["Bo"], wait=False)
        await until(lambda: not standin.faults["edit"] and post.edits == 1 + applied)
    await until(lambda: not standin.gateway.sockets)
    assert len(changes(post)) == applied == ("Ida v #5 Bo" in post.text)

    standin.signature += 1  # every URL that was handed out has expired
    async with run_bot():
        await standin.ready()
        reply = (await standin.submit(opened, tapped=["Bo"])).reply.text
        assert ("Already recorded" if applied else "**Saved.**") in reply
    assert changes(post) == [["won", 5]]


async def test_with_a_slow_record_the_forms_take_typing(server, post, clock):
    await organise(server, post, "Results", tapped=["Cy"])
    post.uploads += 1  # no longer in the cache
    server.faults["download"] = [slow := asyncio.Event()]
    results, change = [await server.press(post, it) for it in ("Results", "Change")]
    slow.set()
    assert "Undone: Cy beat Zed" in (await server.submit(change, other=UNDO)).reply.text
    assert "Bo beat Una" in (await server.submit(results, winners="bo beat una")).reply.text


async def test_a_downloaded_record_carries_on_under_its_uploader(server, post):
    async def upload(data, **options):
        return (await server.ask("draw", file=data, filename="draw.json", user=5, **options)).reply

    await organise(server, post, "Results", tapped=["Bo"])
    copy = await posted(server, post.files["draw.bracket"], user=5)
    assert (ready(copy), record(copy)) == (
        ready(post),
        record(post) | {"author": "5", "copy": True, "told": [["0", [], [[1, 4, 5, 5]], [], None]]},
    )
    assert "Only this draw's author" in (await server.press(copy, "Results")).reply.text
    assert (await server.press(copy, "Results", user=5)).modal
    assert "is damaged" in (await upload(post.files["draw.bracket"][9:])).text
    assert "newer version" in (await upload(b'{"version":6}')).text
    assert "carries on as it is" in (await upload(post.files["draw.bracket"], shuffle=True)).text


async def test_a_name_with_a_comma_is_one_player(server):
    post = await posted(server, 'name\n"Berg, Max"\nBerg\nMax\nZed')
    reply = await organise(server, post, "Change", withdraw="berg, max")
    assert reply.count("withdrew") == reply.count("Berg, Max withdrew") == 1


async def test_a_change_is_still_called_saved_when_the_word_of_it_fails(server, post):
    server.faults["follow_up"] = [refusal(0, 403)]
    reply = await organise(server, post, "Results", tapped=["Bo"])
    assert reply.startswith("**Saved.**")


async def test_one_form_undoes_before_it_looks_for_who_withdraws(server, post):
    await organise(server, post, "Change", withdraw="Cy", add="Di")
    reply = await organise(server, post, "Change", other=UNDO, withdraw="Di")
    assert "Nobody in this draw matches" in reply


async def test_two_late_players_with_one_name_are_refused_rather_than_merged(server):
    post = await posted(server, SIX)
    reply = await organise(server, post, "Change", add="Al O'Dell\nal o’dell")
    assert "is listed twice" in reply and changes(post) == []
