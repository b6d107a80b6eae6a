import json
import re

import pytest
from aiohttp import web

from bot.text.wording import LANGUAGES

ROSTER = "name,email,team\nIda,ida@example.org,Owls\nMax,,Bats\nZed,,bats\nUna,,Owls\n가람,,\n"
LINES = "\n-# Seeded: the paths show bracket lines, not seeds."


async def ask(standin, post, *typed, locale="en-US"):
    """Presses the button that takes this many players, and fills in its form."""
    meet, path = post.buttons.values()
    opened = await standin.press(post, meet if len(typed) == 2 else path, locale=locale)
    reply = (await standin.submit(opened, *typed, locale=locale)).reply
    assert reply.private
    return reply.text


@pytest.fixture
async def post(server):
    return (await server.ask("draw", file=ROSTER.encode())).reply


async def test_upload_post_restart_press_answer(standin, run_bot):
    async with run_bot():
        await standin.ready()
        post = (await standin.ask("draw", file=ROSTER.encode("cp949"))).reply
        opened_before = await standin.press(post, post.buttons["My path"])
    assert not post.private and post.body["allowed_mentions"] == {"parse": []}
    assert post.text.splitlines() == [
        "**5 players**, seeded · Rounds: 3 · Byes: 3",
        "Teammates can first meet in **round 2**:",
        "• Ida and Una (Owls)",
        "• Max and Zed (Bats)",
        "-# A draw with `shuffle: True` would keep teammates further apart.",
    ]
    assert post.files["draw.txt"] == "Ida\nMax\nZed\nUna\n가람\n".encode()
    assert post.files["bracket.png"].startswith(b"\x89PNG")
    assert post.buttons == {
        "When do we meet?": "draw:1:seeded:meet",
        "My path": "draw:1:seeded:path",
    }

    async with run_bot():
        await standin.ready()
        assert await ask(standin, post, "ida", "가") == (
            "**Round 2** of 3: Ida and 가람 meet in a semi-final.\nIda: 1 (bye) → 1\n가람: 4 → 2"
            + LINES
        )
        assert (await standin.submit(opened_before, "2", locale="ko")).reply.text.splitlines() == [
            "Max 선수가 **만날 수 있는 상대** (총 5명)",
            "1라운드(8강): 부전승",
            "2라운드(4강): Zed",
            "3라운드(결승): Ida, Una, 가람",
        ]


async def test_a_paste_form_keeps_its_options_across_a_restart(standin, run_bot):
    async with run_bot():
        await standin.ready()
        adjacent = await standin.ask("draw", pairing="adjacent")
        by_lot = await standin.ask("draw", protect=1, lot=0)
    async with run_bot():
        await standin.ready()
        post = (await standin.submit(adjacent, "1. Ida\n2. Max\n3. Zed")).reply
        assert (await ask(standin, post, "Zed")).endswith("bye\nRound 2 (final): Ida, Max")
        assert (await standin.submit(by_lot, ROSTER)).reply.text.splitlines()[1:4] == [
            "Drawn by lot **0**, chosen by the organiser.",
            "Top seeds kept in place: 1.",
            "Teammates can first meet in **round 3**:",
        ]


async def test_a_random_lot_can_be_checked_in_the_terminal(server, terminal, tmp_path):
    roster = "\n".join(f"p{number}" for number in range(129)).encode()
    post = (await server.ask("draw", file=roster, shuffle=True)).reply
    assert list(post.files) == ["draw.txt"] and "No picture: more than 128" in post.text
    lot = int(re.search(r"lot \*\*(\d+)\*\*, chosen at random", post.text)[1])
    (tmp_path / "roster").write_bytes(roster)
    checked = json.loads(terminal(f"draw --json --lot {lot}", tmp_path / "roster")[1])
    drawn = [player["name"] for player in checked["players"]]
    assert checked["lot"] == lot
    assert drawn == post.files["draw.txt"].decode().split() != roster.decode().split()


