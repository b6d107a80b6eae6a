"""One sheet can hold several events, or say who is attending."""

import re

import pytest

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
        (EVENTS, "--only 2=y", "“Ida” is listed twice, on lines 2 and 5"),
        (EVENTS + "\nzed,Y,Juniors", "--only 3=Juniors", "“zed” is listed twice"),
        ("name,born\nIda,1990\nMax,1991\nIda,1992", "", "“Ida” is listed twice"),
        ("Ida\nMax", "--only 1=Ida", "no columns"),
    ],
)
def test_refusals(draw, source, arguments, text):
    code, _, errors = draw(source, arguments)
    assert code == 2 and text in errors


def test_a_repeat_is_named_with_its_cures_and_no_unused_cell(draw):
    errors = draw(EVENTS)[2]
    assert "on lines 2 and 5. Delete one" in errors and "several events" in errors
    assert "one of these: 2 Here, 3 Category.\n" in errors and "Juniors" not in errors
    output = draw(EVENTS, "--only Category=veterans")[1]
    assert "\n1. Ida\n2. Cy\n\n" in output and "--only" not in output
    assert "Only the rows with Category = veterans." in output and "Not used: Here." in output


def test_a_repeat_among_the_chosen_rows_is_offered_the_other_columns(draw):
    assert "one of these: 3 Category.\n" in draw(EVENTS, "--only here=y")[2]


@pytest.mark.parametrize("flags", ["", "--json", "--name 9", "--only Health", "--only age=9"])
@pytest.mark.parametrize("last", ["Una", "Ida", ""])
def test_the_terminal_shows_no_cell_of_a_column_that_nobody_named(draw, flags, last):
    sheet = f"Name,Born,Health\nIda,2011-04-02,Asthma\nMax,2011-04-02,\n{last},2010-09-17,Asthma"
    assert not re.search("201[01]|Asthma", "".join(draw(sheet, flags)[1:]))


def test_a_column_that_is_named_shows_its_values(draw):
    errors = draw(EVENTS + "\nDi,y,", "--only category=x")[2]
    assert errors.endswith("which has: Open singles, Juniors, Veterans, blank.\n")


TICKED = """name,event,paid
A,"Open, Veterans",yes
B,Singles;open.,yes
C,"Open (4, 5)",yes
D,Veterans,yes
E,Veterans,no
F,,yes
G,Open,no
H,,yes
I,"4,5",yes
"""


@pytest.mark.parametrize(
    ("only", "expected"),
    [("Open", "ABG"), ("veterans!", "ADE"), ("", "FH"), ("Open,Veterans|4,5", "AI")],
)
def test_a_cell_of_ticked_boxes_counts_for_each(players, only, expected):
    flags = " ".join(f"--only event={it}" for it in only.split("|"))
    assert "".join(name for name, _ in players(TICKED, flags)) == expected


def test_a_comma_in_brackets_parts_no_ticked_boxes(players):
    sheet = 'name,event\nIda,"Open, Juniors (U12, U14)"\nMax,"Juniors (U12, U14), Open"\nZed,Open'
    assert players(sheet, "--only event=juniors(u12,u14)") == [("Ida", None), ("Max", None)]


def test_what_was_left_out_is_counted_once_with_near_misses_first(draw):
    output = draw(TICKED, "--only event=open --only paid=yes")[1]
    assert "by event: Open (4, 5) × 1, Veterans × 2, blank × 2, 4,5 × 1.\n" in output
    assert "by paid: no × 1.\n" in output
    assert "No row has “5”" in draw(TICKED, "--only event=5")[2]


def test_rows_of_a_teams_members_are_offered_the_team_as_the_name(draw, players):
    sheet = "team,nickname\nOwls,a\nOwls,b\nBats,c\nBats,c"
    assert "--name 1" in draw(sheet)[2] and "“c” is listed twice" in draw(sheet)[2]
    assert players(sheet, "--name 1") == [("Owls", None), ("Bats", None)]


@pytest.mark.parametrize(
    ("cells", "is_suggested"),
    [
        ("O X O", True),
        ("O - O", True),
        ("O O O", False),
        ("A B C", False),
        ("a@b.c a@b.c d@e.f", False),
        (f"{'x' * 300} {'x' * 300} y", True),
        ("a " * 260 + "b", True),
        (" ".join(map(str, range(60))), False),
    ],
    ids=lambda value: ascii(value)[-16:],
)
def test_the_terminal_lists_every_column_with_repeated_values(draw, cells, is_suggested):
    rows = (f"p{number},{cell}" for number, cell in enumerate(cells.split()))
    assert ("--only" in draw("\n".join(["name,x", *rows]))[1]) == is_suggested


