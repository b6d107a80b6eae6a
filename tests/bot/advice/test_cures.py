"""Each cure that the catalogue gives is taken from the reply, and followed to the letter."""

import re
import shlex

import pytest

from tests.bot.journeys import links, names, organise, posted, previewed, ready, shown
from tests.bot.samples import SIX

MEMBERS = "Name,Team\nIda,Owls\nMax,Owls\nZed,Bats\nUna,Bats"
RANKED = "Name,Rank,Elo,School\nIda,2,1300,A\nMax,1,1500,B"
UNKNOWN = "Kuka,Mikä\nIda,A\nMax,B"


@pytest.mark.parametrize(
    ("sheet", "before_flags", "expected"),
    [
        (MEMBERS, "If the teams play, add", "Owls Bats"),
        ("Catch 22\nArea 51", "part of the names, add", "Catch 22 Area 51"),
        ("name,seed\nIda,2\nMax,2\nZed,1", "ignore the seeds, add", "Ida Max Zed"),
        (RANKED, "lowest first, add", "Max Ida"),
        (RANKED, "highest first, add", "Max Ida"),
        (RANKED, "as the teams, add", "Ida (A) Max (B)"),
        ("Cup\n\nIda\nMax\nZed", "If it is one, add", "Cup Ida Max Zed"),
        ("Kuka,1\nIda,2\nMax,3", "If it is a header, add", "Ida Max"),
        ("Ida\nPlayer\nMax\nZed", "or a player. Add", "Max Zed"),
        ("Ida\nPlayer\nMax", "is the header, or", "Ida Player Max"),
        ("Ida,A\nMax,B", "that I know. Add", "Ida Max"),
    ],
)
def test_the_flags_that_the_terminal_suggests(draw, sheet, before_flags, expected):
    said = "".join(draw(sheet)[1:])
    flags = re.search(rf"{before_flags}((?: --[\w-]+(?: \d+| none)?)+)", said)[1]
    assert " ".join(re.findall(r"^\d\. (.*)", draw(sheet, flags)[1], re.M)) == expected


def test_the_flags_that_it_suggests_for_a_saved_draw(draw, terminal):
    def followed(arguments, pattern):
        said = "".join(terminal("draw", *shlex.split(arguments))[1:])
        return re.search(pattern, said, re.M)[1]

    draw(SIX)
    saving = followed("in --format double --won Zed", "add (--save .*)")
    terminal(f"draw in --format double --won Zed {saving}")
    reopening = followed("in.bracket --won 'Cy beat Zed'", r"put (--reopen \d+) before")
    assert "\nCy beat Zed" in terminal(f"draw in.bracket {reopening} --won", "Cy beat Zed")[1]
    for asked, summary in [("--format single", "seeded ·"), ("--shuffle", "drawn by lot")]:
        redraw = followed(f"in.bracket {asked}", "add (--redraw)$")
        assert summary in terminal(f"draw in.bracket {asked} {redraw}")[1].splitlines()[0]


@pytest.mark.parametrize(
    ("sheet", "cure", "corrected", "expected"),
    [
        ("Ida\nPlayer\nMax", "make it the first line", "Player\nIda\nMax", "Ida Max"),
        ("Ida\nPlayer\nMax", "a first line such as `name`", "name\n{}", "Ida Player Max"),
        ("Ida,A\nMax,B", "a first line such as `name,team`", "name,team\n{}", "Ida Max"),
        ("Berg, Ida\nRoth, Max", 'in "quotes"', '"Berg, Ida"\n"Roth, Max"', "Berg, Ida Roth, Max"),
        ("1. Ida\n2. Max\nZed", "Add one", "1. Ida\n2. Max\n3. Zed", "Ida Max Zed"),
        (
            "name,fee\nIda,5\nMax,5\nTotal,10",
            "Delete the line",
            "name,fee\nIda,5\nMax,5",
            "Ida Max",
        ),
        ("A / B\nB / A\nC / D", "Delete one", "A / B\nC / D", "A / B C / D"),
        ("name,club\nIda,A\nMax,B\n\nzed", "press Edit and add them", "{}\nzed", "Ida Max zed"),
    ],
)
async def test_corrections_in_edit(server, sheet, cure, corrected, expected):
    preview = await previewed(server, sheet)
    assert cure in preview.text
    form = await server.press(preview, "Edit")
    await server.submit(form, players=corrected.format(form.fields["players"]["value"]))
    assert " ".join(names((await server.press(preview, "Post")).reply)) == expected


