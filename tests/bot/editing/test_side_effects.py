"""A change does no more than was meant, and its reply and the channel name all of it."""

import pytest

from tests.bot.journeys import CALL_AGAIN, UNDO, links, names, posted, shown
from tests.core.draw.events import after, new, ready
from tests.standin.server import refusal

PLAY = "**Play now**"


@pytest.fixture
async def sub(night):
    night.ids["sub"] = night.server.add_person("sub")
    return night.ids["sub"]


def test_a_late_player_takes_the_first_bye_until_there_is_a_result():
    twelve = new("ABCDEFGHIJKL")
    assert "DZ" in ready(after(twelve, "+Z"))
    assert {"DE", "CZ"} <= {*ready(after(after(twelve, "E"), "+Z")).split()}


async def test_a_late_entry_calls_off_a_match_only_if_it_must_and_then_says_so(night):
    await night.open(5)  # p2 and p3 have byes, and are called against each other.
    told = (await night.organise("Change", add="Di")).reply.text
    assert "Di entered as #8" in told and "Called off" not in told
    told = (await night.organise("Change", add="Ed")).reply.text
    assert "Ed entered as #6\n**Called off:** Semi-final: p2 v p3\n" in told


def test_the_terminal_names_a_match_that_it_calls_off(draw):
    assert "Called off: Semi-final: B v C" in draw("A\nB\nC\nD\nE", "--add Z")[1]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((it, "entered") for it in ("Cat", "Li", "ato")),
        *((it, "Cato Ek came back") for it in ("cato", "EK", "#1", "CatoEk")),
    ],
)
def test_only_whole_words_bring_a_player_back(draw, typed, expected):
    withdrawn = "--withdraw Cato --withdraw Alice"
    output = draw("Cato Ek\nAlice\nBo\nLia\nCy\nDi\nEd", f"{withdrawn} --add {typed}")[1]
    assert (f"{typed} replaced" if expected == "entered" else expected) in output


async def test_calling_again_hides_no_undo(night):
    await night.open(3)
    await night.organise(tapped=["p2"])
    await night.news()
    await night.organise("Change", other=[*UNDO, *CALL_AGAIN])
    assert await night.lines() == [
        "Undone: Semi-final: p2 beat p3 · by Org",
        *("**Called off:** Final: @p1 v p2", PLAY, "Semi-final: @p2 v @p3"),
    ]


async def test_calling_again_hides_no_substitute(night, sub):
    await night.open(3)
    await night.organise("Change", rename="p2 > @sub", other=CALL_AGAIN)
    assert "**Called off for @p2,** whose place has passed on" in (await night.lines())[1]


@pytest.mark.parametrize("fields", [{"other": UNDO}, {"rename": "p2 > @p2"}])
async def test_an_account_that_gets_its_place_back_hears_so_with_no_match_ready(night, sub, fields):
    await night.open(4)
    await night.organise(tapped=["p2"])
    await night.organise("Change", rename="p2 > @sub")
    await night.news()
    await night.organise("Change", **fields)
    (line,) = await night.lines()
    assert (
        line.removeprefix("Undone, so ") == "p2 is now played by @p2, and no longer by sub · by Org"
    )


@pytest.mark.parametrize("line", ["p1 > p2", "p1 > @p2"])
async def test_the_advice_for_trading_places_works(night, line):
    server = night.server
    await night.open(3)
    told = (await night.organise("Change", rename=line)).reply.text
    assert "press New draw, same players, and swap their lines in Edit" in told
    preview = (await server.ask_about("Draw a bracket", files=night.post.files)).reply
    await server.press(preview, "New draw, same players")
    await server.submit(await server.press(preview, "Edit"), players="p2\np1\np3")
    post = (await server.press(preview, "Post")).reply
    assert links(post) == [[night.ids[it]] for it in names(post)] and names(post)[0] == "p2"


async def test_a_rename_says_whose_account_still_plays(night, sub):
    await night.open(2, ", Guest")
    fields = {"rename": "p1 > Ida\nGuest > Gus", "add": "Di > @sub"}
    assert (await night.organise("Change", **fields)).reply.text.splitlines()[1:4] == [
        f"p1 was renamed Ida · played by <@{night.ids['p1']}>",
        "Guest was renamed Gus",
        f"Di entered as #4 · played by <@{sub}>",
    ]


async def test_a_refused_form_gives_back_its_ticks_and_says_who_was_first(night, sub):
    (call,) = await night.open(4)
    opened = await night.server.press(night.post, "Results")
    await night.report(call, "p4", "p4")
    told = shown((await night.server.submit(opened, tapped=["p1", "p2"])).reply)
    assert told[-2:] == [
        f"That result was entered by <@{night.ids['p4']}>.",
        "-# What you ticked: p1, p2",
    ]
    night.server.faults["fetch"] = [refusal(160005)]
    told = shown((await night.organise("Change", members=[sub], other=UNDO, add="Di")).reply)
    assert told[-3:] == [
        "-# What you ticked: sub, Undo the last submission",
        "-# What you typed:",
        "Di",
    ]


async def test_a_title_heads_every_message_however_long(night):
    title = "*" * 100
    calls = await night.open(128, title=title)
    await night.organise(winners="p1 beat p128")
    messages = [*calls, *await night.news()]
    assert calls[1:] and {shown(it)[0] for it in messages} == {f"**{title}**"}


async def test_a_link_follows_whether_the_draw_is_online_after_an_undo(night, sub):
    night.post = await posted(night.server, "Ida\nMax")
    await night.organise("Change", other=["Go online"])
    told = await night.organise("Change", other=UNDO, rename="Ida > @sub")
    assert "only an online draw makes one" in told.reply.text
