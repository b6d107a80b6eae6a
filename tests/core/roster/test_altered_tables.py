"""An altered table gives the right players, or a question that has the right answer."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Refusal
from core.roster.columns import Choice, assign_roles
from core.roster.reader import read_sheet
from core.roster.structure import open_sheet
from tests.core.roster.sheets import read, refusal, shown
from tests.core.roster.tables import ABOVE, AMONG, KINDS, clean


def opened(table):
    try:
        return open_sheet(table.text)
    except Refusal as question:
        assert table.is_unclear and question.code == "two_headers"
        assert question.values["second"] == table.header_line
    return open_sheet(table.text, True, header_line=table.header_line)


@settings(max_examples=400)
@given(*map(st.sampled_from, (KINDS, ABOVE, AMONG, range(3, 11), range(10))))
def test_every_row_is_a_player_or_is_named(kind, alter_above, alter_among, size, at):
    table = clean(kind, size)
    alter_among(table, at % size)
    alter_above(table, at % size)
    sheet = opened(table)
    roster = read_sheet(sheet, assign_roles(sheet, Choice()))

    lines = range(table.header_line + 1, table.header_line + 1 + len(table.rows))
    nameless = [line for line, name in zip(lines, table.names, strict=True) if not name]
    assert [it for it in roster.notes.left_out if it in lines] == nameless
    names = list(filter(None, table.names))
    assert [player.name.partition(" (")[0] for player in roster.players] == names
    untagged = [row["Full name"] for row in table.rows if row.get("Gamertag") == ""]
    assert roster.full_names == untagged
    entrants = Counter(frozenset(player.name.split(" / ")) for player in roster.players)
    assert bool(roster.repeats) == (max(entrants.values()) > 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No,Player,,Club\nNo,First name,Last name,Club\n1,A,B,X\n2,C,D,Y", "A B@X C D@Y"),
        ("No,Player,,Club\n,First name,Last name,\n1,A,B,X\n2,C,D,Y", "A B@X C D@Y"),
        ("Cup\n\nName,Club,Fee\nName,Club,(paid)\nA,X,5\nB,Y,5", "A@X B@Y"),
        (
            "No,Player,,Emergency contact,\nNo,First name,Surname,Name,Phone\n1,A,B,X,\n2,C,D,Y,",
            "A B C D",
        ),
        ("No,Club,\nNo,Club,Name\n1,X,A\n2,Y,B", "A@X B@Y"),
        ("No,Details,,Tag\nNo,Name,Club,Tag\n1,A,X,a1\n2,B,Y,b2", "a1@X b2@Y"),
        ("No,선수1,,선수2,\nNo,성명,소속,성명,소속\n1,A,X,B,X\n2,C,Y,D,Y", "A / B@X C / D@Y"),
        # A first player does not continue the header, whatever is blank or however they are called.
        ("No,Name,Club,\n,Ida,,paid\n2,Max,Y", "Ida Max@Y"),
        ("Name,Paid,Club,Seed\nPlayer,No,,\nMax,Yes,Y,", "Player Max@Y"),
        ("Name,Club,Seed,\nTim,,,No\nMax,Y", "Tim Max@Y"),
        ("Name,Club,\nPlayer,,\nMax,Y", "Player Max@Y"),
        ("Player,Partner\nPlayer 1,Player 2\nA,B", "Player 1 / Player 2 A / B"),
    ],
)
def test_a_header_of_two_rows(text, expected):
    roster = read(text)
    assert shown(roster) == expected
    assert roster.notes.left_out == (("Cup",) if roster.title else ())


@pytest.mark.parametrize(
    "above", ["Players,,", "Team list,,", "Club:,Riverside,Contact:,Jo\n", "Cup,Hall\nTeam:,A,B\n"]
)
def test_a_title_or_details_with_a_known_word_are_no_header(above):
    assert shown(read(f"{above}\n,Name,Email\nA1,Ida,\nA2,Max,")) == "Ida Max"
    assert shown(read(f"{above}\nName,Age,Paid\nIda,9,\nMax,8,")) == "Ida Max"


@pytest.mark.parametrize(
    "text",
    [
        "Team:,Role:\n\nOwls,Player\nBats,Coach",
        "Ida,Player\nMax,Player\nZed,Coach\nUna,Parent",
        "Ida,Player,No\nMax,Player,No\nZed,Player,Yes\nUna,Player,Yes",
        "Who are you?,Solo or not?,Paid?\n\nida,Team,No\nmax,Solo,Yes\nzed,Solo,Yes",
    ],
)
def test_answers_that_are_header_words_are_not_taken_for_a_header_unasked(text):
    assert refusal(text).code == "two_headers"


@pytest.mark.parametrize(
    ("text", "expected", "merged"),
    [
        ("Team,Player\nOwls,a\nOwls,b\nBats,c\nElks,d\nRams,e", "Owls Bats Elks Rams", (5, 4)),
        ("Team,Player\nOwls,a\nBats,c", "Owls Bats", None),
        ("Team,Player,Captain\nOwls,a,yes\nOwls,b,no\nBats,c,yes", "Owls Bats", (3, 2)),
        ("팀명,팀원\nOwls,a\nOwls,b\nBats,c\nBats,d", "Owls Bats", (4, 2)),
        ("Side,IGN\nOwls,a\nOWLS,b\nBats,c\nBats,d\nElks,e\nRams,f", "Owls Bats Elks Rams", (6, 4)),
        ("Team,Driver\nOwls,a\nOwls,b\nBats,c\nBats,d", "Owls Bats", (4, 2)),
    ],
)
def test_rows_of_members_merge_and_are_counted(text, expected, merged):
    roster = read(text, name="1")
    assert (shown(roster), roster.notes.merged) == (expected, merged)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"Team,{header}\nOwls,a,e\nOwls,b,f\nBats,c,g\nBats,d,h"
            for header in (
                "Captain,IGN",
                "Members,X",
                "Player 1,X",
                "Player,Player",
            )
        ),
        "Side,IGN\nOwls,a\nOwls,b\nBats,c",
        "Side,IGN\nOwls,a\nOwls,b\nOwls,c\nBats,d\nElks,e\nRams,f",
        "Team,Your name,Members\nOwls,a,e\nOwls,b,f\nBats,c,g\nElks,d,h",
        "Team,Driver\nOwls,a\nOwls,b\nBats,c\nElks,d",
        "Team,Division\nOwls,U12\nOwls,U14\nBats,U12\nBats,U14",
        "Name,IGN\nOwls,a\nOwls,b\nBats,c\nBats,d",
    ],
)
def test_other_repeats_are_repeats(text):
    with pytest.raises(Refusal, match=r"duplicate_name|repeated_names"):
        read(text, name="1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Team,Driver\nOwls,a\nOWLS.,b\nBats,c\nElks,d", "a@Owls b@OWLS. c@Bats d@Elks"),
        ("Team Name,Driver\nOwls,a\nOwls,b\nBats,c\nBats,d", "a@Owls b@Owls c@Bats d@Bats"),
        (
            "Team,Player 1,Player 2\nOwls,a,b\nOwls,c,d\nBats,e,f",
            "a / b@Owls c / d@Owls e / f@Bats",
        ),
        ("Team Name,Driver\nA,a\nA,b\nB,c\nB,d\nC,e\nD,f", "a@A b@A c@B d@B e@C f@D"),
        ("Team Name,Anything else?\nA,asthma\nA,b\nB,c\nB,d\nC,e", "A B C"),
        ("Club,Team,Captain\nOwls,A,a\nBats,A,b", "A (Owls)@Owls A (Bats)@Bats"),
    ],
)
def test_who_plays_when_teams_repeat(text, expected):
    assert shown(read(text)) == expected


def test_a_pair_is_the_same_in_either_order():
    assert refusal("Ann / Bob\nCy / Di\nbob/ann").values["second"] == 3
    assert refusal("Ann & Bob\nCy & Di\nBob & Ann").code == "duplicate_name"
    namesakes = read("name,partner,club\nAnn,Bob,Owls\nAnn,Bob,Bats")
    assert shown(namesakes) == "Ann / Bob (Owls)@Owls Ann / Bob (Bats)@Bats"


@pytest.mark.parametrize(
    ("tags", "expected", "full_names"),
    [
        ("Ferdi|Free Agent|무소속", "Ferdi Free Agent 무소속", []),
        ("ida|N/A|", "ida Max Roth Zed Moor", ["Max Roth", "Zed Moor"]),
        ("ida|なし|zed@example.org", "ida Max Roth Zed Moor", ["Max Roth", "Zed Moor"]),
        ("|none|-", "Ida Berg Max Roth Zed Moor", []),
    ],
)
def test_whose_full_name_stands_in_for_a_tag(tags, expected, full_names):
    roster = read("Name,Tag\nIda Berg,{}\nMax Roth,{}\nZed Moor,{}".format(*tags.split("|")))
    assert (shown(roster), roster.full_names) == (expected, full_names)


def test_a_full_name_is_named_as_it_will_be_posted_and_a_username_is_none():
    roster = read("Name,Tag,Club,Username\nA,a1,X,\nIda,,X,\nIda,,Y,\n,,X,zed_m\n,N/A,X,")
    assert shown(roster) == "a1@X Ida (X)@X Ida (Y)@Y zed_m@X N/A@X"
    assert roster.full_names == ["Ida (X)", "Ida (Y)"]


def test_a_partner_may_be_any_word_for_no_team():
    assert shown(read("Name,Partner\nIda,Free agent\nMax,N/A\nZed,Una")) == "Ida Max Zed / Una"


@pytest.mark.parametrize(
    "phone", ["91234567", "8234 5678", "20 12 34 56", "(2012-3456)", "- 412 34 567", "20.12.34.56"]
)
def test_a_phone_number_of_eight_digits_is_removed(phone):
    assert shown(read(f"Ida {phone}\nMax")) == "Ida Max"


@pytest.mark.parametrize(
    "name",
    ["Owls 2025-2026", "Ida 2011-01-09", "Ida 07.03.2012", "Ida 1234567", "x12345678", "12345678"],
)
def test_other_digits_stay(name):
    assert shown(read(f"{name}\nMax")) == f"{name} Max"


def test_ids_of_eight_digits_are_still_not_the_names():
    assert shown(read("Player,Who\n12345678,Ida\n23456789,Max")) == "Ida Max"
