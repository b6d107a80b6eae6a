"""A form's questions are seldom known words, and its answers often are."""

import csv
import io
import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.bot.journeys import names, previewed

NAMES = ["Ida", "Max", "Zed", "Una", "Bo", "Cy", "Di", "Ed"]
QUESTIONS = ["Can you host?", "Will you stream?", "Solo or not?", "Where can we watch you?"]
ANSWERS = [
    *("No", "Yes", "Team", "Player", "Name", "Seed", "Solo;Team", "Coach/Player", "아니요", "팀"),
    *("https://stats.example/players/7", "stats.example/team/7", "4200", ""),
]


@st.composite
def forms(draw):
    """Returns a form's export, its respondents, and the number of the column that has them."""
    people = NAMES[: draw(st.integers(3, len(NAMES)))]
    questions = draw(st.lists(st.sampled_from(QUESTIONS), min_size=1, unique=True))
    answers = st.lists(st.sampled_from(ANSWERS), min_size=len(people), max_size=len(people))
    columns = [[question, *draw(answers)] for question in questions]
    asked = ["What should we call you?", *people]
    columns.insert(draw(st.integers(0, len(columns))), asked)
    if draw(st.booleans()):
        columns.insert(0, ["Sent", *(f"3/1/2026 10:0{it}:00" for it in range(len(people)))])
    export = io.StringIO()
    writer = csv.writer(export, delimiter=draw(st.sampled_from(",\t")))
    writer.writerows(zip(*columns, strict=True))
    return export.getvalue(), people, columns.index(asked) + 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(forms())
def test_a_form_gives_every_respondent_or_advice_that_does(draw, form):
    export, people, column = form

    def read(flags):
        code, output, errors = draw(export, f"--json {flags}")
        return [] if code else [it["name"] for it in json.loads(output)["players"]], errors

    assert read(f"--header --name {column}")[0] == people
    for flags in ("", f"--name {column}"):
        players, said = read(flags)
        assert set(people) <= set(players) if players else re.search("--header|--name", said)


TWO_READINGS = "Who are you?,How do you play?\nIda,Solo\nMax,Player\nZed,Solo"


def test_two_rows_that_could_be_the_header_are_both_named(draw, players):
    assert "Line 1 or line 3 could be the header. Add --header if" in draw(TWO_READINGS)[2]
    assert [name for name, _ in players(TWO_READINGS, "--header --name 1")] == NAMES[:3]
    assert len(players(TWO_READINGS, "--no-header --name 1")) == 4


@pytest.mark.parametrize(
    ("switch", "column", "first"),
    [
        ("Line 1 is the header", "Who are you?", []),
        ("First row is a player", "column 1", ["Who are you?"]),
    ],
)
async def test_the_previews_switch_chooses_between_them(server, switch, column, first):
    preview = await previewed(server, TWO_READINGS)
    assert "Line 1 or line 3 could be the header" in preview.text
    await server.press(preview, switch)
    await server.choose(preview, f"Name: {column}")
    assert names((await server.press(preview, "Post")).reply) == [*first, *NAMES[:3]]


@pytest.mark.parametrize("details", [1, 2])
async def test_the_lower_row_can_be_the_header(server, draw, players, details):
    sheet = "Friday Cup,12 March\n" * details + "First name,Surname\nIda,Berg\nMax,Roth"
    preview = await previewed(server, sheet)
    await server.press(preview, f"Line {details + 1} is the header")
    assert names((await server.press(preview, "Post")).reply) == ["Ida Berg", "Max Roth"]

    sheet = sheet.replace("First name,Surname", "Name,Club")
    assert f"If it is line {details + 1}, add --header --name and the heading" in draw(sheet)[2]
    assert players(sheet, "--header --name Name") == [("Ida", "Berg"), ("Max", "Roth")]


def test_a_known_question_needs_no_choice(players):
    sheet = "Name,Your role?,With whom?\nIda,Player,Team\nMax,Coach,Solo"
    assert players(sheet) == [("Ida", None), ("Max", None)]


def test_a_link_in_the_first_row_does_not_make_it_a_header(players):
    sheet = "Ida,https://stats.example/players/1\nMax,https://stats.example/players/2"
    assert players(sheet, "--name 1") == [("Ida", None), ("Max", None)]


