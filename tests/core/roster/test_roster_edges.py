"""Sheets on either side of each of the reader's rules and limits."""

from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Player, Refusal
from core.lot import draw_by_lot
from core.players import caseless, team_key
from core.roster.cells import kind_of, public_text
from core.roster.lineup import with_two_byes_running
from core.roster.sheet import shown
from core.roster.structure import MAX_BYTES, open_sheet
from tests.core.roster.sheets import WORDS, names, read, refusal
from tests.core.roster.sheets import shown as lineup

LATER = "".join(f"p{it}\n" for it in range(60))  # more rows than are sampled


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # One line may be a whole list, unless all of it is header words.
        ("Player, Ida, Max", "Player Ida Max"),
        ("Seed, Elo", "Seed Elo"),
        ("Ida\nMax\nPlayer", "Ida Max Player"),
        ("1. Player\n2. Ida\n3. Max", "Player Ida Max"),
        ("1. Name,Age\nIda,30\nMax,31", "Ida Max"),
        ("Rank,Country,Who\n1,FIN,Ida\n2,IRL,Max", "Ida Max"),
        ("Ida,Max,Zed\n", "Ida Max Zed"),
        ("Club,5\nIda,6\nMax,7", "Club Ida Max"),
        ("Ida,1\nMax,2\nZed,3\nUna,4", "Ida Max Zed Una"),
        ("Players\nIda,1990-04-01\nMax,1988-11-23", "Ida Max"),
        # Which column has the names.
        ("Player 1,Player 2\nIda,Bo\nMax,Cy", "Ida / Bo Max / Cy"),
        ("Who,Team\nIda,Owls\nMax,Bats", "Ida@Owls Max@Bats"),
        ("Team,Who\nOwls,Ida\nOwls,Max", "Ida@Owls Max@Owls"),
        ("Team,Username\nOwls,ida\nBats,max", "ida@Owls max@Bats"),
        ("First name,Age\nIda,30\nMax,31", "Ida Max"),
        # Markers and matches count only in a majority of the lines.
        ("1. FC Ulm\nIda", "1. FC Ulm Ida"),
        ("A vs B\nIda", "A vs B Ida"),
        ("1,1. Ida\n2,2. Max", "Ida Max"),
        ("name,age\n1. Ida,3\n2. Max,4", "1. Ida 2. Max"),
        ("<@1> Bo <@2> <@3>\nCy", "<@1> Bo <@2> <@3> Cy"),
        (LATER + "<@1>,<@2>", LATER.replace("\n", " ") + "<@1> <@2>"),
        ("1. <@1> <@2>\nBo", "<@1> <@2> Bo"),
        # Another separator may be part of a name.
        ('name,team\n"a;b;c"\n"d;e;f"', "a;b;c d;e;f"),
        ("name,team,age\na;b;c,A,1\nd;e;f,B,2", "a;b;c@A d;e;f@B"),
        ("name,team\na;b,A\nd;e,B", "a;b@A d;e@B"),
        ("name,team\nTotal,Owls\nMax,Bats", "Total@Owls Max@Bats"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_how_it_is_read(text, expected):
    assert lineup(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "title", "left_out"),
    [
        ("<@1>\n\nA\nB\nC", None, ()),
        ("Cup, 2026\n\nA\nB\nC", "Cup, 2026", (1,)),
        ("Z,1\n\nA,2\nB,3\nC,4", None, ()),
        ("Z:,1\nA,2\nB,3", None, ()),
        ("a@example.org\n\nA\nB\nC", None, (1,)),
        ("a@example.org\n\nname,age\nA,1\nB,2", None, (1,)),
        ("Cup\nname,age\nA,1\nB,2", None, (1,)),
        ("Players\n\nname,age\nA,1\nB,2", None, (1,)),
        ("Cup,2026\n\nname,seed\nA,1\nB,2", None, (1,)),
        ("A\nB\nC\nBYE", None, ("BYE",)),
        ("A vs B\nC vs BYE", None, ()),
    ],
)
def test_titles_and_what_is_left_out(text, title, left_out):
    roster = read(text)
    assert (roster.title, roster.notes.left_out) == (title, left_out)


