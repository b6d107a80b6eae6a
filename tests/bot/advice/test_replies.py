"""Advice works when its words are followed literally, and no reply is falsely reassuring."""

import shlex

import pytest

from tests.bot.journeys import links, organise, posted, previewed, shown, warnings
from tests.bot.samples import SIX

ACCOUNTS = "Name,Discord\nIda,ida_b\nMax,maxr\nZed,zed_m"
TO_THE_RESET = ["Max beat Zed", "Ida beat Max", "Max beat Zed"]


@pytest.mark.parametrize(
    ("locale", "heading"), [("en-US", "Nothing changed"), ("ko", "바뀐 것이 없")]
)
async def test_a_typed_reset_is_not_called_saved_and_its_line_is_given(server, locale, heading):
    post = await posted(server, "Ida\nMax\nZed", format="double")
    await organise(server, post, "Results", winners="\n".join([*TO_THE_RESET, "Max beat Ida"]))
    reply = await organise(server, post, "Results", winners="Max beat Ida", locale=locale)
    first, _, _, line, _ = reply.splitlines()
    assert heading in first and "champion" not in post.text
    assert (await organise(server, post, "Results", winners=line)).startswith("**Saved.**")
    assert "**Max** is the champion" in post.text
    again = await organise(server, post, "Results", winners=line)
    assert again.startswith("**Nothing changed.**\nAlready") and "still have" not in again


async def test_a_player_who_reports_twice_is_not_told_to_type(server):
    ida, max_ = server.add_person("Ida"), server.add_person("Max")
    post = await posted(server, f"<@{ida}>\n<@{max_}>\nZed", format="double", online=True)
    await organise(server, post, "Results", winners="\n".join(TO_THE_RESET))
    forms = [await server.press(post, "Results", user=it) for it in (ida, max_)]
    for form in forms:
        replies = (await server.submit(form, winner="Max")).messages
    reply = next(it.text for it in replies if it.private)
    assert reply.startswith("**Nothing changed.**\nAlready") and "still have" not in reply


def test_the_terminal_gives_the_flag_for_a_reset(draw, terminal):
    results = [f"--won={it}" for it in (*TO_THE_RESET, "Max beat Ida")]
    draw("Ida\nMax\nZed", "--format double --save saved.json")
    terminal("draw saved.json --save saved.json", *results)
    for saving in ("", "--save saved.json"):
        output = terminal(f"draw saved.json {saving}", results[-1])[1]
        assert output.startswith("Nothing changed.") and "aved" not in output
    assert "Saved to copy" in terminal("draw saved.json --save copy", results[-1])[1]
    flag = next(line for line in output.splitlines() if line.startswith("--won"))
    assert "Max is the champion" in terminal("draw saved.json", *shlex.split(flag))[1]


def test_the_terminal_says_when_the_matches_are_renumbered(draw):
    draw(SIX, "--save saved.json")
    assert "renumbered, so print the picture again" in draw("saved.json", "--add Di")[1]
    assert "renumbered" not in draw("saved.json", "--won Zed")[1]


@pytest.mark.parametrize(
    "slip", ["황다은 승 강하은", "황다은 승 강하은 패", "다은 won, 황다은 강하은"]
)
def test_a_result_with_an_unknown_separator_is_shown_the_form_that_works(draw, terminal, slip):
    draw("황다은\n강하은", "--save saved.json")
    errors = terminal("draw saved.json --lang ko --won", slip)[2]
    line = errors.strip().partition("예: ")[2].replace("가람", "황다은").replace("나래", "강하은")
    assert "황다은 is the champion" in terminal("draw saved.json --won", line)[1]


def test_a_name_alone_is_still_a_winner_or_a_typo(draw, terminal):
    draw("ASH | Ida\nMax Roth\nZoë Ash\nUna Max", "--save saved.json")
    assert "Nobody in this draw matches" in terminal("draw saved.json --won", "Max Rott")[2]
    assert "ASH | Ida beat" in terminal("draw saved.json --won", "Zoë | Ida")[1]


