import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.text.path import path_reply
from bot.text.wording import LANGUAGES, Wording
from core import Bracket, Pairing
from tests.core.test_meeting import LIMIT, pairs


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


async def test_a_player_outside_the_bracket(server, problems):
    reply = (await server.ask("path", n=5, a=7)).reply
    assert (reply.text, reply.private) == ("There is no #7 among 5 players.", True)
    assert problems() == []


@pytest.mark.parametrize("language", LANGUAGES)
@given(pairs(), st.sampled_from(Pairing))
@example((LIMIT, LIMIT, 1), Pairing.ADJACENT)
@example((LIMIT, LIMIT // 3, 1), Pairing.SEEDED)
def test_it_fits_one_message_and_is_whole_up_to_a_billion(language, case, pairing):
    bracket = Bracket(case[0], pairing)
    reply = path_reply(Wording(language), bracket, case[1])
    assert len(reply) <= 2000
    assert str(bracket.rounds) in reply.splitlines()[-1].partition(":")[0]
    assert reply.count("\n") == bracket.rounds or (bracket.rounds > 30 and "\n…\n" in reply)


def test_terminal(terminal):
    assert json.loads(terminal("path 3 1 --pairing seeded --json")[1]) == {
        "rounds": [
            {"round": 1, "count": 0, "opponents": []},
            {"round": 2, "count": 2, "opponents": [2, 3]},
        ]
    }
    assert terminal("path 2 1 --lang ko")[1].endswith("\n1라운드(결승): #2\n")
    assert terminal("path 5 7") == (2, "", "There is no #7 among 5 players.\n")
