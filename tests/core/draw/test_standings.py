"""Final places, the third-place match, and late entrants' strength."""

from dataclasses import replace
from random import Random

import pytest

from core import Pairing, Player, Refusal
from core.bracket import Format
from core.draw import Draw
from tests.core import played
from tests.core.draw.events import SIX, after, new, ready

FOUR, EIGHT = (replace(new(it), third_place=True) for it in ("ABCD", "ABCDEFGH"))


def places(draw):
    return " ".join(
        f"{draw.players[player].name}{place.number}{'=' * place.is_joint}"
        for player, place in draw.standings.items()
    )


def numbered(size, pairing=Pairing.SEEDED, format=Format.SINGLE):
    return Draw(tuple(Player(f"p{it + 1}") for it in range(size)), pairing, format)


@pytest.mark.parametrize(
    ("draw", "changes", "expected"),
    [
        (SIX, "", ""),
        (SIX, "E", "D5="),
        (SIX, "E C A C C", "C1 A2 B3= E3= D5= F5="),
        (new("ABCDE", "adjacent"), "A C A E", "E1 A2 C3 B4= D4="),  # only three outlast round 1
        (SIX, "-A", "A3="),  # a bye is not a match that they missed
        (SIX, "-D -E", "D5= E5="),
        (SIX, "-D C -E", "E3= D5= F5="),  # E had the walkover
        (new("ABCD"), "A B -A -B", "A2= B2= C3= D3="),
        (new("ABCD"), "A B -A", "B1 A2 C3= D3="),
        (SIX, "-D +D", ""),
        (new("ABCD"), "-A B -D +A A", "A1 B2 C3= D3="),  # A's return took D's walkover away
        (new("ABCD"), "-A B -D +Z Z", "Z1 B2 C3= D3="),  # and so does a replacement
        (new("ABCDEFGH", format="double"), "-H", "H7="),
        (new("ABCDEFGH", format="double"), "A -A", "A5="),
        (new("ABCDEF", format="double"), "-A", "A5="),
        (new("ABC", format="double"), "B A -A", "A2"),
        (new("ABC", format="double"), "B A B B -A -B", "A2= B2= C3"),
        (FOUR, "A B", ""),
        (FOUR, "A B D B", "B1 A2 D3 C4"),
        (FOUR, "-D B", "C3 D4"),
        (FOUR, "A B -C -D", "C4= D4="),
        (FOUR, "A B -A C -B", "A2= B2= C3 D4"),
        (EIGHT, "A -A", "A4 H5="),
    ],
)
def test_places(draw, changes, expected):
    assert places(after(draw, changes)) == expected


@pytest.mark.parametrize("size", [2, 3, 6, 13, 23, 48])
def test_the_sites_places_for_a_played_double_elimination(size):
    random = Random(size)
    log = played.play_double(
        size, "seeded", lambda side, *_: side == "final" or random.random() < 0.5
    )
    draw = after(numbered(size, format=Format.DOUBLE), " ".join(f"p{it[2]}" for it in log))
    published = [1, 2, 3, 4, 5, 5, 7, 7, *[9] * 4, *[13] * 4, *[17] * 8, *[25] * 8, *[33] * 16]
    assert [place.number for place in draw.standings.values()] == published[:size]
    out_in_order = sorted(
        (side == "final", at, loser) for side, at, _, loser in log if side != "winners"
    )
    found = [draw.standings[loser].number for *_, loser in out_in_order]
    assert found == sorted(found, reverse=True)


def test_a_withdrawal_moves_nobodys_projected_place_up():
    draw = after(new("ABCDEFGH", format="double"), "A B C D A B -A")
    assert [draw.ask([it]).run.place.number for it in (2, 3, 4, 5)] == [1, 2, 4, 5]
    assert draw.standings[1] == (3, False)


def test_a_pair_of_no_shows_makes_the_places_skip():
    draw = after(new("ABCDEFGH"), "-A -H D B C B B")
    assert [place.number for place in draw.standings.values()] == [1, 2, 3, 5, 5, 5, 5, 5]


def test_a_late_player_skips_the_byes_that_have_closed():
    assert after(numbered(23), "p8 +Z").find("Z") == 26


def test_a_late_player_is_projected_as_the_weakest_and_one_who_is_back_is_not():
    def first_match(changes, player):
        return after(new("ABCD", format="double"), changes).ask([player]).run.matches[0]

    assert not first_match("-A +Z", 1).won and first_match("-A +Z", 4).won
    assert first_match("-A +A", 1).won
    assert first_match("-D +Y -A +Z", 4).won
    assert first_match("-D +Y -A +Z -Y +X", 1).won


def test_the_third_place_match_is_ready_with_the_final_and_numbered_before_it():
    draw = after(FOUR, "A B")
    assert ready(draw) == "DC AB"
    assert [draw.numbering.numbers[it] for it in draw.ready] == [3, 4]
    assert list(after(draw, "A").ready.values()) == [(4, 3)]
    for changes in ("A -A", "C -C", "C C", "-C D"):
        with pytest.raises(Refusal, match="no_match_left"):
            after(draw, changes)


def test_who_can_meet_in_the_third_place_match():
    assert FOUR.ask([1, 2]).may_play_for_third and not FOUR.ask([1, 4]).may_play_for_third
    draw = after(FOUR, "A")
    assert not draw.ask([1, 2]).may_play_for_third and not draw.ask([2, 1]).may_play_for_third
    waiting = draw.ask([2, 4])
    assert (waiting.round.side, *waiting.after_loss[1:3]) == ("third_place", 2, ("winners", 1, 2))
    assert (draw.ask([1, 4]).round, draw.ask([1, 4]).reason) == (None, "apart")
    assert draw.ask([4]).next_match[:2] == (3, False)
    assert draw.ask([2]).steps[0].drops_to.side == "third_place"
    assert after(FOUR, "-D").ask([2]).steps[0].drops_to is None
    assert after(draw, "B").ask([3, 4]).round.side == "third_place"


@pytest.mark.parametrize(
    ("draw", "code"),
    [
        (new("ABC"), "third_needs_four"),
        (new("ABCD", format="double"), "third_in_double"),
        (new("ABCDEF", "adjacent"), "third_needs_semis"),
    ],
)
def test_a_third_place_match_is_refused_without_two_semi_finals(draw, code):
    with pytest.raises(Refusal, match=code):
        replace(draw, third_place=True).first_bracket()


def test_the_earliest_meeting_of_a_dropped_player_and_an_unbeaten_one():
    """H lost to A. In losers' round 2 H meets the loser of B v C; A drops later, if at all."""
    draw = after(new("ABCDEFGH", format="double"), "A D B C")
    for asked in ([8, 2], [2, 8]):
        sooner = draw.ask(asked).after_loss
        assert (sooner.round[:2], sooner.unbeaten, sooner.must_lose[:2]) == (
            ("losers", 2),
            2,
            ("winners", 2),
        )
    assert draw.ask([8, 1]).after_loss.round[:2] == ("losers", 3)
    assert draw.ask([1, 2]).after_loss is draw.ask([8, 7]).after_loss is None
    assert after(draw, "A B A").ask([8, 1]).after_loss is None
