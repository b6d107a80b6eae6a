"""A place can pass to an account, and a player stays one person."""

import json

import pytest

from tests.bot.journeys import UNDO, changes, posted, record
from tests.standin.exchange import Message

PLAY = "**Play now**"


@pytest.fixture
async def sub(night):
    night.ids["sub"] = night.server.add_person("sub")
    return night.ids["sub"]


@pytest.mark.parametrize("written", ["@Sub", "<@{}>"])
async def test_a_place_passes_to_a_substitute_with_its_results(night, sub, written):
    await night.open(3)
    await night.organise(tapped=["p2"])
    (call,) = await night.news()
    opened = await night.press(call, "p2")
    await night.organise("Change", rename=f"p2 > {written.format(sub)}")
    assert await night.lines() == [
        "p2 is now played by @sub, and no longer by @p2 · by Org",
        "**Called off for @p2,** whose place has passed on: Final: p1 v p2",
        *(PLAY, "Final: @p1 v p2 (@sub)"),
    ]
    for told in (await night.press(call, "p2"), await night.server.submit(opened, winner="p2")):
        assert "not linked" in told.reply.text
    assert (await night.press(call, "sub")).modal
    await night.organise("Change", other=UNDO)
    assert (await night.lines())[1:] == [
        "**Called off for @sub,** whose place has passed on: Final: p1 v p2",
        *(PLAY, "Final: @p1 v @p2"),
    ]


async def test_an_account_that_cannot_be_linked_is_explained(night, sub):
    await night.open(3)
    night.server.add_person("helper", bot=True)
    lines = "p1 > @p2\np1 > @nobody\np1 > @helper"
    told = (await night.organise("Change", rename=lines)).reply.text
    assert all(it in told for it in ("plays as p2", "the username “nobody”", "A bot cannot"))
    assert "the username “su”" in (await night.organise("Change", add="@su")).reply.text
    assert changes(night.post) == []


async def test_a_username_is_a_member_once_the_draw_is_online(night, sub):
    night.post = await posted(night.server, "Ida\nMax\nZed\nUna\nBo")
    assert r"\@sub entered" in (await night.organise("Change", add="@sub")).reply.text
    await night.organise("Change", other=[*UNDO, "Go online"], add="@sub")
    assert "Quarter-final: Zed v @sub" in await night.lines()
    told = await night.organise("Change", other=["Go offline"], rename="Ida > @other")
    assert "only an online draw makes one" in told.reply.text


async def test_a_username_finds_its_own_player_and_not_a_name_like_it(night, sub):
    for username in ("maxr", "max"):
        night.server.add_person(username)
    sheet = "name,discord\nMax Roth,maxr\nTom,max\nZed,\nUna,"
    night.post = await posted(night.server, sheet, online=True)
    told = (
        await night.organise("Change", withdraw="@zed, @max", rename="@max > Tom Ek")
    ).reply.text
    assert "Zed withdrew\nTom withdrew\nTom was renamed Tom Ek" in told
    assert "Tom Ek came back" in (await night.organise("Change", add="@max")).reply.text


async def test_an_account_is_never_saved_as_part_of_a_name(night, sub):
    await night.open(3)
    refused = {
        f"p1 > Di <@{sub}>": "cannot have a mention",
        "p1 > @ann#1234": "is not an account",
        "p1 > " + " ".join(f"@u{it}" for it in range(11)): "up to 10 accounts",
    }
    for line, cause in refused.items():
        assert cause in (await night.organise("Change", rename=line)).reply.text
    for line in ("@ann#1234", "Ann > @ann#1234"):
        assert "is not an account" in (await night.organise("Change", add=line)).reply.text
    assert "already plays as p2" in (await night.organise("Change", add="Di > @p2")).reply.text
    assert changes(night.post) == []
    await night.organise("Change", rename="p1 > Di > @sub")
    assert (await night.lines())[:2] == [
        "p1 was renamed Di · by Org",
        "Di is now played by @sub, and no longer by p1 · by Org",
    ]


async def test_a_late_player_with_no_account_is_said_to_have_none(night):
    await night.open(2, ", Ida")
    assert "no pings or reports:** Di.\n" in (await night.organise("Change", add="Di")).reply.text


async def test_a_withdrawn_player_comes_back_by_whatever_found_them(night, sub):
    await night.open(1, ", Max Power 🔥, Sub, Zed", name="Ida Berg")
    await night.organise("Change", withdraw="Max\nIda\nSub")
    told = (await night.organise("Change", add="Max\nIda\n@sub")).reply.text
    assert (
        "Power 🔥 came back as #2\nIda Berg came back as #1\nSub came back as #3\n-# If you" in told
    )
    assert "Semi-final: @Ida Berg v Zed" in await night.lines()


def test_a_name_that_may_be_somebody_new_is_refused_with_advice_that_works(draw, terminal):
    roster, withdrawal = "Max Power\nMax Roth\nZed\nUna", "--withdraw Power --add"
    errors = draw(roster, f"{withdrawal} Max")[2]
    assert "could mean Max Power" in errors
    new = errors.split("“")[-1].rstrip("”.\n")
    assert "Max 2 replaced Max Power" in terminal(f"draw in {withdrawal}", new)[1]


async def test_late_entrants_of_one_name_are_two_people(night):
    await night.open(4, ", Ida, Max", pairing="adjacent")
    await night.organise("Change", add="Alex")
    await night.organise("Change", rename="Alex > Sasha")
    await night.organise("Change", add="Alex")
    assert (await night.lines())[-1].startswith("Quarter-final: Sasha v Alex")
    await night.organise("Change", withdraw="Sasha")
    assert "**Called off:** Quarter-final: Sasha v Alex" in await night.lines()


async def test_a_format_4_post_with_two_of_one_name_calls_nobody_twice(night):
    await night.open(4, ", Ida, Max", pairing="adjacent")
    alex = {"name": "Alex", "team": None, "members": []}
    log = [["1", None, ["added", 7, alex], ["renamed", 7, "Sasha"], ["added", 8, alex]]]
    told = [["1", [[0, 1, 2], [1, 3, 4], [2, 5, 6], [3, "Alex", "Alex"]], [], [], None]]
    stored = json.dumps(record(night.post) | {"version": 4, "log": log, "told": told}).encode()
    night.post = Message(False, False, night.post.body, {"draw.bracket": stored})
    await night.organise(tapped=["p1"])
    assert await night.lines() == ["Quarter-final: p1 beat p2 · by Org"]
