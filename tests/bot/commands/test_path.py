import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.text.path import path_reply
from bot.text.wording import LANGUAGES, Wording
from core import Bracket, Pairing
from core.answers import solve_path
from tests.core.strategies import LIMIT, pairs


async def test_adjacent_shows_ranges_and_byes(server):
    reply = (await server.ask("path", n=22, a=21, private=True)).reply
    assert reply.private
    assert reply.text.splitlines() == [
        "**Possible opponents** of #21, among 22 players:",
        "Round 1: #22",
        "Round 2 (last 16): bye",
        "Round 3 (quarter-final): #17–#20",
        "Round 4 (semi-final): bye",
        "Round 5 (final): #1–#16",
    ]


async def test_seeded_shows_the_favourites_first(server):
    reply = (await server.ask("path", n=16, a=1, pairing="seeded")).reply
    assert not reply.private
    assert reply.text.splitlines()[1:] == [
        "Round 1 (last 16): #16",
        "Round 2 (quarter-final): #8, #9",
        "Round 3 (semi-final): #4, #5, #12, #13",
        "Round 4 (final): #2, #3, #6, #7 and 4 more",
    ]


async def test_double_elimination_shows_drops_and_the_projected_run(server):
    async def lines(n, a):
        return (await server.ask("path", n=n, a=a, format="double")).reply.text.splitlines()

    assert (await lines(23, 12))[2:] == [
        "Round 2: #5 · a loss leads to losers' round 1",
        "Round 3: #4, #13, #20 · a loss leads to losers' round 3",
        "Round 4: #1, #8, #9, #16 and 1 more · a loss leads to losers' round 5",
        "Round 5 (winners' final): #2, #3, #6, #7 and 8 more · a loss leads to losers' round 7",
        "If the better seed always wins, #12 beats #21, loses to #5, beats #18 and #13, "
        "loses to #6: **joint 9th**.",
    ]
    assert (await lines(3, 1))[1] == "Round 1: bye"
    assert (await lines(3, 1))[-1].endswith("#1 beats #2 and #2 again: **1st**.")
    places = [(await lines(64, seed))[-1].rpartition(": ")[2] for seed in (2, 3, 13, 33)]
    assert places == ["**2nd**.", "**3rd**.", "**joint 13th**.", "**joint 33rd**."]


async def test_a_player_outside_the_bracket(server, problems):
    reply = (await server.ask("path", n=5, a=7)).reply
    assert (reply.text, reply.private) == ("There is no #7 among 5 players.", True)
    assert problems() == []


@pytest.mark.parametrize("language", LANGUAGES)
@given(pairs(), st.sampled_from(Pairing))
@example((LIMIT, LIMIT, 1), Pairing.ADJACENT)
@example((LIMIT, LIMIT // 3, 1), Pairing.SEEDED)
def test_a_path_fits_one_message_and_is_whole_up_to_a_billion(language, case, pairing):
    bracket = Bracket(case[0], pairing)
    reply = path_reply(Wording(language), solve_path(bracket, case[1]))
    assert len(reply) <= 2000
    assert str(bracket.rounds) in reply.splitlines()[-1].partition(":")[0]
    assert reply.count("\n") == bracket.rounds or (bracket.rounds > 30 and "\n…\n" in reply)


def test_the_terminal_command(terminal):
    assert json.loads(terminal("path 3 1 --pairing seeded --json")[1]) == {
        "rounds": [
            {"round": 1, "count": 0, "opponents": []},
            {"round": 2, "count": 2, "opponents": [2, 3]},
        ]
    }
    assert json.loads(terminal("path 3 1 --format double --json")[1]) == {
        "rounds": [
            {"round": 1, "count": 0, "opponents": [], "drops_to": None},
            {"round": 2, "count": 2, "opponents": [2, 3], "drops_to": 1},
        ],
        "projected": {
            "matches": [
                {"side": "winners", "round": 2, "opponent": 2},
                {"side": "final", "round": 1, "opponent": 2},
            ],
            "place": 1,
        },
    }
    assert terminal("path 2 1 --lang ko")[1].endswith("\n1라운드(결승): #2\n")
    assert terminal("path 5 7") == (2, "", "There is no #7 among 5 players.\n")