def test_matches_are_a_draw_sheet_even_with_no_bye():
    assert read("A vs B\nC vs D").notes.is_draw_sheet


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("Ida\nMax\n\nPlayer\nZed\nUna", "header_or_player", 4),
        ("Ida;Owls\nMax;Bats", "no_name_column", None),
        ("Kuka,Pisteet\nIda,3", "no_header", None),  # too few rows to show a header
        ("Ida,Owls,Ulm\nMax,Bats,Ulm", "no_name_column", None),
        (LATER + "Ida,Owls", "too_many_cells", 61),
        (LATER + "Ida" + ",a@b.c" * 10, "too_many_cells", 61),
        ("name,team\nIda," + "x" * 101 + "\nMax,", "name_too_long", 2),
        ("name" + ",x" * 500 + "\nIda\nMax", "too_many_columns", None),
    ],
    ids=lambda value: ascii(value)[-24:],
)
def test_refusals(source, code, line):
    found = refusal(source)
    assert (found.code, found.line, str(found)) == (code, line, code)


@pytest.mark.parametrize(
    "source",
    [
        "Ida" + "\n" * 99_999 + "Max",
        "Ida,Max" + "," * 29_998 + "\u3164",
        ("Ida\nMax" + " " * MAX_BYTES)[:MAX_BYTES],
        "Ida" + ",a@b.c" * 9 + "\nMax",
        "Ida\x01\nMax",
    ],
    ids=["lines", "cells", "bytes", "contacts", "controls"],
)
@pytest.mark.sweep
def test_a_limit_is_inclusive(source):
    assert names(source) == ["Ida", "Max"]


def test_a_long_cell_is_refused_before_it_is_tidied():
    assert public_text("x" * 400 + " " * 600, 1) == "x" * 400
    for cell in ("x" * 401, "x" + " " * 1000):
        with pytest.raises(Refusal, match="name_too_long"):
            public_text(cell, 1)


def test_a_heading_is_cut_only_past_the_limit():
    assert (shown("x" * 100), shown("x" * 101)) == ("x" * 100, "x" * 99 + "…")


def test_a_typed_column_finds_only_a_header_that_has_it():
    with pytest.raises(Refusal, match="no_such_column"):
        read(WORDS, name="?")
    assert lineup(read("none,1\nIda,2", name="1", team="none")) == "none Ida"
    assert lineup(read("?,1\nIda,2", name="1")) == "? Ida"
    assert lineup(read("Cup,a\n\nKuka,b\nIda,2\nMax,3", name="kuka")) == "Ida Max"


def test_no_header_holds_for_text_over_numbers_too():
    assert open_sheet("Kuka,Pisteet\nIda,3\nMax,5", has_header=False).header is None


def test_a_point_beside_decimal_commas_is_still_a_point():
    assert lineup(read("name;elo\nIda;4.5\nMax;4,6", rating="2")) == "Max Ida"


def test_bare_digits_of_a_phone_numbers_length_are_a_contact():
    kinds = [kind_of(it) for it in ("5555550100", "1510", "12345678", "x5555550100")]
    assert kinds == ["contact", "number", "number", "text"]


def test_how_names_and_teams_compare():
    assert caseless("Ｉｄａ") == "ida"
    assert team_key("!") != team_key("?")


