"""Whatever the reader changes is told, in both front ends, with a cure that works."""

import pytest

from bot.text.wording import LANGUAGES
from tests.bot.journeys import edit_players, names, previewed, record, shown, warnings

REMOVED = "I removed a phone number or an email address from: "
STUDENTS = "Ida Berg 20231234\nIda Berg 20245678\nUna"
FIVE = "Ida vs Max\nUna vs Zed\nAl vs Bo\nCy vs Di\nEdda vs Flo"
BYES = "can get two byes in a row: "
PAIRS = "name,partner\nEve Gray,Fin Hall\nFIN HALL,Eve\nIan,Jay\nJay,\nUna,Zed"
TEAMS = "Player,Team\nIda,Newbies\nMax,Newbies\nUna,Owls\nZed,Owls\nAl,NEWBIES"


async def post(server, preview):
    return (await server.press(preview, "Post")).messages[0]


@pytest.mark.parametrize("locale", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "named", "unnamed"),
    [
        ("Guest 48213377\nMax", ["Guest"], "48213377"),
        ("user0123456789\nMax", ["user0123456789"], "Max"),
        ("Alias\nIda\nMax", ["Alias"], "Max"),
        (PAIRS, ["Fin Hall", "Jay"], "Zed"),
        (FIVE, ["Edda", "Flo"], "Max"),
        ("Good luck, players\n1. Ida\n2. Max\n3. Una", ["Good luck, players"], "Max"),
    ],
)
async def test_a_note_names_whom_it_is_about(server, draw, locale, text, named, unnamed):
    preview = await previewed(server, text, locale=locale)
    notes = "\n".join(line for line in shown(preview) if not line.startswith("#"))
    for told in (notes, draw(text, f"--json --lang {locale}")[2]):
        assert all(name in told for name in named) and unnamed not in told


@pytest.mark.parametrize(
    "text",
    [
        *(f"{header}\nIda\nMax" for header in ("Name", "이름", "Nickname", "Alias:")),
        "Name\n1. Ida\n2. Max\n3. Una",
        "Max (he/him)\nZed (he/him)",
    ],
)
def test_a_clean_list_gets_no_note(draw, text):
    assert draw(text, "--json")[2] == ""


async def test_a_removed_number_comes_back_when_joined_with_a_hash(server):
    preview = await previewed(server, "Guest 48213377\nMax")
    assert f"{REMOVED}Guest. If digits belong to a name, join them to it with #" in preview.text
    await edit_players(server, preview, "Guest\nMax > Max 48213378\nUna 48213379")
    assert f"{REMOVED}Max, Una." in preview.text
    await edit_players(server, preview, "Guest#48213377\nMax")
    assert REMOVED not in preview.text
    assert names(await post(server, preview)) == ["Guest#48213377", "Max"]


async def test_a_repeat_that_a_removal_made_says_so(server, draw, players):
    edited = await previewed(server, "Al\nBo")
    await edit_players(server, edited, STUDENTS)
    typed = (await server.ask("draw", players=STUDENTS.replace("\n", ", "))).reply
    table = "name,team\n" + STUDENTS.replace("\n", ",Owls\n")
    replies = edited, typed, await previewed(server, STUDENTS), await previewed(server, table)
    for told in (draw(STUDENTS)[2], *(it.text.partition("What you")[0] for it in replies)):
        assert "listed twice" in told and told.count(f"{REMOVED}Ida Berg") == 1
        assert "2023" not in told
    assert players(STUDENTS.replace(" 2", "#2"))[1] == ("Ida Berg#20245678", None)


async def test_players_that_post_at_once_get_their_notes_in_private(server):
    ida = server.add_person("ida")
    sent = await server.ask("draw", players=f"<@{ida}> 48213377, A, B, C, D", pairing="adjacent")
    await server.ask("meet", n=2, a=1, b=2)
    public, private = sent.messages
    assert b"4821" not in public.files["draw.bracket"] and private.private
    assert f"{REMOVED}ida." in private.text
    assert f"{BYES}D. To seed them instead, draw again with pairing: seeded" in private.text


