"""The end of an event, corrections, and answers that say what matters now."""

import json
import re

import pytest

from bot.text.wording import LANGUAGES
from tests.bot.journeys import (
    UNDO,
    ask,
    changes,
    organise,
    pasted,
    posted,
    previewed,
    ready,
    record,
)
from tests.bot.samples import SHEET, SIX


def field(size):
    return "\n".join(f"p{it}" for it in range(1, size + 1))


async def favourites_win(server, post):
    """In every match that is ready. Returns the reply."""
    opened = await server.press(post, "Results")
    menus = {id_: it["options"] for id_, it in opened.fields.items() if "options" in it}
    ticks = {
        id_: [
            min(options[at : at + 2], key=lambda it: int(it["value"]))["label"]
            for at in range(0, len(options), 2)
        ]
        for id_, options in menus.items()
    }
    return (await server.submit(opened, **ticks)).reply.text


async def test_a_finished_post_leads_with_the_top_8(server):
    post = await posted(server, "name,team\n" + field(12), title="Cup", third_place=True)
    assert post.text.splitlines()[1].endswith("Byes: 4 · Third-place match")
    for _ in range(3):
        await favourites_win(server, post)
    assert ready(post) == ["Match 11 (third place): #4 p4 v #3 p3", "Match 12: #1 p1 v #2 p2"]
    assert (
        await ask(server, post, "p3", "p4")
        == "**Third-place match**: p3 and p4 meet to decide third place."
    )
    assert "one of p1 and p3 plays for the title" in await ask(server, post, "p1", "p3")
    await organise(server, post, "Results", tapped=["p2"])
    assert "🏆 **p2** is the champion.\n**Ready to play**\nMatch 11" in post.text
    await favourites_win(server, post)
    assert post.text.splitlines() == [
        "**Cup**",
        "🏆 **p2** is the champion.",
        *("**2nd** p1", "**3rd** p3", "**4th** p4", "**5th** p5, p6, p7, p8"),
        "12 players, single elimination",
        "-# Organiser: <@2002>",
    ]
    assert await ask(server, post, "p3") == "**p3 finished 3rd**."
    assert await ask(server, post, "p4") == "**p4 finished 4th**, beaten in the third-place match."
    assert (await ask(server, post, "p3", "p9")).splitlines() == [
        "**-1**: p3 has finished 3rd.",
        "**-1**: p9 is out, beaten in the last 16.",
    ]
    assert "8강에서 져서" in await ask(server, post, "p5", locale="ko")


async def test_third_place_on_the_way(server):
    post = await posted(server, field(4), third_place=True)
    assert (await ask(server, post, "p1", "p2")).endswith("semi-finals: the third-place match.")
    assert "p4 · a loss leads to the third-place match" in await ask(server, post, "p1")
    await organise(server, post, "Results", tapped=["p1"])
    assert await ask(server, post, "p4", "p2") == (
        "**Third-place match**: p4 and p2 meet there if p2 loses in a semi-final."
    )


async def test_third_place_from_a_form_and_a_preview(server):
    opened = await server.ask("draw", third_place=True)
    assert record(await pasted(server, opened, field(4)))["third_place"]
    preview = await previewed(server, SHEET)
    await server.press(preview, "Add a third-place match")
    assert "at least 4 players" in preview.text
    await server.press(preview, "Make it double elimination")
    assert "Double" in preview.text and not any("third" in it for it in preview.buttons)
    preview = await previewed(server, f"{SHEET}\nUna,,,", third_place=True)
    assert "With a third-place match." in preview.text
    await server.press(preview, "No third-place match")
    assert not record((await server.press(preview, "Post")).reply)["third_place"]


async def test_both_finalists_forfeit(server):
    post = await posted(server, "Ida\nMax")
    assert "no champion" in await organise(server, post, "Change", withdraw="Ida, Max")
    assert post.text.startswith("The event is over, with no champion.\n**2nd** Ida, Max\n")