async def missing_ida(server):
    """Returns a preview that found the others, and a way to tell whom it looks up after that."""
    server.add_person("maxr")
    preview = await previewed(server, ACCOUNTS, online=True)
    assert "no member of this server has the username “ida_b”" in warnings(preview)[0]
    server.gateway.member_requests.clear()
    return preview, lambda: sorted(it["query"] for it in server.gateway.member_requests)


async def test_try_again_links_somebody_who_has_joined_since(server):
    preview, asked = await missing_ida(server)
    assert "-# If somebody has joined the server since, press Try again." in shown(preview)
    ida = server.add_person("ida_b")
    await server.press(preview, "Try again")
    assert asked() == ["ida_b", "zed_m"]
    server.add_person("zed_m")
    await server.press(preview, "Try again")
    assert "Try again" not in [*preview.buttons, *preview.text.split(", press ")]
    assert links((await server.press(preview, "Post")).messages[0])[0] == [ida]


async def test_edit_asks_again_only_for_a_missed_account_that_is_typed(server):
    preview, asked = await missing_ida(server)
    lines = "Ida > @ida_b\nMax > @maxr\nZed"
    await server.submit(await server.press(preview, "Edit"), players=lines)
    assert "No member of this server has the username" in preview.text
    assert "Try again" in preview.buttons
    ida = server.add_person("ida_b")
    await server.submit(await server.press(preview, "Edit"), players=lines)
    assert asked() == ["ida_b", "ida_b"]
    assert links((await server.press(preview, "Post")).messages[0])[0] == [ida]


async def test_a_quick_post_names_a_player_whose_cell_is_blank(server):
    server.add_person("ida_b"), server.add_person("maxr")
    preview = await previewed(server, ACCOUNTS.replace("zed_m", ""))
    await server.press(preview, "Go online", wait=False)
    await server.press(preview, "Post")
    assert shown(preview)[:2] == ["Posted.", "**No account, so no pings or reports:** Zed."]


@pytest.mark.parametrize(
    ("cell", "linked"),
    [
        ("Ida @ida_b", []),
        ("Ida <@{id}>", []),
        ('"sub, Ida @ida_b"', []),
        *((it, ["ida", "ida_b"]) for it in ("@ida @ida_b", '"ida, @ida_b"', "ida / @ida_b")),
        ('"sub, @ida @ida_b"', ["sub", "ida", "ida_b"]),
        ("{id} @ida", ["ida_b", "ida"]),
    ],
)
async def test_a_first_name_before_an_account_links_no_stranger(server, cell, linked):
    ids = {it: server.add_person(it) for it in ("ida", "ida_b", "sub")}
    sheet = f"Name,Discord\nIda,{cell.format(id=ids['ida_b'])}\nMax,"
    preview = await previewed(server, sheet, online=True)
    assert bool(warnings(preview)) == (not linked)
    post = (await server.press(preview, "Post")).messages[0]
    assert links(post)[0] == [ids[it] for it in linked]


@pytest.mark.parametrize(
    ("sheet", "counts"),
    [
        (SIX, [5, 6, 5, 6]),
        (f"name\n{SIX}", [7, 6, 7, 6]),
        (f"Cup\n\n{SIX}", [7, 6, 7, 6]),
    ],
)
async def test_the_header_switch_works_every_time(server, sheet, counts):
    preview = await previewed(server, sheet)
    for count in counts:
        await server.press(preview, next(it for it in preview.buttons if "First row" in it))
        assert preview.text.startswith(f"**{count} players.**")


async def test_the_switch_overrules_a_chosen_header(server):
    preview = await previewed(server, "Ida,1\nName,Age\nMax,2\nZed,3")
    await server.press(preview, "Line 2 is the header")
    await server.press(preview, "First row is a player")
    await server.choose(preview, "Name: column 1")
    assert preview.text.startswith("**4 players.**")


@pytest.mark.parametrize("picture", ["x.png", "x.pdf"])
def test_a_picture_that_is_too_large_fails_after_all_else_is_done(draw, tmp_path, picture):
    code, output, errors = draw("\n".join(f"p{it}x" for it in range(300)), f"-o {picture} --save s")
    assert code == 2 and errors.startswith("No picture was written") and "300. p299x" in output
    assert {it.name for it in tmp_path.iterdir()} == {"in", "s"}
