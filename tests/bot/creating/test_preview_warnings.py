"""Nobody is dropped unseen, and nothing private is posted unasked."""

import io
import re

import openpyxl
import pytest

from tests.bot.journeys import fail_look_ups, links, names, previewed, ready, shown, warnings

UNTAGGED = "Full name,Gamertag,Discord\nIda Berg,owl,ida\nMax Roth,N/A,\nZed Moor,,\nUna Pike,fox,"
WITH_FULL_NAMES = "Post with full names"


async def edit(server, preview, old, new):
    form = await server.press(preview, "Edit")
    await server.submit(form, players=form.fields["players"]["value"].replace(old, new))


async def test_full_names_that_stand_in_for_tags_are_named_until_they_are_changed(server):
    preview = await previewed(server, UNTAGGED)
    assert "full names**: Max Roth, Zed Moor. To change one, press Edit" in warnings(preview)[0]
    assert "Post" not in preview.buttons
    await edit(server, preview, "Max Roth", "Max Roth > Max")
    assert "full names**: Zed Moor." in warnings(preview)[0] and WITH_FULL_NAMES in preview.buttons
    await edit(server, preview, "Zed Moor", "Zed")
    assert warnings(preview) == []
    assert names((await server.press(preview, "Post")).reply) == ["owl", "Max", "Zed", "fox"]


async def test_a_post_that_was_pressed_before_the_warning_gets_the_preview_back(server):
    preview = await previewed(server, UNTAGGED)
    plain = preview.buttons[WITH_FULL_NAMES].removesuffix("_full_names")
    assert not (await server.press(preview, plain)).messages and warnings(preview)
    post = (await server.press(preview, WITH_FULL_NAMES)).reply
    assert names(post) == ["owl", "Max Roth", "Zed Moor", "fox"]


async def test_a_failed_look_up_and_full_names_must_both_have_been_seen(server, clock):
    server.add_person("ida")
    preview = await previewed(server, UNTAGGED)
    early = preview.buttons[WITH_FULL_NAMES]
    fail_look_ups(server, 1)
    await server.press(preview, "Go online")
    for press in (early, early.replace("full_names", "anyway")):
        assert not (await server.press(preview, press)).messages
    both = preview.buttons["Post anyway, with full names"]
    await server.press(preview, "Try again")
    assert len(links((await server.press(preview, both)).messages[0])[0]) == 1


def test_the_terminal_names_them_too(draw):
    assert "full names: Max Roth, Zed Moor. To change one, fill in" in draw(UNTAGGED)[1]
    assert "full names" not in draw("Full name,Gamertag\nIda Berg,\nMax Roth,N/A")[1]


async def test_full_names_are_named_among_chosen_rows_and_beside_a_mention(server, draw):
    sheet = "Name,Tag,Event\nIda Berg,owl,Open\nMax Roth,,Junior\nZed Moor,,Junior"
    assert "full names: Max Roth, Zed Moor." in draw(sheet, "--only event=junior")[1]
    pairs = f"Name,Tag,Partner\nIda Berg,owl,Bo\nMax Roth,,<@{server.add_person('al')}>"
    assert "full names**: Max Roth / al." in warnings(await previewed(server, pairs))[0]


async def test_merged_rows_are_counted(server, draw):
    members = "Name,Team\nIda,Owls\nMax,Owls\nUna,Foxes\nZed,Foxes\nAl,Elks"
    assert "5 rows made 3 teams" in draw(members, "--name Team")[1]
    preview = await previewed(server, members)
    await server.choose(preview, "Name: Team")
    assert "5 rows made 3 teams" in preview.text


@pytest.fixture
def about(server, with_mentions):
    """Draws from a message in which `@Ann` stands for a mention of her."""

    async def preview_of(text):
        return (await server.ask_about("Draw a bracket", with_mentions(text))).reply

    return preview_of