def test_rows_that_are_not_wanted_are_not_checked(players):
    sheet = "name,seed,day\nIda,2,Sat\nMax,soon,Sun\nZed,1,Sat\n\nBo"
    assert players(sheet, "--only day=sat") == [("Zed", None), ("Ida", None)]


def test_namesakes_in_different_classes_are_told_to_choose_that_column(draw):
    errors = draw("name,class\nIda,3A\nIda,3B")[2]
    assert "add --team 2\n“Ida” is listed twice" in errors


async def test_the_previews_menu_chooses_rows_whose_values_are_never_stored(server):
    preview = await previewed(server, EVENTS)
    assert "“Ida” is listed twice" in preview.text and "choose below which rows" in preview.text
    assert "Open singles" not in preview.text + str(preview.components)
    await server.choose(preview, "Choose rows by: Category")
    await server.choose(preview, "Only Category: Juniors", "Choose by another column too")
    await server.choose(preview, "Choose rows by: Here")
    await server.choose(preview, "Only Here: y")
    assert preview.text.startswith("**2 players.**") and "by Here: n × 1." in preview.text
    await server.choose(preview, menu="Choose the values to draw")
    post = (await server.press(preview, "Post")).reply
    assert names(post) == ["Zed", "Una", "Bo"]
    assert not re.search("Juniors|Category|Name", post.text + post.files["draw.bracket"].decode())


async def test_with_one_row_left_the_menus_take_turns(server):
    sheet = "이름,참석\n김지민,O\n임한수,X\n박서준,O".encode("cp949")
    preview = (await server.ask_about("Draw a bracket", "Sign up", {"a.csv": sheet})).reply
    await server.press(preview, "More columns")
    await server.choose(preview, "Choose rows by: 참석")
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
        assert (
            "so they have none: Ida (line 2)." in output and "\n1. Max (Owls)\n2. Ida\n" in output
        )
        assert "Left out of the players: line 4." in output


async def test_the_menu_has_long_and_blank_values_and_says_when_some_do_not_fit(server):
    long = "Open doubles " * 20
    cells = [*(f"c{it}" for it in range(30)), long, long, "", ""]
    rows = (f"p{number},{cell}" for number, cell in enumerate(cells))
    preview = await previewed(server, "\n".join(["name,event", *rows]))
    await server.choose(preview, "Choose rows by: event")
    assert "event has more values than its menu can show" in preview.text
    await server.choose(
        preview, f"Only event: {long[:69]}…", "Only event: blank", "Only event: c21"
    )
    assert names((await server.press(preview, "Post")).reply) == ["p21", "p30", "p31", "p32", "p33"]


async def test_a_value_says_how_many_rows_it_draws(server):
    """Hundreds of different cells, some of which tick the value twice."""
    cells = (f"Open;x{it % 300};y{it % 7}" + ";open" * (it % 2) for it in range(900))
    rows = (f"p{number},{cell}" for number, cell in enumerate(cells))
    preview = await previewed(server, "\n".join(["name,event", *rows, "Bo,Juniors"]))
    await server.choose(preview, "Choose rows by: event")
    assert re.search(r"Open'[^}]*'description': '\D*900\D*'", str(preview.components))
    await server.choose(preview, "Only event: Open")
    assert preview.text.startswith("**900 players.**")


@pytest.mark.parametrize(("count", "is_said"), [(24, False), (25, True)])
async def test_the_menu_holds_24_values(server, count, is_said):
    rows = (f"p{number},c{number}" for number in range(count))
    preview = await previewed(server, "\n".join(["name,event", *rows]))
    await server.choose(preview, "Choose rows by: event")
    assert ("more values than its menu" in preview.text) == is_said


async def test_an_edit_form_from_before_the_rows_were_chosen_does_not_bring_the_others_back(server):
    preview = await previewed(server, EVENTS.replace("Ida,y,Vet", "Di,y,Vet"))
    untouched, edited = [await server.press(preview, "Edit") for _ in range(2)]
    await server.choose(preview, "Choose rows by: Category")
    await server.choose(preview, "Only Category: Juniors")
    refused = await server.submit(edited, players="Ida\nEd")
    assert any("you typed" in it.text and "Ed" in it.text for it in refused.messages)
    await server.submit(untouched, title="Cup")
    post = (await server.press(preview, "Post")).reply
    assert names(post) == ["Zed", "Una", "Bo"] and "Cup" in post.text
