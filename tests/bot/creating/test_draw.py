"""Posting a draw, and asking it questions."""

import asyncio
import json
import re

import discord
import pytest
from aiohttp import web

from bot.text.wording import LANGUAGES
from tests.bot.journeys import (
    ask,
    changes,
    names,
    organise,
    pasted,
    posted,
    previewed,
    ready,
    record,
)
from tests.bot.picture.pictures import marks
from tests.bot.samples import ROSTER
from tests.standin.server import refusal, until


@pytest.fixture
async def post(server):
    return await posted(server, ROSTER)


@pytest.mark.pictures
async def test_upload_post_restart_press_answer(standin, run_bot):
    async with run_bot():
        await standin.ready()
        preview = (await standin.ask("draw", file=ROSTER.encode("cp949"), title="Cup_1")).reply
        assert "cp949, is a guess" in preview.text
        post = (await standin.press(preview, "Post")).reply
        opened_before = await standin.press(post, "My path")
    assert not post.private and not post.pinged
    assert post.text.splitlines() == [
        r"**Cup\_1**",
        "**5 players**, seeded · Rounds: 3 · Byes: 3",
        "Teammates can meet in **round 2** at the earliest.",
        "-# A draw with `shuffle: True` would keep teammates further apart.",
        "-# Organiser: <@2002>",
        "**Ready to play**",
        "Match 1: #4 Una v #5 가람",
        "Match 3: #2 Max v #3 Zed",
    ]
    assert list(post.files) == ["bracket.png", "draw.bracket"]
    assert (
        b"mail" not in post.files["draw.bracket"] and b"example" not in post.files["draw.bracket"]
    )
    assert post.files["bracket.png"].startswith(b"\x89PNG")
    assert list(post.buttons) == [
        "When do we meet?",
        "My path",
        "Results",
        "Change",
        "Full bracket",
    ]
    assert [it["style"] for it in post.components.values()] == [1, 2, 2, 2, 2]  # one stands out

    async with run_bot():
        await standin.ready()
        assert (await ask(standin, post, "ida", "가")).splitlines() == [
            "**Round 2** of 3: Ida and 가람 meet in a semi-final.",
            "Ida has no match before that",
            "가람 first faces Una",
        ]
        assert (await standin.submit(opened_before, "2", locale="ko")).reply.text.splitlines() == [
            "**지금 경기하세요: 3경기, 상대 Zed**",
            "Max 선수가 **만날 수 있는 상대** (총 5명)",
            "1라운드(8강): 부전승",
            "2라운드(4강): Zed",
            "3라운드(결승): Ida, Una, 가람",
        ]


@pytest.mark.pictures
async def test_an_answer_names_people_and_then_gains_its_picture(server):
    post = await posted(server, "\n".join(f"p{number}" for number in range(1, 33)))
    server.faults["edit"] = [None, slow_picture := asyncio.Event()]
    reply = (await server.submit(await server.press(post, "When do we meet?"), "1", "2")).reply
    assert not reply.files and reply.text.splitlines()[1] == (
        "p1 first faces p32; then p16 or p17; then p8 or one of 3 others; then 1 more"
    )
    slow_picture.set()
    await until(lambda: reply.files)
    assert reply.text.startswith("**Round 5**") and marks(reply.files["bracket.png"]) == [True] * 3


async def test_a_refused_picture_leaves_the_answer(server, post, problems):
    server.faults["edit"] = [None, refusal(400001)]
    exchange = await server.submit(await server.press(post, "My path"), "Ida")
    await until(problems)
    assert "**Possible opponents**" in exchange.reply.text


async def test_a_double_draw_answers_in_its_format(server):
    post = await posted(server, ROSTER, format="double")
    assert "losers' round 2 at the earliest" in await ask(server, post, "Ida", "Max")
    assert (await ask(server, post, "Ida")).endswith("**1st**.")
    post = await posted(server, ROSTER, format="double", shuffle=True)
    assert "keeps teammates apart on the winners' side only" in post.text
    assert "better seed" not in await ask(server, post, "Ida") + await ask(server, post, "1", "2")