async def test_a_line_without_a_mention_is_named_and_can_be_added(server, about):
    preview = await about("1. @Ann\n2. @Bob (paid)\n3. Gary\n4. @Cy")
    advice = "I left out the lines that mention nobody: 3. Gary. If one is a player, press Edit"
    assert any(line.startswith(advice) for line in shown(preview))
    await edit(server, preview, "Cy", "Gary\nCy")
    post = (await server.press(preview, "Post")).reply
    assert names(post) == ["Ann", "Bob", "Gary", "Cy"]
    assert list(map(len, links(post))) == [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Ann vs @Bob\n@Cy vs @Di", ["Ann v Bob", "Cy v Di"]),
        ("Tonight\n1. @Ann VS @Bob (7pm)\n**Table 2:** @Cy v. @Di", ["Ann v Bob", "Cy v Di"]),
        ("@Ann vs Gary\nFay vs @Bob\n@Cy", ["Ann v Gary", "Fay v Bob"]),
        ("- @Ann & @Bob (paid)\n- @Cy/@Di", ["Ann & Bob v Cy/Di"]),
        ("@Ann & @Bob vs @Cy & Fay\n@Di vs @Ed", ["Ann & Bob v Cy & Fay", "Di v Ed"]),
        ("**@Ann vs @Bob**\nMatch 2 - @Cy  🆚  @Di", ["Ann v Bob", "Cy v Di"]),
        (
            "1경기: @Ann님 **vs** @Bob님\nTable 2: Fay vs Gary (paid) & @Cy",
            ["Ann v Bob", "Fay v Gary & Cy"],
        ),
        ("@Ann & @Bob / EU\n@Cy + @Di +1\n@Ed and Gary", ["Cy + Di v Ed and Gary"]),
        ("@Ann & @Bob\n@Cy & @Di\n@Ed, @Fi", ["Ann & Bob v Fi", "Cy & Di v Ed"]),
        ("@Ann vs @Bob\n@Cy vs @Di\nByes: @Ed, @Fi", ["Ann v Bob", "Cy v Di", "Ed v Fi"]),
        ("@Ann v @Bob\n@Cy v @Di\nByes: @Ed, @Fi", ["Ann v Bob", "Cy v Di", "Ed v Fi"]),
        ("@Ann & @Bob vs @Cy & @Di\n@Ed & @Fi", ["Ann & Bob v Cy & Di"]),
        ("@Ann vs @Bob\n@Cy vs @Di\n@Ed\n@Fi", ["Ann v Bob", "Cy v Di", "Ed v Fi"]),
        ("@Ann vs @Bob\n@Cy vs -", ["Ann v Bob"]),
        # The rest are lists of people, who are seeded.
        ("Tonight it is @Ann & @Bob,\nand then @Cy & @Di!", ["Ann v Di", "Bob v Cy"]),
        ("@Ann & @Bob", ["Ann v Bob"]),
        ("@Ann @Bob\n@Cy @Di\nA: @Ann vs @Bob\nB: @Cy vs @Di", ["Ann v Di", "Bob v Cy"]),
        ("@Ann @Bob @Cy @Di\nShowmatch: @Ann vs @Bob", ["Ann v Di", "Bob v Cy"]),
        ("@Ann / Ann Berg / EU\n@Bob / Bob Roth / NA", ["Ann v Bob"]),
        ("@Ann, @Bob\n@Cy, @Di and @Ann", ["Ann v Di", "Bob v Cy"]),
        ("Friday Cup\n1. @Ann\n2. @Bob (paid)\n3. @Cy 4. @Di", ["Ann v Di", "Bob v Cy"]),
        ("@Ann & @Bob\n@Cy & @Di\n@Ann is late\n@Bob too", ["Ann v Di", "Bob v Cy"]),
    ],
)
async def test_lines_of_matches_or_of_pairs(server, about, text, expected):
    post = (await server.press(await about(text), "Post")).reply
    assert [re.sub(r"^.*?: |#\d+ |\\", "", line) for line in ready(post)] == expected


async def test_doubts_about_a_message_name_people(about):
    assert "mention nobody: 3\\. Gary. If" in (await about("1. @Ann 2. @Bob 3. Gary 4. @Cy")).text
    assert "with a bye: Ed. If" in (await about("@Ann vs @Bob\n@Cy vs @Di\nReferee: @Ed")).text


async def test_reactions_still_outnumber_the_matches_that_an_announcement_mentions(server, about):
    server.reactions = {("✅", False): [server.add_person(f"user{it}") for it in range(5)]}
    preview = await about("@Ann vs @Bob\n@Cy vs @Di\nReact to join!")
    assert "user4" in preview.text and "left out" not in preview.text


def with_hidden_row(row, sheet):
    book = openpyxl.Workbook()
    book.create_sheet("Later")
    for each in book:
        for cells in (["Name", "Attending"], ["Ida", "yes"], ["Max", "no"], ["Una", "yes"]):
            each.append(cells)
    book.worksheets[sheet].row_dimensions[row].hidden = True
    book.worksheets[sheet]["A9"] = "Zed"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


async def test_hidden_rows_are_said_to_be_read(server, draw, players):
    book = with_hidden_row(3, sheet=1)
    assert "hidden rows, which I read like the rest. To draw only" in draw(book, "--sheet Later")[1]
    assert players(book, "--sheet Later --only attending=yes") == [("Ida", None), ("Una", None)]
    preview = (await server.ask("draw", file=book)).reply
    assert "hidden" not in preview.text
    await server.choose(preview, "Sheet: Later")
    assert "hidden rows" in preview.text


def test_a_hidden_row_that_is_empty_is_not_worth_a_word(draw):
    assert "hidden" not in draw(with_hidden_row(6, sheet=0))[1]


WESTERN = "José Núñez\nZoë Müller\nRenée Côté".encode("cp1252")


async def test_a_file_in_a_foreign_code_page_gets_the_menu_or_the_flag(server, draw, players):
    assert "--encoding cp1251" in draw(WESTERN, "--lang ko")[2]
    assert players(WESTERN, "--lang ko --encoding cp1252")[1] == ("Zoë Müller", None)
    preview = (await server.ask("draw", file=WESTERN, locale="ko")).reply
    await server.choose(preview, "서유럽 (cp1252)", locale="ko")
    assert "Zoë Müller" in preview.text


def test_the_terminals_language_is_a_hint_to_the_code_page(players):
    tags = "닉네임\nNightOwl\nblueFox\nZedd".encode("cp949")
    assert [name for name, _ in players(tags, "--lang ko")] == ["NightOwl", "blueFox", "Zedd"]