def test_curly_and_straight_quotes_make_no_other_player_or_team():
    assert refusal("Bo O'Dell\nIda\nBo O’Dell").code == "duplicate_name"
    sheet = "Player,Team\nIda,St Mary's\nMax,St Mary’s\nUna,Owls\nZed,Owls"
    assert lineup(read(sheet, name="2")) == "St Mary's Owls"
    players = read(sheet).players
    assert [it.team for it in players[:2]] == ["St Mary's", "St Mary’s"]
    for lot in range(20):
        first, *_, last = draw_by_lot([*players[:2], Player("Al"), Player("Bo")], lot)
        assert bool(first.team) != bool(last.team)  # In round 1, the first plays the last.


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida vs Max\nUna VS. Zed\nAl\nBo", "Ida Max Una Zed Al - Bo"),
        ("Top:\nIda versus Max\nAl\nUna vs Zed\nBo", "Ida Max Al - Una Zed Bo"),
        ("Ida vs Max\nUna vs Zed\nAl\nBo\nCy", "Ida vs Max Una vs Zed Al Bo Cy"),
        ("Spy vs Spy\nOwls", "Spy vs Spy Owls"),
        ("Rahul V Nair\nPriya V Menon\nAl\nBo", "Rahul V Nair Priya V Menon Al Bo"),
        ("Ida vs Max\nUna vs -\n— vs Al\nBo vs -Cy", "Ida Max Una - - Al Bo -Cy"),
    ],
)
def test_half_of_the_lines_make_a_draw_sheet_only_if_they_clearly_are_matches(text, expected):
    assert lineup(read(text)) == expected


@given(st.lists(st.booleans(), min_size=1, max_size=40))
def test_two_byes_running_are_those_of_a_played_out_bracket(places):
    players = [Player(str(at)) if is_taken else None for at, is_taken in enumerate([*places, True])]
    groups, had_bye, expected = [{it} - {None} for it in players], set(), set()
    while len(groups) > 1:
        matches = list(zip_longest(groups[::2], groups[1::2], fillvalue=set()))
        has_bye = {it for a, b in matches if not (a and b) for it in a | b}
        expected |= had_bye & has_bye
        groups, had_bye = [a | b for a, b in matches], has_bye
    assert with_two_byes_running(players) == [it for it in players if it in expected]


NUMBERED = "1. Ida\n2. Max\n3. Una"


@pytest.mark.parametrize("lines", [NUMBERED, NUMBERED.replace(". ", ")"), f"{NUMBERED},"])
@pytest.mark.parametrize(
    "first", ["Spring Cup", "Good luck, players", "Hi, all, good luck!", "Hosted by <@5>"]
)
def test_a_line_directly_above_a_numbered_list_is_left_out_and_named(first, lines):
    roster = read(f"{first}\n{lines}")
    assert (lineup(roster), roster.notes.left_out, roster.title) == ("Ida Max Una", (first,), None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Paid\n1. Ida\n2. Max\n3. Una\n4. Zed,yes", "1. Ida 2. Max 3. Una 4. Zed"),
        ("Name,Club\n1. FC Köln\n2. Liga\n3. Herren", "1. FC Köln 2. Liga 3. Herren"),
        ("No.\tName\n1.\tIda\n2.\tMax\n3.\tUna", "Ida Max Una"),
        ("Staff\n1 Red\n2 Blue\n3 Green", "Staff 1 Red 2 Blue 3 Green"),
        (f"0. Zed\n{NUMBERED}", "Zed Ida Max Una"),
    ],
)
def test_a_header_or_a_player_above_numbers_is_not_left_out(text, expected):
    roster = read(text)
    assert (lineup(roster), roster.notes.left_out) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        "Ida\n2. Max\n3. Una\n4. Zed",
        "Ida\n1. Max\n2. Una",
        "Bayern\n1. FC Köln\n1. FC Nürnberg\n1. FSV Mainz",
    ],
)
def test_a_line_that_may_only_lack_its_number_is_refused(text):
    assert (refusal(text).code, refusal(text).line) == ("unmarked_line", 1)


def test_labelled_details_are_left_out_above_a_header_whose_names_are_not_first():
    assert lineup(read("Date:,12 May\n\nPaid,Name\nyes,Ida\nno,Max")) == "Ida Max"
