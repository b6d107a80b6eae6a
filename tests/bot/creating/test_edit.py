"""Doubts lead to a preview, and Edit or a menu there is their cure."""

import asyncio
import io
import re

import openpyxl
import pytest

from bot.text.wording import LANGUAGES
from tests.bot.journeys import names, previewed, ready, record
from tests.bot.samples import SHEET
from tests.standin.server import until

POLISH = "name;club\nMichał;Orzeł\nŁucja;Sokół".encode("cp1250")
HEADINGS = "Top half\nA vs B\nC vs D\nE vs F"


def book(**sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row.split(","))
    return workbook


def saved(workbook):
    workbook.save(data := io.BytesIO())
    return data.getvalue()


COVERED = saved(book(About=["Do not edit"], Entries=["Name,Club", "Ida,Owls", "Max,Bats"]))


async def edit(server, preview, **fields):
    """Returns the form's first contents, and the exchange."""
    opened = await server.press(preview, "Edit")
    edits = preview.edits
    exchange = await server.submit(opened, **fields)
    await until(lambda: preview.edits > edits)
    return {id_: it.get("value") for id_, it in opened.fields.items()}, exchange


async def post(server, preview):
    return (await server.press(preview, "Post")).reply


async def test_people_who_reacted_are_seeded_by_editing(server):
    ids = [server.add_person(it) for it in ("ida", "max", "zed", "una", "late")]
    server.reactions = {("✅", False): ids[:4]}
    preview = (await server.ask_about("Draw a bracket")).reply
    lines = f"Una\nzed > Zed Roth\nida\n<@{ids[4]}>\nGuest"
    shown, _ = await edit(server, preview, title="Cup", protect="2", players=lines)
    assert shown == {"title": None, "protect": None, "players": "ida\nmax\nzed\nuna"}
    assert "Title: Cup\n#1 Una\n#2 Zed Roth\n#3 ida\n#4 late\n#5 Guest\n" in preview.text
    assert "kept in place: 2" in preview.text and "or member: Guest." in preview.text
    await server.press(preview, "Make it double elimination")
    shown, _ = await edit(server, preview)
    assert shown == {"title": "Cup", "protect": "2", "players": lines}
    stored = record(await post(server, preview))
    members = {it["name"]: [int(id_) for id_ in it["members"]] for it in stored["players"]}
    assert members == {
        "Una": ids[3:4],
        "Zed Roth": ids[2:3],
        "ida": ids[:1],
        "late": ids[4:],
        "Guest": [],
    }
    assert ([*members][:2], stored["lot"]["protect"], stored["title"]) == (
        ["Una", "Zed Roth"],
        2,
        "Cup",
    )


async def test_edits_hide_the_menus_that_would_lose_them_until_they_are_undone(server):
    def menus():
        return sum("options" in it for it in preview.components.values())

    preview = await previewed(server, SHEET)
    await edit(server, preview, title="Cup")
    assert menus() == 3
    await edit(server, preview, players="Zed\nBo")
    assert menus() == 0 and "choose it below" not in preview.text and "New," not in preview.text
    await server.press(preview, "Undo my edits")
    assert menus() == 3 and "#3 Zed" in preview.text


async def test_a_guessed_title_can_be_cleared(server):
    preview = await previewed(server, "Cup\n\nA\nB\nC")
    shown, _ = await edit(server, preview, title="")
    assert shown["title"] == "Cup" and record(await post(server, preview))["title"] is None


async def test_a_bad_edit_loses_nothing(server):
    preview = await previewed(server, SHEET)
    _, exchange = await edit(server, preview, protect="two", players="Max\nIda")
    assert "“two” is not a whole number" in exchange.reply.text and "#1 Max\n#2 Ida" in preview.text
    await edit(server, preview, protect="3")
    assert "number of players, 2, not 3" in preview.text
    await edit(server, preview, protect="2", players="Max\nmax")
    assert (
        "listed twice" in preview.text and preview.components[preview.buttons["Post"]]["disabled"]
    )
    shown, exchange = await edit(server, preview, players="x" * 4000)
    assert shown["players"] == "Max\nmax" and "cut off" in exchange.reply.text


