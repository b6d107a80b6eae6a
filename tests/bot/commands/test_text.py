"""Wording at its edges: where a list is cut, and which lines are left out."""

from dataclasses import replace

import pytest

from bot.text.draw import answer_text, heading_lines
from bot.text.fitting import clipped, fits
from bot.text.wording import Wording
from core import Pairing, Player
from core.draw.draw import Draw, Lot
from tests.core.draw.events import after, new

say = Wording(markdown=False, in_terminal=True)


def teams(letters, **fields):
    return Draw(
        tuple(Player(f"p{at}", it) for at, it in enumerate(letters)), Pairing.ADJACENT, **fields
    )


def test_text_is_cut_only_past_its_limit():
    assert [say.quote("x" * it) for it in (40, 41)] == ["x" * 40, "x" * 39 + "…"]
    assert [clipped("🔥" * it) for it in (50, 51)] == ["🔥" * 50, "🔥" * 49 + "…"]
    assert [fits(["x" * 1000, "x" * it]) for it in (999, 1000)] == [True, False]
    assert [say.some(list(it), 2) for it in ("ab", "abc")] == ["a, b", "a, b and 1 more"]


def test_a_column_with_no_header_goes_by_its_number():
    assert [say.column(it) for it in ("3", "Elo")] == ["column 3", "Elo"]


@pytest.mark.parametrize(
    ("draw", "last"),
    [
        (teams("AABBCC"), "A seeded draw with --shuffle would keep teammates further apart."),
        (teams("AABBCC", lot=Lot(1, True, 2)), "Teammates can meet in round 1 at the earliest."),
        (teams("ABAB"), "Teammates can meet in round 2 at the earliest."),
        (teams("AB"), "No two players share a team."),
    ],
)
def test_what_is_said_of_teammates(draw, last):
    assert heading_lines(say, draw)[-1] == last


def test_a_projection_needs_seeds_and_a_match_still_to_come():
    def is_projected(draw, *players):
        return "better seed" in answer_text(say, draw, draw.ask(players))

    draw = new("ABCD", format="double")
    assert is_projected(draw, 1, 2) and not is_projected(draw, 1, 4)
    assert not is_projected(replace(draw, lot=Lot(1, True, 0)), 1, 2)
    by_lot = replace(new("ABCD"), lot=Lot(1, True, 0))
    assert answer_text(say, by_lot, by_lot.ask([1, 4])).endswith("meet in a semi-final.")


def test_a_path_counts_players_rather_than_places():
    draw = after(new("A-BC-D", "adjacent"), "")
    assert "among 4 players" in answer_text(say, draw, draw.ask([1]))


def test_three_matches_on_the_way_are_all_told():
    draw = new("ABCDEFGHIJKLMNOP")
    assert answer_text(say, draw, draw.ask([1, 2])).endswith("then C or one of 3 others")