async def test_nine_digits_open_the_preview_and_can_be_taken_out(server):
    preview = (await server.ask("draw", players="kim01012345678, Max")).reply
    assert preview.private and server.channel == [] and "kim01012345678" in warnings(preview)[0]
    await edit_players(server, preview, "kim01012345678 > kim\nMax\nlee01012345679")
    assert "kim" not in warnings(preview)[0] and "lee01012345679" in warnings(preview)[0]
    await edit_players(server, preview, "kim01012345678 > kim\nMax")
    assert warnings(preview) == [] and names(await post(server, preview)) == ["kim", "Max"]


@pytest.mark.parametrize("first", ["Alias", "tag", "HANDLE", "Àlias"])
async def test_a_header_that_could_be_a_tag_can_be_made_a_player(server, draw, players, first):
    text = f"{first}\nIda\nMax"
    assert f"for a header: {first}. If it is a player, add --no-header" in draw(text)[1]
    assert players(text, "--no-header")[0] == (first, None)
    for chosen in ("--header", f"--name {first}"):
        assert "for a header" not in draw(text, chosen)[1]
    assert "for a header" not in draw(f"{first},Team\nIda,Owls\nMax,Bats")[1]
    preview = await previewed(server, text)
    assert "If it is a player, press First row is a player." in preview.text
    await server.press(preview, "First row is a player")
    assert "for a header" not in preview.text
    assert names(await post(server, preview)) == [first, "Ida", "Max"]


async def test_merged_spellings_are_named(server, draw, players):
    assert "for one team: Newbies, NEWBIES. If" in draw(TEAMS, "--name 2")[1]
    assert "for one team" not in draw(TEAMS.replace("NEWBIES", "Newbies"), "--name 2")[1]
    assert len(players(TEAMS.replace("NEWBIES", "Newbies B"), "--name 2")) == 3
    preview = await previewed(server, TEAMS)
    await server.choose(preview, "Name: Team")
    assert "for one team: Newbies, NEWBIES. If" in preview.text


@pytest.mark.parametrize(
    "nobody",
    ["TBD", "T.B.A.", "Looking for partner", "파트너 구함", "TBC", "미정", "?", "BYE", "none"],
)
def test_a_placeholder_is_in_no_pair(draw, nobody):
    assert "more than one pair" not in draw(f"name,partner\nIda,{nobody}\nMax,{nobody}")[1]


def test_namesakes_with_no_partner_and_a_repeated_pair_are_in_no_second_pair(draw):
    sheet = "name,partner,team\nIda,,Owls\nIda,,Bats\nMax,Al,Owls"
    assert "more than one pair" not in draw(sheet)[1]
    assert "more than one pair" not in draw(f"{sheet}\nAl,Max,Owls")[2]


async def test_a_second_pair_is_deleted_in_edit(server):
    preview = await previewed(server, PAIRS)
    assert "more than one pair: Fin Hall, Jay. If that is one person, press Edit" in preview.text
    await edit_players(server, preview, "Eve Gray / Fin Hall\nIan / Jay\nUna / Zed")
    assert "more than one pair" not in preview.text


async def test_two_byes_in_a_row_are_cured_by_seeding(server, draw):
    assert (
        f"{BYES}Edda, Flo. To seed them instead, draw again with --pairing seeded" in draw(FIVE)[1]
    )
    for arguments in ("--pairing seeded", "--shuffle"):
        assert BYES not in draw(FIVE, arguments)[1]
    assert BYES not in draw("Ida vs Max\nUna vs Zed\nEdda vs Flo")[1]
    preview = await previewed(server, FIVE)
    assert f"{BYES}Edda, Flo. To seed them instead, press Seed them." in preview.text
    await server.press(preview, "Seed them (first v last)")
    assert BYES not in preview.text and record(await post(server, preview))["pairing"] == "seeded"


def test_typed_byes_would_stay_when_seeded_so_their_cure_differs(draw):
    sheet = "A vs B\nC vs D\nE vs -\nF vs -\nG vs H"
    assert f"{BYES}G, H. To seed them instead, list one player to a line" in draw(sheet)[1]
    draw(sheet, "--save saved.json")
    assert BYES not in draw("saved.json")[1]
    assert f"{BYES}G, H. To seed them instead, draw again" in draw("saved.json", "--redraw")[1]
    assert "Byes: 0" in draw("saved.json", "--redraw --pairing seeded")[1]