@pytest.mark.parametrize(
    ("sheet", "cure", "ticks", "expected"),
    [
        (MEMBERS, "tick the team column as the name", ["Team"], ["Owls", "Bats"]),
        ("Catch 22\nArea 51", "tick both", ["column 1", "column 2"], ["Catch 22", "Area 51"]),
    ],
)
async def test_choices_in_the_name_menu(server, sheet, cure, ticks, expected):
    preview = await previewed(server, sheet)
    assert cure in preview.text
    await server.choose(preview, *(f"Name: {it}" for it in ticks))
    assert names((await server.press(preview, "Post")).reply) == expected


async def test_corrections_of_a_result(server):
    post = await posted(server, SIX)
    both = await organise(server, post, "Results", winners="Zed")
    await organise(server, post, "Results", winners=re.search("like this: (.*)", both)[1])
    decided = await organise(server, post, "Results", winners="Cy beat Zed")
    match = re.search("write “(.*)” under Reopen matches", decided)[1]
    await organise(server, post, "Results", reopen=match, winners="Cy beat Zed")
    assert "leave the number out" in await organise(
        server, post, "Results", winners="Match 2: Una > Bo"
    )
    await organise(server, post, "Results", winners="Una > Bo")
    assert [line.partition(": ")[2] for line in ready(post)] == [
        "#1 Ida v #4 Una",
        "#2 Max v #6 Cy",
    ]


async def test_bringing_a_player_back_or_adding_a_new_one(server):
    post = await posted(server, "Ida\nMax\nZed Moor\nUna\nZed Pike\nCy")
    await organise(server, post, "Change", withdraw="Zed Moor")
    unclear = await organise(server, post, "Change", add="Zed")
    assert "write their whole name" in unclear and "such as “Zed 2”" in unclear
    assert "Zed 2 replaced Zed Moor" in await organise(server, post, "Change", add="Zed 2")
    await organise(server, post, "Change", other=["Undo the last submission"])
    await organise(server, post, "Results", winners="Max beat Cy")
    gone = await organise(server, post, "Change", add="Zed Moor")
    match = re.search(r"while (match \d+) .* Reopen that match first", gone)[1]
    await organise(server, post, "Results", reopen=match)
    assert "Zed Moor came back" in await organise(server, post, "Change", add="Zed Moor")


async def test_links_on_a_post(server):
    ida = server.add_person("ida_b")
    post, link = await posted(server, SIX), "Ida > Ida Berg > @ida_b"
    assert "Choose Go online in the same form" in await organise(
        server, post, "Change", rename=link
    )
    mixed = await organise(server, post, "Change", rename=f"Ida > Ida <@{ida}>")
    assert "`Ida > Ida Berg > @username`" in mixed
    linked = await organise(server, post, "Change", rename=link, other=["Go online"])
    assert f"Ida Berg is now played by <@{ida}>" in linked
    assert "leave out the @" in await organise(server, post, "Change", add="@gary")
    assert "gary entered" in await organise(server, post, "Change", add="gary")


async def test_giving_a_place_back(server):
    ida, _ = server.add_person("ida_b"), server.add_person("sub")
    post = await posted(server, "Ida > @ida_b\nMax\nZed", online=True)
    await organise(server, post, "Change", rename="Ida > @sub")
    preview = (await server.ask("draw", file=post.files["draw.bracket"], online=True)).reply
    await server.press(preview, "New draw, same players")
    assert any("press Edit and write `Ida > @username`" in line for line in shown(preview))
    await server.submit(await server.press(preview, "Edit"), players="Ida > @ida_b\nMax\nZed")
    assert links((await server.press(preview, "Post")).messages[0])[0] == [ida]


async def test_a_full_bracket_is_drawn_anew_with_the_late_player(server):
    post = await posted(server, "Ida\nMax\nZed\nUna")
    full = await organise(server, post, "Change", add="Bo")
    assert "choose Apps → Draw a bracket on the post, press New draw, same players" in full
    preview = (await server.ask_about_payload("Draw a bracket", server.payload(post))).reply
    await server.press(preview, "New draw, same players")
    await server.submit(await server.press(preview, "Edit"), players="Ida\nMax\nZed\nUna\nBo")
    assert names((await server.press(preview, "Post")).reply)[-1] == "Bo"