async def test_a_refused_file_is_put_right_as_it_was_written(server):
    preview = await previewed(server, "Cup\n\n1. Ida\n2. Max\n3. ida\n4. max")
    assert "more than once: Ida (lines 3, 5), Max (lines 4, 6)." in preview.text
    shown, _ = await edit(server, preview, players="Ida\nMax\nZed")
    assert shown["players"] == "Ida\nMax\nida\nmax" and "Title: Cup\n#1 Ida" in preview.text
    preview = await previewed(server, "Ida\nPlayer\nMax")
    await edit(server, preview, players="name\nIda\nPlayer\nMax")
    assert names(await post(server, preview)) == ["Ida", "Player", "Max"]


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_a_list_too_long_for_the_form_says_so(server, locale):
    preview = await previewed(
        server, "name,age\n" + "\n".join(f"Player {it},1" for it in range(400)), locale=locale
    )
    opened = await server.press(preview, list(preview.buttons)[1], locale=locale)
    assert (
        list(opened.fields) == ["title", "protect"]
        and "/draw" in opened.modal["components"][0]["description"]
    )
    await server.submit(opened, title="Cup")
    assert "Cup" in preview.text and "400" in preview.text


async def test_an_edit_that_comes_too_late_is_given_back(server, clock):
    opened = await server.press(await previewed(server, SHEET), "Edit")
    await asyncio.sleep(31 * 60)
    exchange = await server.submit(opened, players="Bo\nCy")
    await until(lambda: exchange.messages)
    assert exchange.reply.text.endswith("Bo\nCy")


async def test_headings_among_matches(server):
    preview = await previewed(server, HEADINGS)
    assert "player with a bye: Top half. If they are headings, press Edit" in preview.text
    await edit(server, preview, players=HEADINGS.removeprefix("Top half\n"))
    assert "with a bye" not in preview.text
    assert ready(await post(server, preview))[0] == "Match 1: #1 A v #2 B"


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        ("Team,Name\nOwls,a\nBats,b\nOwls,c\nBats,d", ["Name: Team"], ["Owls", "Bats"]),
        ("Area 1\nZone 2", ["Name: column 1", "Name: column 2"], ["Area 1", "Zone 2"]),
        ("이름,반\n가람,1\n가람,2", ["Team: 반"], ["가람 (1)", "가람 (2)"]),
    ],
)
async def test_doubts_that_a_column_cures(server, text, labels, expected):
    preview = await previewed(server, text)
    assert "below" in preview.text
    await server.choose(preview, *labels)
    assert "below" not in preview.text and names(await post(server, preview)) == expected


async def test_another_sheet_even_with_every_menu_taken(server):
    preview = (await server.ask("draw", file=COVERED)).reply
    assert "at least 2 players" in preview.text and "It also has: Entries." in preview.text
    preview = (await server.ask_about("Draw a bracket", "Sign up", {"a.xlsx": COVERED})).reply
    await server.choose(preview, "Sheet: Entries")
    assert "#1 Ida (Owls)" in preview.text and "also has" not in preview.text
    await server.press(preview, "First row is a player")
    await server.choose(preview, "Name: column 2")
    assert names(await post(server, preview)) == ["Club", "Owls", "Bats"]


async def test_a_code_page(server):
    preview = (await server.ask("draw", file=POLISH, locale="pl")).reply
    assert (
        preview.private
        and "#1 Michał (Orzeł)" in preview.text
        and "cp1250, is a guess" in preview.text
    )
    preview = (await server.ask("draw", file=POLISH)).reply
    assert "Micha³" in preview.text
    await server.choose(preview, "Central European (cp1250)")
    assert "guess" not in preview.text and names(await post(server, preview))[1] == "Łucja"
    preview = (await server.ask("draw", file="Яна Юрьева\nЯков".encode("cp1251"))).reply
    await server.choose(preview, "Korean (cp949)")
    await server.choose(preview, "Cyrillic (cp1251)")
    assert "#2 Яков" in preview.text