@pytest.mark.parametrize("igns", ["A A B", "A A A", "A  "])
async def test_repeats_or_too_few_names_blame_the_column_that_was_taken(server, draw, igns):
    rows = map(",".join, zip(NAMES, igns.split(" "), strict=False))
    sheet = "\n".join(["SiteName,IGN", *rows])
    assert "from IGN. If they are in another column, add --name" in draw(sheet)[2]
    assert "several events" not in draw(sheet)[2]
    preview = await previewed(server, sheet)
    assert "from IGN. If they are in another column, choose it below" in preview.text
    await server.choose(preview, "Name: SiteName")
    assert preview.text.startswith("**3 players.**")


def test_a_plain_list_has_no_column_to_blame(draw):
    assert "column" not in draw("Ida\nMax\nIda")[2]


def test_teams_are_offered_though_their_column_is_last(draw):
    assert "add --name 2" in draw("nickname,team\na,Owls\nb,Owls\nc,Bats\nd,Bats")[1]


CLASSES = "학년,반,이름\n1,1,가람\n1,2,나래\n2,1,다온"


async def test_several_columns_join_as_the_team(server, players):
    assert [team for _, team in players(CLASSES, "--team 학년 --team 반")] == ["1 1", "1 2", "2 1"]
    preview = await previewed(server, CLASSES)
    await server.choose(preview, "Team: 학년", "Team: 반")
    assert "#2 나래 (1 2)" in preview.text


@pytest.mark.parametrize("flag", ["--seed", "--rating", "--partner"])
def test_any_other_column_flag_is_refused_when_repeated(draw, flag):
    code, _, errors = draw(CLASSES, f"{flag} 1 {flag} 2")
    assert code == 2 and errors.startswith(f"{flag} takes one column.")


def test_joined_team_columns_skip_a_cell_that_means_none(players):
    sheet = "Name,Club,Other club\nIda,Owls,N/A\nMax,Owls,\nZed,none,N/A\nUna,-,Owls"
    assert [team for _, team in players(sheet, "--team 2 --team 3")] == [
        "Owls",
        "Owls",
        None,
        "Owls",
    ]


def test_a_nickname_that_means_none_gives_way_to_the_name(players):
    sheet = "Name,Nickname\nIda,N/A\nMax,N/A\nZed,없음\nUna,Owl\n,None"
    assert [name for name, _ in players(sheet)] == ["Ida", "Max", "Zed", "Owl", "None"]
    assert players("First name,Surname\nIda,None\nMax,Roth")[0] == ("Ida None", None)


@pytest.mark.parametrize(
    "answers",
    [
        ["2001-04-03,Player", "2002-04-03,Coach", "2003-04-03,Coach"],
        ["a@example.org,Player", "b@example.org,Coach", "c@example.org,Coach"],
        ["No,Player", "No,Coach", "Yes,Player"],
    ],
)
def test_with_no_header_the_first_answers_are_not_taken_for_one(draw, answers):
    sheet = "\n".join(map(",".join, zip(NAMES, answers, strict=False)))
    code, output, errors = draw(sheet, "--name 1")
    assert "\n1. Ida\n2. Max\n3. Zed\n" in output if code == 0 else "--no-header" in errors


@pytest.mark.parametrize(
    "sheet",
    ["Name,3/1/2026\nIda,x\nMax,", "Name,Team\nIda,Team\nMax,", "Name,Age\nIda,9\nName,Age\nMax,8"],
)
def test_a_header_may_share_a_little_with_its_rows(players, sheet):
    assert [name for name, _ in players(sheet)] == ["Ida", "Max"]


@pytest.mark.parametrize("last", ["", "Role?"])
def test_a_header_may_have_a_blank_or_repeated_cell(draw, players, last):
    sheet = f"Who?,Role?,Been before?,{last}\nIda,Player,No,paid\nMax,Coach,Yes,\nZed,Judge,Yes,"
    assert "Line 1 or line 2" in draw(sheet)[2]
    assert [name for name, _ in players(sheet, "--header --name 1")] == NAMES[:3]


def test_details_that_are_set_apart_are_left_out_and_said_to_be(draw, players):
    sheet = "Ladder,Spring,Hall B\n\nName,1,2\nIda,1,0\nMax,1,1"
    assert "Left out of the players: line 1." in draw(sheet)[1]
    assert players(sheet) == [("Ida", None), ("Max", None)]


def test_a_respondents_name_is_no_link(players):
    sheet = "Name,Discord\nT_T = @_@,ida_b\nMax > @ida_b,maxr"
    assert [name for name, _ in players(sheet)] == ["T_T = @_@", "Max > @ida_b"]


def test_too_few_names_are_not_blamed_on_several_events(draw):
    errors = draw("IGN,Category\nA,Open\n,Open\n,Junior\n,Junior")[2]
    assert "from IGN" in errors and "several events" not in errors