@pytest.mark.parametrize(
    ("options", "text", "downloads"),
    [
        ({"file": b"Ida,ida@example.org\nida"}, "“ida” is listed twice, on lines 1 and 2.", 1),
        ({"file": b"Ida,Owls\nMax,Bats"}, "Line 1: There are several columns", 1),
        ({"file": b"PK\x03\x04"}, "Save the list as CSV", 1),
        ({"file": b"Ida\nMax", "protect": 3}, "number of players, 2, not 3", 1),
        ({"file": bytes(5 * 2**20 + 1)}, "over 5 MiB", 0),
        ({"lot": 1, "pairing": "adjacent"}, "always seeded, because", 0),
    ],
)
async def test_a_refusal_is_private_and_all_that_is_left(server, caplog, options, text, downloads):
    caplog.set_level("DEBUG", "bot")
    reply = (await server.ask("draw", **options)).reply
    assert reply.private and text in reply.text
    assert server.requests["download"] == downloads
    assert "example.org" not in reply.text + caplog.text


async def test_a_full_form_is_refused_rather_than_drawn_short(server):
    pasted = "\n".join(f"p{number}" for number in range(2000))[:4000]
    reply = (await server.submit(await server.ask("draw"), pasted)).reply
    assert reply.private and "may be cut off" in reply.text


async def test_an_unknown_name_gets_candidates(server, post):
    assert "The nearest are:\n\\#3 Zed\n" in await ask(server, post, "Ida", "Zad")
    assert (await ask(server, post, "Ida", "1")).startswith("**-1**: Ida is both players")


async def test_a_record_that_cannot_be_had(server, post):
    server.faults["download"] = [web.Response(status=404)]
    assert "could not download" in await ask(server, post, "Ida")
    post.files["draw.txt"] = b"Ida\nMa"
    assert "cannot be read" in await ask(server, post, "Ida")
    del post.files["draw.txt"]
    reply = (await server.press(post, post.buttons["My path"])).reply
    assert reply.private and "was removed" in reply.text


async def test_a_button_of_an_unknown_format_gets_an_apology(server, post):
    reply = (await server.press(post, "draw:2:seeded:meet")).reply
    assert reply.private and "out of date" in reply.text


async def test_names_stay_text(server):
    names = ["@everyone", "<@1>", "**b**_`c`", "[a](https://x.io)", "# big", "||s||~~:ok:"]
    post = (await server.ask("draw", file="\n".join(names).encode(), pairing="adjacent")).reply
    heading, *rounds = (await ask(server, post, "1")).splitlines()
    assert r"of \@everyone," in heading
    assert [line.partition(": ")[2] for line in rounds] == [
        r"\<\@1\>",
        r"\*\*b\*\*\_\`c\`, \[a\](https\://x\.io)",
        r"\# big, \|\|s\|\|\~\~\:ok\:",
    ]


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_the_longest_replies_fit(server, locale):
    """The stand-in rejects a message, a button or a form that is too long."""
    rows = [f"{'*🔥' * 47}{number:06},{'_' * 100}" for number in range(10_000)]
    roster = "\n".join(["name,team", *rows]).encode()
    post = (await server.ask("draw", locale=locale, file=roster)).reply
    assert post.text.count("•") == 4
    assert (await ask(server, post, "10000", locale=locale)).count("\n") == 14
    assert (await ask(server, post, "1", "2", locale=locale)).count("→") == 26
    assert (await ask(server, post, "*", locale=locale)).count("\n") == 5
    assert (await ask(server, post, "_" * 200, locale=locale)).count("\n") == 3
    assert (await server.ask("draw", locale=locale, protect=2**53 - 1, lot=2**53 - 1)).modal


def test_terminal(terminal, tmp_path):
    (file := tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    code, output, _ = terminal("draw", file, "-o", tmp_path / "draw.png")
    assert code == 0 and "with --shuffle would" in output
    assert output.endswith(
        "\n\n1. Ida (Owls)\n2. Max (Bats)\n3. Zed (bats)\n4. Una (Owls)\n5. 가람\n"
    )
    assert (tmp_path / "draw.png").read_bytes().startswith(b"\x89PNG")
    drawn = json.loads(terminal("draw --json", file)[1])
    assert (drawn["pairing"], drawn["lot"]) == ("seeded", None)
    assert drawn["players"][4] == {"number": 5, "name": "가람", "team": None}
    assert terminal("draw --meet ida una", file)[1].startswith("Round 2 of 3: Ida and Una meet")
    assert json.loads(terminal("draw --json --meet ida una", file)[1])["round"] == 2
    assert "(semi-final): Zed\n" in terminal("draw --path max", file)[1]
    for bad in ("draw --path nobody", "draw --shuffle --pairing adjacent", "draw --lot x"):
        assert terminal(bad, file)[:2] == (2, "")
    assert terminal("draw", tmp_path / "missing")[2].startswith("Cannot read")