async def test_repeated_mentions_are_named(server):
    twice = " ".join([f"<@{server.add_person(it)}>" for it in ("ida", "max")] * 2)
    assert (
        "once: ida (line 1), max (line 1)." in (await server.ask("draw", players=twice)).reply.text
    )


@pytest.mark.parametrize(
    ("source", "advice", "expected"),
    [
        (POLISH, r"--encoding cp1250", "Michał Łucja"),
        ("Ťapák\nŠťastný".encode("cp1250") + b"\x9d\xff", r"--encoding cp1250", "Ťapák Šťastnýť˙"),
        (COVERED, r'--sheet "\w+"', "Ida Max"),
        ("Team,Name\nOwls,a\nBats,b\nOwls,c\nBats,d", r"--name \d", "Owls Bats"),
        ("Area 1\nZone 2", r"--name \d --name \d", "Area 1 Zone 2"),
        ("이름,반\n가람,1\n가람,2", r"--team \d", "가람 (1) 가람 (2)"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_the_terminals_cures_work(draw, players, source, advice, expected):
    flags = re.search(advice, draw(source, "--json")[2])[0].replace('"', "")
    assert " ".join(name for name, _ in players(source, flags)) == expected


def test_the_terminal_advises_on_headings_notes_sheets_and_repeats(draw):
    assert "end each with a colon" in draw(HEADINGS)[1]
    assert "delete the blank line" in draw("name,club\nIda,A\nMax,B\n\nNB: Zed")[1]
    assert "The sheets: Sheet, About, Entries" in draw(COVERED, "--sheet x")[2]
    assert "not 0" in draw(COVERED, "--sheet sheet")[2]
    assert "Only a workbook" in draw("Ida\nMax", "--sheet x")[2]
    assert "repeat --name" in draw("a;b\nc;d")[2]
    many = draw("\n".join([f"p{it}" for it in range(119)] * 2))[2]
    assert "p29 (lines 30, 149) and 89 more" in many


def test_merged_cells_fill_their_rows(players):
    workbook = book(A=["Cup", "", "Team,Name", "Owls,Ida", ",Max", ",Zed", "Bats,Una"])
    for cells in ("A1:F1", "A4:A5", "A7:A8", "B7:B8"):
        workbook["A"].merge_cells(cells)
    assert players(saved(workbook)) == [
        ("Ida", "Owls"),
        ("Max", "Owls"),
        ("Zed", None),
        ("Una", "Bats"),
    ]


async def test_members_with_odd_names_survive_an_edit(server):
    ids = [server.add_person(f"u{at}", it) for at, it in enumerate(["Bye", "Zed 123456789", "Ida"])]
    server.reactions = {("✅", False): ids}
    preview = (await server.ask_about("Draw a bracket")).reply
    await server.press(preview, "Keep this order")
    await edit(server, preview, players="Ida\nBye\nZed 123456789")
    stored = record(await post(server, preview))["players"]
    assert [it["members"] for it in stored] == [[str(ids[it])] for it in (2, 0, 1)]


def test_an_empty_second_sheet_is_no_doubt(draw):
    output = draw(saved(book(Entries=["Ida", "Max"], Sheet2=[])))[1]
    assert "1. Ida" in output and "Sheet2" not in output


def test_the_terminal_says_which_order_it_used_and_the_other_works(draw, as_json):
    for source, pairs in (("A\nB\nC\nD", [[1, 2], [3, 4]]), ("A vs B\nC vs D", [[1, 4], [2, 3]])):
        flag = re.search(r"in list order.*(--pairing \w+)", draw(source)[1])[1]
        assert as_json(source, flag)["ready"] == pairs
    assert "in list order" not in draw("A\nB", "--shuffle")[1]


async def test_one_repeat_in_a_long_form_is_edited_out_and_its_neighbours_keep_all(server):
    ids = [server.add_person(f"user{it}") for it in range(2)]
    rows = [f"{'x' * 90},p{it},Owls," for it in range(60)]
    rows[1:1], rows[-1:-1] = [",Ida,,user0"], [",Ida,Bats,user1"]
    preview = await previewed(server, "\n".join(["comment,name,team,discord", *rows]), online=True)
    assert "on lines 3 and 62" in preview.text and "press Edit" in preview.text
    lines = (await server.press(preview, "Edit")).fields["players"]["value"]
    await edit(server, preview, players=lines.replace("Ida\n", "", 1))
    assert "press Undo my edits" in preview.text
    players = record(await post(server, preview))["players"]
    assert (len(players), players[0]["team"]) == (61, "Owls")
    assert (players[-2]["team"], players[-2]["members"]) == ("Bats", [str(ids[1])])


async def test_namesakes_that_are_left_after_an_edit_are_told_apart_by_team(server):
    preview = await previewed(server, "name,team\nIda,Owls\nIda,Bats\nMax,\nIda,Bats")
    await edit(server, preview, players="Ida\nIda\nMax")
    assert "#1 Ida (Owls)\n#2 Ida (Bats)\n#3 Max" in preview.text


async def test_pair_as_listed_ignores_a_seed_column_unless_it_was_chosen(server, players):
    sheet = "name,seed\nIda,1\nMax,\nZed,\nUna,2"
    preview = await previewed(server, sheet)
    await server.press(preview, "Pair as listed (1 v 2)")
    assert "#1 Ida\n#2 Max\n#3 Zed" in preview.text
    await server.choose(preview, "Seed, lowest first: seed")
    assert "#1 Ida\n#2 Una\n#3 Max" in preview.text
    assert players(sheet, "--pairing adjacent")[1] == ("Max", None)
    assert players(sheet, "--pairing adjacent --seed seed")[1] == ("Una", None)


async def test_sheets_whose_names_differ_only_by_a_space_can_each_be_chosen(server):
    data = saved(book(**{"Men": ["Ida", "Max"], "Men ": ["Zed", "Una"]}))
    preview = (await server.ask("draw", file=data)).reply
    await server.choose(preview, "Sheet: Men ")
    assert "#1 Zed" in preview.text


LAST, EARLIER = "I kept the last: Owls.", "I kept an earlier one, as the last has no"


@pytest.mark.parametrize(
    ("rows", "lines", "kept", "note"),
    [
        (["A,ida", "A,max"], "Owls", ("A", "max"), LAST),
        ([",", "A,ida", "B,max"], "Owls", ("B", "max"), LAST),
        (["A,ida", "A,max"], "Owls\nElks", ("A", "max"), LAST),
        (["A,ida", "A,max"], "Owls > Owls", ("A", "max"), LAST),
        (["A,ida", "A,"], "Owls", ("A", "ida"), EARLIER),
        (["A,ida", ",max"], "Owls", ("A", "ida"), EARLIER),
        (["A,ida", "A,max", "A,"], "Owls", ("A", "max"), EARLIER),
        (["A,", ",max"], "Owls", ("A", None), EARLIER),
        # These are namesakes, and each line stands for the first that is left.
        (["A,ida", "A,max"], "Owls\nOwls > Elks", ("A", "ida"), None),
        (["A,ida", "A,max"], "Owls\nOwls 2", ("A", "ida"), None),
        (["A,ida", "B,max"], "Owls", ("A", "ida"), None),
    ],
)
async def test_a_form_that_was_sent_twice_counts_as_corrected(server, rows, lines, kept, note):
    ids = {name: str(server.add_person(name)) for name in ("ida", "max")}
    others = ["Bats,,", "Cats,,", "Bats,,"]  # This repeat keeps namesakes from being told apart.
    sheet = "\n".join(["Name,Club,Discord", *(f"Owls,{row}" for row in rows), *others])
    preview = await previewed(server, sheet, online=True)
    await edit(server, preview, players=f"{lines}\nBats\nCats")
    assert note in preview.text if note else "I kept" not in preview.text
    owls = record(await post(server, preview))["players"][0]
    assert (owls["team"], owls["members"]) == (kept[0], [ids[kept[1]]] if kept[1] else [])