@pytest.mark.parametrize(("size", "fields"), [(24, 1), (26, 2), (96, 4), (98, 0)])
async def test_up_to_48_matches_are_ticked_in_one_form(server, size, fields):
    post = await posted(server, field(size), pairing="adjacent")
    opened = await server.press(post, "Results")
    assert sum("options" in it for it in opened.fields.values()) == fields
    assert "winners" in opened.fields
    if fields:
        await favourites_win(server, post)
        assert changes(post) == [["won", it] for it in range(1, size, 2)]
        first = "Winners" if fields == 1 else "Winners of matches 1 to 12"
        assert opened.modal["components"][0]["label"] == first


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_the_advice_for_a_bare_name_works_and_twice_does_no_harm(server, locale):
    post = await posted(server, field(128))
    forms = [await server.press(post, "Results", locale=locale) for _ in range(3)]
    refused = (await server.submit(forms[0], winners="p64\np63")).reply.text
    advice = "\n".join(re.findall(r": (p6\d \S+ p6\d)$", refused, re.MULTILINE))
    for form in forms[1:]:
        await server.submit(form, winners=advice)
    assert changes(post) == [["won", 64], ["won", 63]] and post.edits == 2


async def test_reopening_lists_what_went_and_undo_brings_it_back(server):
    post = await posted(server, field(8))
    for _ in range(3):
        await favourites_win(server, post)
    finished = post.text
    assert (await organise(server, post, "Results", reopen="1")).splitlines()[1:4] == [
        "Reopened: p1 beat p8 (match 1)",
        "Reopened: p1 beat p4 (match 5)",
        "Reopened: p1 beat p2 (match 7)",
    ]
    assert ready(post) == ["Match 1: #1 p1 v #8 p8"]
    assert (await organise(server, post, "Change", other=UNDO)).splitlines()[1:5] == [
        "Undone: p1 v p8 was reopened",
        "Counts again: p1 beat p8 (match 1)",
        "Counts again: p1 beat p4 (match 5)",
        "Counts again: p1 beat p2 (match 7)",
    ]
    assert post.text == finished


@pytest.mark.parametrize(("size", "fields"), [(74, 3), (76, 0)])
async def test_once_there_is_a_result_the_menus_leave_room_for_both_boxes(server, size, fields):
    post = await posted(server, field(size), pairing="adjacent")
    await organise(server, post, "Results", winners="p1 beat p2")
    assert list((await server.press(post, "Results")).fields)[fields:] == ["winners", "reopen"]


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_one_form_puts_a_result_right_as_the_refusal_advises(server, locale):
    post = await posted(server, "Ann\nDee")
    await organise(server, post, "Results", tapped=["Dee"])
    opened = await server.press(post, "Results", locale=locale)
    refused = (await server.submit(opened, winners="Ann beat Dee")).reply.text
    (advice,) = re.findall(r"“(Match 1|1경기)”", refused)
    await server.submit(opened, reopen=advice, winners="Ann beat Dee")
    assert "**Ann** is the champion" in post.text


@pytest.mark.parametrize(
    ("early", "reset"), [("Winners' final", "Grand final reset"), ("승자조 결승", "최종 결승 리셋")]
)
async def test_a_line_that_names_its_round_means_that_round(server, early, reset):
    post = await posted(server, "Ann\nDee", format="double")
    await organise(server, post, "Results", winners=f"Ann > Dee\nDee > Ann\n{reset}: Dee > Ann")
    assert "**Dee** is the champion" in post.text
    await organise(server, post, "Results", reopen=f"{early}: Ann v Dee")
    assert ready(post) == ["Match 1: #1 Ann v #2 Dee"]


async def test_renaming_a_member(server):
    ida = server.add_person("ida")
    post = await posted(server, f"<@{ida}>\nMax")
    assert "ida was renamed Ida Berg" in await organise(
        server, post, "Change", rename="ida > Ida Berg"
    )
    assert "of Ida Berg" in (await server.press(post, "My path", user=ida)).reply.text


async def test_a_stale_change_form_touches_nobody_else(server):
    post = await posted(server, "Ann\nAnna\nBo")
    opened = await server.press(post, "Change")
    await organise(server, post, "Change", withdraw="Ann", add="Cy")
    assert "Ann has been replaced" in (await server.submit(opened, withdraw="Ann")).reply.text


async def test_an_unknown_form_is_to_be_opened_again(server):
    post = await posted(server, "Ann\nAnna\nBo")
    opened = await server.press(post, "Change")
    opened.modal["components"][0]["component"]["custom_id"] = "unheard_of"
    reply = (await server.submit(opened, unheard_of="Ann", add="Cy")).reply
    assert "Press the button again" in reply.text and changes(post) == []


