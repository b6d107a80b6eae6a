"""The organiser's choice of columns, and what is said to have been read."""

import pytest

from core import Pairing, Player, Refusal
from core.draw.making import DrawOptions, arrange, notes_under
from core.roster.columns import likely_role
from tests.core.roster.sheets import WORDS, read, shown

RATED = "Name,Elo\nIda,1200\nMax,\nZed,2150\nUna,1200\nBo,unrated\nCy,0"


@pytest.mark.parametrize(
    ("text", "choice", "expected"),
    [
        (WORDS, {"name": "2+1", "team": "4"}, "Ida Berg@Owls Max Roth@Bats"),
        (WORDS, {"name": "2", "partner": "1"}, "Ida / Berg Max / Roth"),
        ("Cup\nKuka,Seura\nIda,A\nMax,B", {"name": "KUKA", "team": "seura"}, "Ida@A Max@B"),
        ("Kuka,Mikä\nIda,A\nMax,B", {"name": "1", "header": True}, "Ida Max"),
        ("Kuka\nIda\nMax", {"header": True}, "Ida Max"),
        ("name\nIda\nMax", {"header": False}, "name Ida Max"),
        ("Ida\nPlayer\nMax\nZed", {"header": True}, "Max Zed"),
        ("Ida\nPlayer\nMax", {"header": False}, "Ida Player Max"),
        ("name,team\nIda,A\nMax,B", {"team": "None"}, "Ida Max"),
        ("name,team\nIda,A\nMax,B", {"name": "team"}, "A B"),
        ("name,seed\nIda,2\nMax,2", {"seed": "none"}, "Ida Max"),
        ("name,rank\nIda,\nMax,9\nZed,2", {"seed": "rank"}, "Zed Max Ida"),
        (RATED, {"rating": "elo"}, "Zed Ida Una Cy Max Bo"),
        ("name,seed,elo\nIda,,1\nMax,,2\nZed,1,0", {"rating": "3"}, "Zed Max Ida"),
        ("name;elo\nIda;985\nMax;1,510", {"rating": "2"}, "Max Ida"),
        ("name;elo\nIda;4,125\nMax;4,5", {"rating": "2"}, "Max Ida"),
    ],
)
def test_choosing(text, choice, expected):
    assert shown(read(text, **choice)) == expected


@pytest.mark.parametrize(
    ("text", "choice", "code"),
    [
        (WORDS, {"name": "5"}, "no_such_column"),
        (RATED, {"team": "club"}, "no_such_column"),
        (RATED, {"name": "none"}, "no_name_column"),
        ("name,x,X\nIda,1,2\nMax,3,4", {"team": "x"}, "twin_columns"),
    ],
)
def test_bad_choices(text, choice, code):
    with pytest.raises(Refusal, match=code):
        read(text, **choice)


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("Ida,1990-04-01\nMax,1988-11-23", {"2": None}),
        ("Ida,1385\nMax,1510", {"2": "rating"}),
        (
            "Name,Rank,Elo,School,Age\nIda,1,9,A,30\nMax,2,8,A,31",
            {"Rank": "seed", "Elo": "rating", "School": "team", "Age": None},
        ),
    ],
)
def test_the_likely_roles_of_unused_columns(text, unused):
    assert {column.label: likely_role(column) for column in read(text).unused} == unused


def test_a_standby_column_counts_as_used_only_when_it_is():
    text = "Tag,Name\nida,Ida Berg\n{},Max Roth"
    assert read(text.format("max")).notes.columns == (("name", "Tag"),)
    assert read(text.format("")).notes.columns == (("name", "Tag"), ("name", "Name"))


@pytest.mark.parametrize(
    ("text", "title", "left_out", "players"),
    [
        ("Friday Cup\n\nA\nB\nC", "Friday Cup", ("Friday Cup",), "A B C"),
        ("Friday Cup\n=====\n1. A\n2. B\n3. C", "Friday Cup", ("Friday Cup",), "A B C"),
        ("Cup\n\nA, B, C", "Cup", ("Cup",), "A B C"),
        ("Cup\n\nA\nB", None, (), "Cup A B"),
        ("Cup\n\nA\nB\n\nC", None, (), "Cup A B C"),
        ("1. Z\n\n2. A\n3. B\n4. C", None, (), "Z A B C"),
        ("Tonight:\nA\n\u3164\nB", None, ("Tonight:", 3), "A B"),
        ("Cup,\n1990-04-01,\n\nname,born\nA,\nB,", None, (1, 2), "A B"),
        ("Cup,\n,\nname,born\nA,\nB,", "Cup", ("Cup",), "A B"),
    ],
)
def test_titles_and_rows_left_out(text, title, left_out, players):
    roster = read(text)
    assert (roster.title, roster.notes.left_out, shown(roster)) == (title, left_out, players)


def test_no_header_keeps_a_title_as_a_player():
    assert shown(read("Cup\n\nA\nB\nC", header=False)) == "Cup A B C"


@pytest.mark.parametrize(
    ("text", "options", "places", "pairing"),
    [
        ("A\nBYE\nB\nC\n(bye)\n부전승\nD\nBye", {}, "A - B C - - D", "adjacent"),
        ("A\nBYE\nB", {"pairing": Pairing.SEEDED}, "A - B", "seeded"),
        ("A\nBYE\nB", {"shuffle": True}, "A B", "seeded"),
        ("A\nB\nC\nBYE", {}, "A B C", "seeded"),
        ("1. A vs B\n2. C\n3. D VS. BYE\n4. E v F", {}, "A B C - D - E F", "adjacent"),
    ],
)
def test_draw_sheets(text, options, places, pairing):
    draw = arrange(read(text), DrawOptions(**options))
    assert " ".join(it.name if it else "-" for it in draw.entrants) == places
    notes = notes_under(read(text), DrawOptions(**options))
    assert (draw.pairing, notes.is_draw_sheet) == (pairing, pairing == "adjacent")
    assert ("BYE" in notes.left_out) == (text.endswith(("\nBye", "\nBYE")) or "-" not in places)


@pytest.mark.parametrize(
    ("role", "odd"),
    [
        *(("seed", it) for it in ("0", "-1", "1.5", "soon", "1000000", "#N/A")),
        *(("rating", it) for it in ("new", "nan", '"new, sorry"', "1.2.3.x", "#REF!")),
    ],
)
def test_an_odd_seed_or_rating_counts_as_none_and_its_line_is_given(role, odd):
    better, worse = ("1", "2") if role == "seed" else ('"1,510"', "900")
    roster = read(f"name,x\nIda,{odd}\nMax,{worse}\nZed,{better}\nUna,n/a", **{role: "x"})
    assert (shown(roster), roster.doubts) == ("Zed Max Ida Una", (("odd_numbers", ("Ida",), (2,)),))


def test_an_error_value_in_a_list_is_no_player():
    roster = read("Ida\n#NAME?\n#WIN!\nMax")
    assert (shown(roster), roster.notes.left_out) == ("Ida #WIN! Max", (2,))


def test_a_draw_keeps_no_account_that_was_never_linked():
    assert arrange(read("Ida > @ida_b\nMax"), DrawOptions()).entrants[0] == Player("Ida")
