"""One sheet can hold several events, or say who is attending."""

import re
import shlex

import pytest

from core.roster.columns import Choice, assign_roles
from core.roster.structure import open_sheet
from core.roster.tables import groupings
from tests.bot.journeys import names, previewed
from tests.bot.samples import workbook

EVENTS = (
    "Name,Here,Category\nIda,y,Open singles\nMax,y,Open singles\nZed,Y,Juniors\n"
    "Ida,y,Veterans\nUna,y,juniors\nBo,n,Juniors\nCy,y,Veterans"
)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--only category=JUNIORS", "Zed Una Bo"),
        ("--only 3=Juniors --only Category=Veterans", "Zed Ida Una Bo Cy"),
        ("--only Category=Juniors --only here=y", "Zed Una"),
    ],
)
def test_any_value_of_a_column_and_all_of_the_columns(players, arguments, expected):
    assert " ".join(name for name, _ in players(EVENTS, arguments)) == expected


@pytest.mark.parametrize(
    ("source", "arguments", "text"),
    [
        (EVENTS, "--only Juniors", "needs a column and a value"),
        (EVENTS, "--only Age=9", "no column “Age”"),
        (EVENTS, "--only 3=Juniors --only 3=Vets", "No row has “Vets” in the column Category"),
        (EVENTS, "--only 2=y", "different values of Category"),
        (EVENTS + "\nzed,Y,Juniors", "--only 3=Juniors", "“zed” is listed twice"),
        ("name,born\nIda,1990\nMax,1991\nIda,1992", "", "“Ida” is listed twice"),
        ("Ida\nMax", "--only 1=Ida", "no columns"),
    ],
)
def test_refusals(draw, source, arguments, text):
    code, _, errors = draw(source, arguments)
    assert code == 2 and text in errors


def test_the_column_that_cures_repeated_names_is_suggested_first_and_works(draw, terminal):
    errors = draw(EVENTS)[2]
    assert "Delete one" not in errors and "Open singles, Juniors, Veterans" in errors
    output = terminal("draw in", *shlex.split(re.search("--only .*", errors)[0]))[1]
    assert "\n1. Ida\n2. Max\n\n" in output and "--only" not in output
    assert "Only the rows with Category = Open singles." in output and "Not used: Here." in output


@pytest.mark.parametrize(
    ("cells", "is_suggested"),
    [
        ("O X O", True),
        ("O - O", True),
        ("O O O", False),
        ("A B C", False),
        ("a@b.c a@b.c d@e.f", False),
        (f"{'x' * 45} {'x' * 45} y", True),
        (f"{'x' * 46} {'x' * 46} y", False),
        ("a " * 60 + "b", True),
        ("a " * 60 + "b c d e f g h i j k l", True),
        ("a " * 60 + "b c d e f g h i j k l m", False),
    ],
    ids=lambda value: ascii(value)[-16:],
)
def test_only_a_few_repeated_values_are_suggested(draw, cells, is_suggested):
    rows = (f"p{number},{cell}" for number, cell in enumerate(cells.split()))
    assert ("--only" in draw("\n".join(["name,x", *rows]))[1]) == is_suggested


def test_rows_that_are_not_wanted_are_not_checked(players):
    sheet = "name,seed,day\nIda,2,Sat\nMax,soon,Sun\nZed,1,Sat\n\nBo"
    assert players(sheet, "--only day=sat") == [("Zed", None), ("Ida", None)]


def test_namesakes_in_different_classes_are_told_to_choose_that_column(draw):
    errors = draw("name,class\nIda,3A\nIda,3B")[2]
    assert errors.endswith("class tells them apart. Add --team 2\n") and "Delete" not in errors


async def test_the_previews_menu_chooses_rows_whose_values_are_never_stored(server):
    preview = await previewed(server, EVENTS)
    assert "Delete nobody" in preview.text and "choose those below" in preview.text
    await server.choose(preview, "Only Category: Juniors", "Only Here: y")
    assert preview.text.startswith("**2 players.**")
    await server.choose(preview, "Only Category: Juniors")
    post = (await server.press(preview, "Post")).reply
    assert names(post) == ["Zed", "Una", "Bo"]
    assert not re.search("Juniors|Category|Name", post.text + post.files["draw.bracket"].decode())


async def test_with_one_row_left_the_menus_take_turns(server):
    sheet = "이름,참석\n김지민,O\n임한수,X\n박서준,O".encode("cp949")
    preview = (await server.ask_about("Draw a bracket", "Sign up", {"a.csv": sheet})).reply
    await server.press(preview, "More columns")
    await server.choose(preview, "Only 참석: O")
    await server.press(preview, "More columns")
    await server.choose(preview, "Name: 이름", "Team: 참석")
    assert "#2 박서준 (O)" in preview.text


def test_error_values_are_said_in_a_workbook_and_in_its_export(draw):
    rows = [
        ("Name", "Team", "Seed"),
        ("Ida", "#REF!", "#N/A"),
        ("Max", "Owls", 1),
        ("#N/A", "x", 2),
    ]
    cells = {
        f"{'ABC'[at]}{line}": it for line, row in enumerate(rows, 1) for at, it in enumerate(row)
    }
    for source in (workbook(cells), "\n".join(",".join(map(str, row)) for row in rows)):
        output = draw(source)[1]
        assert "so they have none: Ida." in output and "\n1. Max (Owls)\n2. Ida\n" in output
        assert "Left out of the players: line 4." in output


def test_rows_with_no_name_are_not_namesakes_to_tell_apart():
    sheet = open_sheet("name,kit\nIda,red\nMax,red\n,blue\n,red\nZed,blue", None, set())
    (kit,) = groupings(sheet, assign_roles(sheet, Choice({})))
    assert (kit.values, kit.parts_namesakes) == (["red", "blue"], False)