async def test_a_paste_form_keeps_its_options_across_a_restart(standin, run_bot):
    async with run_bot():
        await standin.ready()
        adjacent = await standin.ask("draw", pairing="adjacent")
        by_lot = await standin.ask("draw", protect=1, lot=0)
        shuffled = await standin.ask("draw", shuffle=True, format="double", title="Cup")
    async with run_bot():
        await standin.ready()
        post = await pasted(standin, adjacent, "1. Ida\n2. Max\n3. Zed")
        assert (await ask(standin, post, "Zed")).endswith("bye\nRound 2 (final): Ida, Max")
        assert (await pasted(standin, by_lot, ROSTER)).text.splitlines()[1:4] == [
            "Drawn by lot **0**, chosen by the organiser.",
            "Top seeds kept in place: 1.",
            "Teammates can meet in **round 3** at the earliest.",
        ]
        stored = record(await pasted(standin, shuffled, roster=ROSTER))
        assert (stored["title"], stored["format"], stored["lot"]["random"]) == (
            "Cup",
            "double",
            True,
        )


@pytest.mark.pictures
async def test_a_random_lot_can_be_checked_in_the_terminal(server, terminal, tmp_path):
    roster = "\n".join(f"p{number}" for number in range(129))
    post, again = [await posted(server, roster, shuffle=True, protect=3) for _ in range(2)]
    assert "bracket.png" not in post.files and "picture comes with the last rounds" in post.text
    assert names(post) != names(again)
    lot = int(re.search(r"lot \*\*(\d+)\*\*, chosen at random", post.text)[1])
    (tmp_path / "roster").write_text(roster)
    checked = json.loads(terminal(f"draw --json --protect 3 --lot {lot}", tmp_path / "roster")[1])
    drawn = [player["name"] for player in checked["players"]]
    assert checked["lot"] == lot
    assert drawn == names(post) != roster.split() and drawn[:3] == ["p0", "p1", "p2"]


async def test_a_draw_sheet_keeps_its_lines_and_says_so(server):
    post = await posted(server, "Ida\nBYE\nMax\nZed")
    assert post.text.startswith("**3 players**, adjacent · Rounds: 2 · Byes: 1\n")
    assert "-# Read as a draw sheet" in (await previewed(server, "Ida\nBYE\nMax\nZed")).text
    assert (names(post), ready(post)) == (
        ["Ida", "BYE", "Max", "Zed"],
        ["Match 1: #3 Max v #4 Zed"],
    )
    assert (await ask(server, post, "2")).startswith("Nobody in this draw")


@pytest.mark.parametrize(
    ("options", "text", "downloads"),
    [
        ({"file": b"Ida,ida@example.org\nida"}, "“ida” is listed twice, on lines 1 and 2.", 1),
        ({"file": b"Ida,Owls\nMax,Bats"}, "two columns and no header", 1),
        ({"file": b"\x89PNG\r\n\x1a\n"}, "Save the list as CSV", 1),
        ({"file": b"Ida\nMax", "protect": 3}, "number of players, 2, not 3", 1),
        ({"file": bytes(5 * 2**20 + 1)}, "over 5 MiB", 1),
        ({"file": bytes(10 * 2**20 + 1)}, "over 5 MiB", 0),
        ({"file": bytes(10 * 2**20 + 1), "filename": "a.bracket"}, "up to 10 MiB", 0),
        ({"third_place": True, "format": "double"}, "no third-place match", 0),
        ({"third_place": True, "players": "A, B, C"}, "at least 4 players", 0),
        ({"file": b"Ida\nMax", "players": "Zed, Una"}, "not both", 0),
        ({"players": ",".join(map(str, range(1025))), "format": "double"}, "up to 1,024", 0),
        ({"lot": 1, "pairing": "adjacent"}, "always seeded, because", 0),
    ],
    ids=lambda value: ascii(value)[:30],
)
async def test_a_refusal_is_private_and_all_that_is_left(server, caplog, options, text, downloads):
    caplog.set_level("DEBUG", "bot")
    reply = (await server.ask("draw", **options)).reply
    assert reply.private and text in reply.text
    assert server.requests["download"] == downloads
    assert "example.org" not in reply.text + caplog.text


@pytest.mark.parametrize(
    ("code", "text"), [(200000, "AutoMod"), (400001, "limited file uploads"), (20009, "explicit")]
)
async def test_a_refusal_that_no_retry_mends_names_its_cause(server, problems, code, text):
    server.faults["edit"] = [refusal(code)]
    reply = (await server.ask("draw", players="Ida, Max")).reply
    assert reply.private and text in reply.text and "try again" not in reply.text
    assert [record.exc_info for record in problems()] == [None]


