import asyncio
import io
import threading

import pytest
from PIL import Image, ImageColor

from bot.interactions.jobs import MAX_JOBS
from bot.picture import picture
from bot.picture.layout import Layout
from bot.picture.lettering import fitted, width
from bot.picture.painter import ROUTES, STAR
from core import Bracket, Pairing
from tests.core import played
from tests.standin.server import until


def marks(png):
    """Whether the picture has the first route, the second route and the meeting's star."""
    colours = {colour for _, colour in Image.open(io.BytesIO(png)).getcolors(2**16)}
    return [ImageColor.getrgb(colour) in colours for colour in (*ROUTES, STAR)]


@pytest.fixture
def held(monkeypatch):
    """Holds every picture up until the event is set."""
    release = threading.Event()
    monkeypatch.setattr(
        "bot.interactions.attachments.picture", lambda *_: release.wait(10) and b"png"
    )
    yield release
    release.set()


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "**6 players**, adjacent · Rounds: 3 · Byes: 1", [False, False, False]),
        ({"b": 2}, "**Possible opponents** of #2", [True, False, False]),
        ({"a": 1, "b": 5, "pairing": "seeded"}, "**Round 2** of 3", [True, True, True]),
        ({"a": 1, "b": 7, "private": True}, "**-1**: there is no #7", [True, False, False]),
        ({"a": 3, "b": 3}, "**-1**: #3 is both", [True, False, False]),
    ],
)
async def test_bracket(server, options, text, expected):
    exchange = await server.ask("bracket", n=6, **options)
    reply = exchange.reply
    assert exchange.deferred and reply.private == ("private" in options)
    assert reply.text.startswith(text)
    assert marks(reply.files["bracket.png"]) == expected
    assert reply.body["attachments"][0]["description"].startswith("A knockout bracket. 6 players")


@pytest.mark.parametrize(("n", "text"), [(129, "128 players. `/meet` and `/path`"), (1, "least 2")])
async def test_sizes_with_no_picture(server, n, text):
    reply = (await server.ask("bracket", n=n)).reply
    assert reply.private and text in reply.text and not reply.files


async def test_a_full_queue_refuses_privately_and_meet_still_answers(server, held):
    waiting = [await server.send("bracket", n=4, user=user) for user in range(MAX_JOBS)]
    await until(lambda: all(it.deferred for it in waiting))
    await asyncio.sleep(0.05)
    refused = (await server.ask("bracket", n=4)).reply
    assert refused.private and "busy" in refused.text
    assert "Round 1" in (await server.ask("meet", n=2, a=1, b=2)).reply.text
    held.set()
    await asyncio.gather(*map(server.settle, waiting))
    assert sum(bool(exchange.reply.files) for exchange in waiting) == len(waiting) >= 20
    assert (await server.ask("bracket", n=4)).reply.files


@pytest.mark.parametrize("private", [False, True])
async def test_a_bug_after_the_defer_leaves_only_a_private_apology(server, monkeypatch, private):
    monkeypatch.setattr("bot.interactions.attachments.picture", lambda *_: 1 / 0)
    reply = (await server.ask("bracket", n=4, private=private)).reply
    assert reply.private and reply.text.startswith("Sorry")


async def test_work_cut_short_by_a_stop_is_apologised_for(standin, run_bot, held, monkeypatch):
    monkeypatch.setattr("bot.interactions.handlers.FINISH_SECONDS", 0.05)
    async with run_bot():
        await standin.ready()
        exchange = await standin.send("bracket", n=4)
        await until(lambda: exchange.deferred)
    assert exchange.reply.private and "restarting" in exchange.reply.text


@pytest.mark.parametrize("pairing", Pairing)
def test_the_layout_has_each_played_position_and_no_overlap(pairing):
    for size in range(2, 129):
        branches = Layout(Bracket(size, pairing)).branches
        assert branches.keys() == {
            (round_, position)
            for round_, matches in enumerate(played.play(size, pairing, ()), 1)
            for position, player in enumerate(sum(matches, ()), 1)
            if player
        }
        for (round_, position), branch in branches.items():
            below = branches.get((round_, position + 1))
            assert not below or below.mirrored != branch.mirrored or below.row >= branch.row + 1


def test_a_large_bracket_is_two_sided_and_headings_follow_the_language():
    final = Layout(Bracket(64)).branches
    assert (final[6, 1].mirrored, final[6, 2].mirrored) == (False, True)
    assert final[6, 1].row == final[6, 2].row
    assert marks(picture("ko", Bracket(65, Pairing.SEEDED), [1, 65])) == [True, True, True]
    assert picture("ko", Bracket(2)) != picture("en", Bracket(2))


def test_lettering():
    assert fitted("Åsa 똠양", 30, 500) == "Åsa 똠양"
    assert fitted("Łukasz Dvořák", 30, 500) == "Lukasz Dvorák"
    assert fitted("불꽃🔥 👨\u200d🔬 𝐁𝐨 علي", 30, 500) == "불꽃 Bo ???"
    short = fitted("W" * 100, 30, 200)
    assert short.endswith("W…") and width(short, 30) <= 200 < width("W" + short, 30)


def test_terminal(terminal, tmp_path):
    code, output, _ = terminal("bracket 16 8 9 -o", tmp_path / "out.png")
    assert code == 0 and output.startswith("Round 4 of 4")
    assert marks((tmp_path / "out.png").read_bytes()) == [True, True, True]
    code, _, errors = terminal("bracket 4 -o", tmp_path / "missing" / "out.png")
    assert code == 2 and errors.startswith("Cannot write")