async def test_my_path_starts_with_what_matters_now(server):
    post = await posted(server, field(24))
    assert (await ask(server, post, "p9")).splitlines() == [
        "**Play now: match 2 against p24**",
        "**Possible opponents** of p9, among 24 players:",
        "Round 1: p24",
        "Round 2 (last 16): p8",
        "Round 3 (quarter-final): p1, p16, p17",
        "Round 4 (semi-final): p4, p5, p12, p13 and 2 more",
    ]
    assert (await ask(server, post, "p8")).startswith("**Waiting for p9 or p24**, to play match 10")
    korean = await ask(server, post, "p9", locale="ko") + await ask(
        server, post, "p9", "p2", locale="ko"
    )
    assert "1라운드(32강)" in korean and ";" not in korean
    post = await posted(server, field(17), pairing="adjacent")
    assert (await ask(server, post, "p17")).endswith("(final): p1, p2, p3, p4 and 12 more")


async def test_a_dropped_player_hears_of_the_sooner_meeting_first(server):
    post = await posted(server, field(4), format="double")
    await favourites_win(server, post)
    assert (await ask(server, post, "p4", "p2")).splitlines() == [
        "**Losers' round 2** at the earliest: p4 and p2 can meet there "
        "if p2 loses in winners' round 2.",
        "If both keep winning: the grand final.",
        "p4 first faces p3; then p1",
        "p2 first faces p1",
        "If the better seed always wins: they do not meet.",
    ]
    assert (
        await ask(server, post, "p3", "p4")
        == "**Losers' round 1** of 2: p3 and p4 meet in the losers' semi-final."
    )


async def test_a_lot_shows_only_the_seeds_that_it_kept(server):
    post = await posted(server, SIX, lot=1)
    assert post.text.startswith("**6 players**, drawn by lot ·") and "#" not in "".join(ready(post))
    assert "drawn by lot" in post.body["attachments"][0]["description"]
    assert "Di entered\n" in await organise(server, post, "Change", add="Di")
    post = await posted(server, SIX, lot=1, protect=3)
    assert post.text.startswith("**6 players**, drawn by lot ·")
    assert re.findall(r"#\d", "".join(ready(post))) == ["#3"]


async def test_a_copy_says_so_and_does_not_vouch_for_the_lot(server):
    saved = (await posted(server, SIX, shuffle=True)).files["draw.bracket"]
    copy = await posted(server, saved.decode().encode("utf-16"), filename="x.png", user=5)
    assert "A copy of a saved draw, posted by <@5>" in copy.text and "Organiser" not in copy.text
    assert "at random" not in copy.text and "have not checked" in copy.text
    assert not copy.pinged
    preview = (await server.ask_about("Draw a bracket", files={"a.png": b"", "saved": saved})).reply
    assert "A saved draw of 6 players" in preview.text


async def test_one_member_cannot_be_two_players(server):
    ida = server.add_person("ida")
    reply = (await server.ask("draw", players=f"<@{ida}> / Bo, <@{ida}> / Cy")).reply
    assert "“ida” is listed twice" in reply.text


def test_the_terminal_plays_a_third_place_match_and_corrects_it(terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_text(field(4))
    terminal("draw in --third-place --won p1 --won p2 --won p3 --won p2 --save out")
    assert json.loads(terminal("draw out --json")[1])["standings"] == [
        {"place": place, "number": number} for place, number in enumerate([2, 1, 3, 4], 1)
    ]
    assert json.loads(terminal("draw out --json --path p2")[1]) == {"rounds": []}
    output = terminal("draw out --reopen 2 --rename p2 Bo --rename p1 Al --undo")[1]
    assert "Reopened: p2 beat p3 (match 2)\nReopened: p3 beat p4 (match 3)\nReopened: p2" in output
    assert (
        "p2 was renamed Bo\n" in output
        and "Undone: p1 was renamed Al" in output
        and output.endswith("Ready to play\nMatch 2: #2 Bo v #3 p3\n")
    )
    terminal("draw in --won p1 --save one")
    assert "\n4. p4 (out)\n" in terminal("draw one")[1]
    output = terminal("draw in --withdraw p4 --add Bo")[1]
    assert "p4 withdrew\nBo replaced p4 as #4" in output
    assert terminal("draw out --third-place")[0] == 0
    terminal("draw in --save out")
    assert "carries on as it is" in terminal("draw out --third-place")[2]