async def test_a_full_form_is_refused_rather_than_drawn_short(server):
    text = "\n".join(f"p{number}" for number in range(2000))[:4000]
    reply = (await server.submit(await server.ask("draw"), text)).reply
    assert reply.private and "may be cut off" in reply.text


async def test_an_unknown_name_gets_candidates(server, post):
    assert "The nearest are:\n\\#3 Zed\n" in await ask(server, post, "Ida", "Zad")
    assert (await ask(server, post, "Ida", "1")).startswith("**-1**: you gave Ida twice")


async def test_a_record_that_cannot_be_had(server, post):
    async def pressed():
        reply = (await server.press(post, "My path")).reply
        assert reply.private
        return reply.text

    post.files["draw.bracket"] = post.files["draw.bracket"][:-1]
    server.faults["download"] = [web.Response(status=404)]
    assert "could not download" in await pressed()
    assert "saved draw is damaged" in await pressed()
    del post.files["draw.bracket"]
    assert "was removed" in await pressed()


async def test_a_button_of_an_unknown_format_gets_an_apology(server, post):
    reply = (await server.press(post, "draw:5:meet")).reply
    assert reply.private and "out of date" in reply.text


async def test_discord_py_is_left_no_view_or_form_to_keep(server, monkeypatch):
    kept = []
    monkeypatch.setattr(discord.ui.view.ViewStore, "add_view", lambda *args: kept.append(args))
    post = await posted(server, ROSTER)
    await server.press(post, "Results")
    await server.ask("draw", file=b"Ida,1\nMax,5")
    await ask(server, post, "Ida")
    assert kept == []


async def test_names_stay_text(server):
    typed = ["@everyone", "<#1>", "**b**_`c`", "[a](https://x.io)", "# big", "||s||~~:ok:"]
    post = await posted(server, "\n".join(typed), pairing="adjacent")
    _, heading, *rounds = (await ask(server, post, "1")).splitlines()
    assert r"of \@everyone," in heading
    assert [line.partition(": ")[2] for line in rounds] == [
        r"\<\#1\>",
        r"\*\*b\*\*\_\`c\`, \[a\](https\://x\.io)",
        r"\# big, \|\|s\|\|\~\~\:ok\:",
    ]
    assert ready(post)[0] == r"Match 1: #1 \@everyone v #2 \<\#1\>"
    assert r"\@everyone beat \<\#1\>" in await organise(server, post, "Results", tapped=typed[:1])


@pytest.mark.parametrize(
    ("locale", "size", "format"),
    [*((it, 12, "single") for it in LANGUAGES), ("ko", 300, "double"), ("en", 1100, "single")],
)
@pytest.mark.pictures
@pytest.mark.sweep
async def test_the_longest_replies_fit(server, clock, locale, size, format):
    """The stand-in rejects a message, a button or a form that is too long."""
    titles = [f"{'*' * 99}{number}," for number in range(8)]
    rows = [f"{'*🔥' * 47}{number:06},{'_' * 100}" for number in range(size)]
    roster = "\n".join([*titles, "", f"name{'*' * 90},team{'*' * 90}", *rows])
    post = await posted(server, roster, locale=locale, format=format, title="🔥" * 100)
    assert post.text.count("🔥") >= 100
    assert (await ask(server, post, str(size), locale=locale)).count("\n") >= 4
    assert (await ask(server, post, "1", "2", locale=locale)).count("\n") >= 2
    assert (await ask(server, post, "*", locale=locale)).count("\n") == 5
    assert (await ask(server, post, "_" * 200, locale=locale)).count("\n") == 3
    _, _, results, change, _ = post.buttons
    assert (await server.press(post, results, locale=locale)).modal
    unknown = ["*" * 100] * (30 if size == 12 else 1)  # Each is compared with up to 200 names.
    for typed in ("\n".join(map(str, range(1, 12))), "\n".join(unknown)):
        await server.submit(await server.press(post, change, locale=locale), withdraw=typed)
    assert len(changes(post)) == 11
    largest = 2**53 - 1
    assert (await server.ask("draw", locale=locale, protect=largest, lot=largest)).modal


async def test_typed_players_have_no_header(server):
    assert names((await server.ask("draw", players="Name, Team")).reply) == ["Name", "Team"]
