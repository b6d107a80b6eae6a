import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.text.meet import meet_reply
from bot.text.wording import LANGUAGES, Wording
from core import Pairing
from core.answers import solve
from tests.core.strategies import LIMIT, pairs

FINAL = "**Round 4** of 4: #8 and #9 meet in the final.\n#8: 8 → 4 → 2 → 1\n#9: 9 → 5 → 3 → 2"
WORST = 2**53 - 2**19 + 1  # the last of this many has a bye in each of the first 19 rounds


async def test_meet_in_a_server_and_privately_in_a_dm(server):
    public = (await server.ask("meet", n=16, a=8, b=9, pairing="adjacent")).reply
    assert (public.text, public.private) == (FINAL, False)
    assert public.body["allowed_mentions"] == {"parse": []}
    private = (await server.ask("meet", server=None, n=16, a=8, b=9, private=True)).reply
    hint = "\n-# If these are seeds, it is round 1: use `pairing: seeded`."
    assert (private.text, private.private) == (FINAL + hint, True)


async def test_replies(server):
    expected = {
        (5, 1, 7): "**-1**: there is no #7 among 5 players.",
        (5, -2, 1): "**-1**: there is no #-2 among 5 players.",
        (8, 3, 3): "**-1**: you gave #3 twice, and nobody plays themselves.",
        (0, 1, 2): "**-1**: a bracket needs at least 2 players, not 0.",
        (1000, 20, 31): "**Round 4** of 10 is when #20 and #31 meet.\n#20: 20 → 10 → 5 → 3\n"
        "#31: 31 → 16 → 8 → 4\n-# If these are seeds, it is round 10: use `pairing: seeded`.",
        (2, 1, 2): "**Round 1** of 1: #1 and #2 meet in the final.\n#1: position 1\n#2: position 2",
        (5, 5, 2): "**Round 3** of 3: #5 and #2 meet in the final.\n"
        "#5: 5 (bye) → 3 (bye) → 2\n#2: 2 → 1 → 1",  # a final if seeded too, so no small print
    }
    for (n, a, b), text in expected.items():
        assert (await server.ask("meet", n=n, a=a, b=b)).reply.text == text


async def test_a_seeded_path_shows_lines_and_says_so(server):
    assert (await server.ask("meet", n=6, a=1, b=5, pairing="seeded")).reply.text == (
        "**Round 2** of 3: #1 and #5 meet in a semi-final.\n#1: 1 (bye) → 1\n#5: 4 → 2\n"
        "-# Seeded: the paths show bracket lines, not seeds."
    )


async def test_the_bot_asks_for_no_intent(server):
    assert server.gateway.identifies[0]["intents"] == 0


async def test_double_elimination(server):
    async def lines(n, a, b, **options):
        exchange = await server.ask("meet", n=n, a=a, b=b, format="double", **options)
        return exchange.reply.text.splitlines()

    assert await lines(23, 6, 12) == [
        "**Round 5** of 5: #6 and #12 meet in the winners' final.",
        "#6: 29 (bye) → 15 → 8 → 4 → 2",
        "#12: 15 → 8 → 4 → 2 → 1",
        "If both drop first: losers' round 3 at the earliest.",
        "A rematch: only in the grand final.",
        "If the better seed always wins: they meet in losers' round 3.",
        "-# Seeded: the paths show bracket lines, not seeds.",
    ]
    assert (await lines(23, 10, 23))[3] == "A rematch: losers' round 4 at the earliest."
    assert (await lines(16, 7, 9))[5].endswith("they do not meet.")
    assert (await lines(4, 1, 2))[5].endswith("winners' round 2, then in the grand final.")
    assert (await lines(4, 1, 2, pairing="adjacent"))[1:] == [
        "#1: position 1",
        "#2: position 2",
        "A rematch: losers' round 2 at the earliest.",
    ]
    assert await lines(5, 1, 7) == ["**-1**: there is no #7 among 5 players."]
    assert await lines(1025, 1, 2) == ["Double elimination takes up to 1,024 players."]


@pytest.mark.parametrize(
    ("name", "options"),
    [("gone", {}), ("meet", {"n": 4}), ("meet", {"n": 4, "a": 1, "b": 2, "pairing": "swiss"})],
)
async def test_an_outdated_command_gets_a_private_apology(server, problems, name, options):
    reply = (await server.ask(name, **options)).reply
    assert reply.private and "out of date" in reply.text
    assert [bool(record.exc_info) for record in problems()] == [True]


async def test_a_bug_gets_a_private_apology(server, problems, monkeypatch):
    monkeypatch.setattr("bot.cogs.meet.meet_reply", lambda *_: 1 / 0)
    reply = (await server.ask("meet", n=4, a=1, b=2)).reply
    assert reply.private and reply.text.startswith("Sorry, something went wrong")
    assert [record.exc_info[0] for record in problems()] == [ZeroDivisionError]


@pytest.mark.parametrize("language", LANGUAGES)
@given(pairs(), st.sampled_from([None, *Pairing]))
@example((WORST, WORST, WORST - 1), None)
@example((LIMIT, LIMIT, LIMIT - 2**33), Pairing.SEEDED)
def test_a_reply_is_never_over_900_characters(language, case, pairing):
    assert len(meet_reply(Wording(language), solve(*case, pairing))) <= 900


def test_a_path_is_whole_up_to_20_rounds_and_elided_beyond():
    headline, path, *_ = meet_reply(Wording(), solve(WORST, WORST, WORST - 1)).split("\n")
    assert headline.startswith("**Round 20** of 53")
    assert (path.count("→"), path.count("(bye)"), path.count("…")) == (19, 19, 0)
    path = meet_reply(Wording(), solve(2**21, 1, 2**21)).split("\n")[2]
    assert path.endswith("524288 → 262144 → 131072 → … → 32 → 16 → 8 → 4 → 2")
