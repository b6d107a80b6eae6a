"""The private preview, where an organiser corrects how a sheet was read."""

import asyncio

import pytest

from bot.text.wording import LANGUAGES
from tests.bot.journeys import names, posted, previewed, ready, record
from tests.bot.samples import SHEET, workbook


def ticked(preview):
    menus = (it["options"] for it in preview.components.values() if "options" in it)
    return [option["label"] for options in menus for option in options if option["default"]]


async def test_look_choose_post(server, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.publisher.random_lot", lambda seed: 42)
    preview = await previewed(server, SHEET, shuffle=True, protect=1)
    assert preview.text.splitlines() == [
        "**3 players.** Check them, then press Post.",
        *("#1 Ida", "#2 Max", "#3 Zed"),
        "Single elimination, drawn by lot when you post.",
        "Top seeds kept in place: 1.",
        "-# To order by Elo, choose it below as the rating.",
        "-# To treat Country as the teams, choose it below.",
        "-# Columns used: Name as name.",
        "-# Not used: Born, Country, Elo.",
    ]
    await server.choose(preview, "Team: Country", "Rating, highest first: Elo")
    assert "\n#1 Max (IRL)\n#2 Ida (FIN)\n" in preview.text
    assert ticked(preview) == ["Name: Name", "Team: Country", "Rating, highest first: Elo"]
    await server.choose(preview, "Rating, highest first: Elo")
    assert "Columns used: Name as name, Elo as rating." in preview.text
    assert "42" not in preview.text  # or the organiser could pick a lot

    post = (await server.press(preview, "Post")).reply
    assert not post.private and "lot **42**" in post.text and names(post)[0] == "Max"
    public = post.text + post.files["draw.bracket"].decode()
    assert not any(cell in public for cell in ("1990", "FIN", "Born", "Country", "2150", "Elo"))
    assert (preview.text, preview.components) == ("Posted.", {})


@pytest.mark.parametrize(
    "text",
    [
        "Ida\nMax",
        "No,Timestamp,Name,Phone\n1,x,Ida,\n2,y,Max,",
        "1,Ida\n2,Max",
        "Cup,\nName,Team\nIda\nMax",
    ],
)
async def test_even_a_clean_file_or_paste_is_previewed(server, text):
    pasted = (await server.submit(await server.ask("draw"), text)).reply
    for preview in (await previewed(server, text), pasted):
        assert preview.private and "\n#1 Ida\n#2 Max\n" in preview.text
    assert server.channel == []


async def test_a_workbook_is_posted(server):
    data = workbook({"A1": "이름", "B1": "동아리", "A2": "가람", "B2": "셔틀", "A3": 7})
    post = await posted(server, data, filename="form.xlsx")
    assert names(post) == ["가람", "7"] and record(post)["players"][0]["team"] == "셔틀"


async def test_a_name_under_an_unknown_header_is_only_a_guess(server):
    assert "#1 Ida" in (await previewed(server, "Kuka,Club\nIda,Owls\nMax,Bats")).text


async def test_with_no_guess_the_menus_are_the_cure(server):
    preview = await previewed(server, "Suku;Etu;Synt\nBerg;Ida;x\nRoth;Max;y")
    assert preview.text.startswith("I cannot tell which column")
    assert preview.components[preview.buttons["Post"]]["disabled"]
    await server.press(preview, "First row is not a player")
    await server.choose(preview, "Name: Etu")
    await server.choose(preview, "Name: Suku", "Name: Etu")  # joined in the order ticked
    assert names((await server.press(preview, "Post")).reply) == ["Ida Berg", "Max Roth"]


async def test_tied_seeds_are_a_doubt(server):
    preview = await previewed(server, "name,seed\nIda,1\nMax,1")
    assert "share a seed keep their list order" in preview.text
    await server.choose(preview, menu="No seed or rating column")
    assert names((await server.press(preview, "Post")).reply) == ["Ida", "Max"]


async def test_a_guessed_title_can_be_a_player(server):
    preview = await previewed(server, "Friday Cup\n\nIda\nMax\nZed")
    assert preview.text.startswith("**3 players.** Check them, then press Post.\nTitle: Friday Cup")
    await server.press(preview, "First row is a player")
    assert "\n#1 Friday Cup\n" in preview.text
    await server.press(preview, "First row is not a player")
    assert "Left out of the players: “Friday Cup”." in preview.text
    post = (await server.press(preview, "Post")).reply
    assert post.text.startswith("**Friday Cup**\n**3 players**") and "Left out" not in post.text


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_a_wide_sheet_has_pages_of_columns(server, locale):
    header = ["name", *(f"{number}{'🔥*' * 60}" for number in range(1, 59)), "last"]
    rows = [[f"{'🔥_' * 49}{row}", *["1"] * 58, "*" * 100] for row in range(7)]
    preview = await previewed(server, "\n".join(map(",".join, [header, *rows])), locale=locale)
    for _ in range(7):  # Teams share their menu with seeds and ratings.
        assert ("Team: last" if locale == "en" else "팀: last") not in str(preview.components)
        await server.press(preview, list(preview.buttons)[-1], locale=locale)
    await server.choose(preview, "Team: last" if locale == "en" else "팀: last", locale=locale)
    assert preview.text.count("(\\*") == 7


async def test_two_taps_post_once(server):
    preview = await previewed(server, SHEET)
    taps = [await server.press(preview, "Post", wait=False) for _ in range(2)]
    await asyncio.gather(*map(server.settle, taps))
    assert sorted(len(tap.messages) for tap in taps) == [0, 1]


async def test_a_preview_says_when_it_is_gone(standin, run_bot, clock):
    async with run_bot():
        await standin.ready()
        old = await previewed(standin, SHEET)
        await asyncio.sleep(31 * 60)
        recent = await previewed(standin, SHEET)
        assert not (await standin.press(old, "Post")).messages
    async with run_bot():
        await standin.ready()
        assert not (await standin.choose(recent, "Team: Country")).messages
    assert all("has expired" in it.text and not it.components for it in (old, recent))


@pytest.mark.parametrize("option", [{"protect": 1}, {"lot": 5}])
async def test_no_lot_toggle_where_an_option_has_settled_it(server, option):
    preview = await previewed(server, SHEET, **option)
    assert not {"Draw by lot", "Keep this order", "Pair as listed (1 v 2)"} & preview.buttons.keys()


async def test_of_two_ticks_for_one_role_the_newer_wins(server):
    preview = await previewed(server, "Name,Elo,Age\nIda,1,9\nMax,2,8")
    await server.choose(preview, "Rating, highest first: Age")
    await server.choose(preview, "Rating, highest first: Elo", "Rating, highest first: Age")
    assert ticked(preview) == ["Name: Name", "Rating, highest first: Elo"]


async def test_the_pairing_has_a_switch(server):
    preview = await previewed(server, "A\nB\nC\nD")
    await server.press(preview, "Pair as listed (1 v 2)")
    assert "paired in this order" in preview.text
    await server.press(preview, "Draw by lot")
    await server.press(preview, "Keep this order")
    await server.press(preview, "Pair as listed (1 v 2)")
    assert ready((await server.press(preview, "Post")).reply)[0] == "Match 1: #1 A v #2 B"
    preview = await previewed(server, "A vs B\nC vs D")
    await server.press(preview, "Seed them (first v last)")
    assert ready((await server.press(preview, "Post")).reply)[0] == "Match 1: #1 A v #4 D"


@pytest.mark.parametrize("first", ["No", "", "Who"])
async def test_menus_offer_only_what_could_serve(server, first):
    preview = await previewed(
        server, f"{first},Name,Age,Mail,Blank\n1,Ida,30,a@b.c,\n2,Max,31,d@e.f,"
    )
    menus = (it["options"] for it in preview.components.values() if "options" in it)
    offered = {option["label"] for options in menus for option in options} - {"Name: column 1"}
    assert {it for it in offered if not it.endswith(": Name") and "rows by" not in it} == {
        f"Seed, lowest first: {first or 'column 1'}",
        *("Name: Age", "Team: Age", "Seed, lowest first: Age", "Rating, highest first: Age"),
    }


async def test_edit_opens_for_any_protect_and_a_lot_takes_over_from_the_pairing(server):
    preview = await previewed(server, SHEET, protect=2**53 - 1)
    assert (await server.press(preview, "Edit")).fields["protect"]["value"] == str(2**53 - 1)
    preview = await previewed(server, SHEET, pairing="adjacent")
    await server.submit(await server.press(preview, "Edit"), protect="1")
    assert "drawn by lot when you post" in preview.text


async def test_a_long_preview_shows_all_who_fit_and_the_last_few(server):
    text = (await previewed(server, "\n".join(f"Name {it}x" for it in range(1, 501)))).text
    *first, more, a, _, c, _ = text.splitlines()[1:]
    assert first == [f"#{it} Name {it}x" for it in range(1, len(first) + 1)] and len(text) > 1980
    assert (more, a, c) == (f"… and {497 - len(first)} more", "#498 Name 498x", "#500 Name 500x")
