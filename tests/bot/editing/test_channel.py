"""The channel hears every change to an online draw, and nothing in it is left untrue."""

import pytest
from aiohttp import web

from bot.text.wording import LANGUAGES
from tests.bot.editing.nights import link
from tests.bot.journeys import CALL_AGAIN, UNDO, posted, previewed
from tests.bot.samples import SHEET
from tests.standin.server import Applied, refusal

PLAY = "**Play now**"
CORRECTED = "**Corrected standings.** These replace the ones that I posted earlier."
NOT_OVER = "**The event is not over after all.** The standings above no longer hold."


async def test_saved_says_what_is_now_ready_and_a_second_ending_corrects_the_first(night):
    post = night.post = await posted(night.server, "Ida\nMax\nZed", title="Cup")
    await night.news()
    assert (await night.organise(tapped=["Max"])).reply.text.splitlines()[1:] == [
        "Max beat Zed (match 1)",
        *("**Now ready**", "Match 2: #1 Ida v #2 Max"),
        f"-# The post: {link(post)}",
    ]
    await night.organise(tapped=["Max"])
    (final,) = await night.news()
    assert not final.pinged and final.text.splitlines() == [
        *("**Cup**", "🏆 **Max** is the champion.", "**2nd** Ida", "**3rd** Zed"),
        f"-# The post: {link(post)}",
    ]
    await night.organise("Change", rename="Zed > Zeb")
    await night.organise(reopen="2", winners="Max beat Ida")
    assert await night.lines(200) == []
    await night.organise(reopen="2", winners="Ida beat Max")
    assert (await night.lines())[:3] == [CORRECTED, "**Cup**", "🏆 **Ida** is the champion."]
    await night.organise(reopen="2")
    assert await night.lines() == ["**Cup**", NOT_OVER]


async def test_a_call_names_the_round_and_each_player_once(night):
    (call,) = await night.open(3, ", @everyone_")
    assert "-# Online:" in night.post.text and not night.post.pinged
    assert night.as_shown(call) == [
        PLAY,
        r"Semi-final: @p1 v \@everyone\_",
        "Semi-final: @p2 v @p3",
    ]
    assert call.pinged == set(night.ids.values())


async def test_both_partners_are_pinged_and_a_guest_is_still_named(night):
    night.ids = {name: night.server.add_person(name) for name in "abc"}
    await night.server.ask(
        "draw", online=True, players="<@{a}> / <@{b}>, <@{c}> / Di".format(**night.ids)
    )
    assert (await night.lines())[-1] == "Final: @a / @b v c / Di (@c)"


async def test_a_correction_calls_off_what_followed_and_pings_for_each_new_pairing(night):
    await night.open(3)
    await night.organise(tapped=["p2"])
    assert await night.lines() == ["Semi-final: p2 beat p3 · by Org", PLAY, "Final: @p1 v @p2"]
    await night.organise(reopen="p2 v p3", winners="p3 beat p2")
    assert await night.lines() == [
        *("Reopened: Semi-final: p2 beat p3 · by Org", "Semi-final: p3 beat p2 · by Org"),
        *("**Called off:** Final: p1 v @p2", PLAY, "Final: @p1 v @p3"),
    ]
    await night.organise("Change", other=UNDO)
    assert await night.lines() == [
        "Undone: Semi-final: p3 beat p2 · by Org",
        "Counts again: Semi-final: p2 beat p3 · by Org",
        *("**Called off:** Final: p1 v @p3", PLAY, "Final: @p1 v @p2"),
    ]


async def test_a_pairing_that_is_ready_again_pings_again(night):
    await night.open(3)
    heard = []
    for fields in [{"tapped": ["p2"]}, {"reopen": "1"}] * 2:
        await night.organise(**fields)
        heard.append((await night.lines())[-1])
    assert heard == ["Final: @p1 v @p2", "Semi-final: @p2 v @p3"] * 2


async def test_a_loser_is_pinged_by_their_opponents_claim_and_again_when_it_is_put_right(night):
    (call,) = await night.open(4)
    await night.report(call, "p4", "p4")
    await night.report(call, "p3", "p2")
    assert await night.lines() == [
        "Semi-final: p4 beat @p1 · reported by p4",
        *("Semi-final: p2 beat p3 · reported by p3", PLAY, "Final: @p4 v @p2"),
    ]
    await night.organise(reopen="1, 2", winners="p1 beat p4")
    assert (await night.lines())[2:4] == [
        "Semi-final: @p1 beat p4 · by Org",
        "**Called off:** Final: p2 v @p4",
    ]


async def test_the_ready_matches_are_called_again_on_request(night):
    (call,) = await night.open(4)
    await night.report(call, "p1", "p1")
    await night.news()
    opened = await night.server.press(night.post, "Change")
    assert "called again" in (await night.server.submit(opened, other=CALL_AGAIN)).reply.text
    (again,) = await night.news(200)
    assert night.as_shown(again) == [PLAY, "Semi-final: @p2 v @p3"]
    assert (await night.press(again, "p2")).modal and (await night.press(call, "p3")).modal
    assert "Undone: p1 beat p4" in (await night.organise("Change", other=UNDO)).reply.text
    await night.organise("Change", other=["Go offline"])
    assert "nothing to call" in (await night.server.submit(opened, other=CALL_AGAIN)).reply.text


async def test_what_happened_offline_is_put_right_on_going_online(night):
    (call,) = await night.open(4)
    await night.report(call, "p4", "p4")
    await night.news()
    await night.organise("Change", other=["Go offline"])
    await night.organise(reopen="1", winners="p1 beat p4\np2 beat p3")
    assert await night.lines() == ["The draw went offline · by Org"]
    await night.organise("Change", other=["Go online"])
    assert (await night.lines())[1:] == [
        *("Reopened: Semi-final: p4 beat p1 · by Org", "Semi-final: p1 beat @p4 · by Org"),
        *("Semi-final: p2 beat p3 · by Org", PLAY, "Final: @p1 v @p2"),
    ]


async def test_a_word_that_discord_blocks_silences_nothing(night):
    await night.open(3, ", Ida")
    night.server.blocked_word = "Rude"
    await night.organise("Change", rename="p2 > Rude")
    (notice,) = await night.news()
    assert notice.text.startswith("-# Discord blocked a word")
    await night.organise(tapped=["p1"])
    assert await night.lines() == ["Semi-final: p1 beat Ida · by Org"]
    await night.organise(tapped=["Rude"])
    (call,) = await night.news()
    assert night.as_shown(call) == ["Semi-final: @p2 beat p3", PLAY, "Final: @p1 v @p2"]
    await night.report(call, "p1", "p1")
    assert (await night.lines())[1].startswith("**The event is over.** Discord blocked")


async def test_a_copy_asks_for_the_old_post_to_be_deleted_and_repeats_no_result(night):
    await night.open(4)
    await night.organise(tapped=["p1"])
    await night.news()
    preview = await previewed(night.server, night.post.files["draw.bracket"].decode(), online=True)
    await night.server.press(preview, "Carry on")
    assert "delete the old post" in preview.text
    assert night.as_shown((await night.news())[-1]) == [PLAY, "Semi-final: @p2 v @p3"]


async def test_a_reopened_final_takes_the_champion_back(night):
    (call,) = await night.open(2)
    await night.report(call, "p2", "p2")
    assert (await night.lines())[:2] == [
        "Final: p2 beat @p1 · reported by p2",
        "🏆 **p2** is the champion.",
    ]
    await night.organise(reopen="1")
    assert await night.lines() == [
        "Reopened: Final: p2 beat p1 · by Org",
        NOT_OVER,
        *(PLAY, "Final: @p1 v @p2"),
    ]
    await night.organise(tapped=["p2"])
    assert (await night.lines())[1:3] == [CORRECTED, "🏆 **p2** is the champion."]


async def test_withdrawals_late_entries_and_new_names(night):
    await night.open(2, ", Max")
    await night.organise("Change", rename="Max > Mo")
    assert await night.lines() == ["Max was renamed Mo · by Org"]
    await night.organise("Change", withdraw="Mo", add="Zed")
    assert await night.lines() == [
        *("Mo withdrew · by Org", "Zed replaced Mo · by Org"),
        *("**Called off:** Semi-final: p2 v Mo", PLAY, "Semi-final: @p2 v Zed"),
    ]
    night.ids["late"] = night.server.add_person("late")
    await night.organise("Change", members=[night.ids["late"]])
    assert await night.lines() == ["late entered · by Org", PLAY, "Semi-final: @p1 v @late"]
    await night.organise("Change", other=UNDO, rename="Zed > Zeb", withdraw="p2")
    assert (await night.lines())[3:5] == [
        "**Called off:** Semi-final: @p2 v Zeb",
        "**Called off:** p1 v @late",
    ]


async def test_the_ways_to_go_online(night):
    server, ida = night.server, night.server.add_person("ida")
    night.post = (await server.ask("draw", players=f"<@{ida}>, Max, Zed")).reply
    await night.organise(tapped=["Max"])
    assert await night.news() == [night.post]
    await night.organise("Change", other=["Go online"])
    assert await night.lines() == [
        *("The draw went online · by Org", "Semi-final: Max beat Zed · by Org"),
        *(PLAY, f"Final: <@{ida}> v Max"),
    ]

    saved = night.post.files["draw.bracket"]
    assert "This one will call nobody" in (await previewed(server, saved.decode())).text
    assert "Online" not in (await posted(server, saved.decode())).text
    await posted(server, saved.decode(), online=True)
    assert (await night.news())[-1].pinged == {ida}
    await night.organise("Change", other=UNDO)
    assert "Online" not in night.post.text

    preview = await previewed(server, SHEET)
    await server.press(preview, "Go online")
    assert "Online: players with an account" in preview.text and "Go offline" in preview.buttons
    await server.press(preview, "Post")
    assert PLAY in await night.lines()


async def test_a_copy_of_a_finished_draw_does_not_announce_its_ending_again(night):
    night.post = await posted(night.server, "Ida\nMax")
    await night.organise(tapped=["Ida"])
    night.post = await posted(night.server, night.post.files["draw.bracket"].decode())
    await night.news()
    await night.organise("Change", rename="Max > Mo")
    assert await night.lines() == []


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_128_members_with_long_names_are_all_pinged(night, locale):
    calls = await night.open(128, name="{:032}", locale=locale)
    assert sorted(it for call in calls for it in call.pinged) == sorted(night.ids.values())
    assert all(link(night.post) in call.text and call.buttons for call in calls)


async def test_calls_that_do_not_fit_come_with_the_next_message(night):
    first = await night.open(300, pairing="adjacent")
    left_out = 150 - sum(len(call.pinged) for call in first) // 2
    assert len(first) == 4 and f"… and {left_out} more, which come" in first[-1].text
    assert await night.news(200) == []
    await night.organise(winners="p1 beat p2")
    calls = [*first, *await night.news()]
    assert sorted(it for call in calls for it in call.pinged) == sorted(night.ids.values())


async def test_calling_again_starts_with_those_who_have_waited_longest(night):
    pinged = [{it for call in await night.open(300, pairing="adjacent") for it in call.pinged}]
    for _ in range(2):
        await night.organise("Change", other=CALL_AGAIN)
        pinged.append({it for call in await night.news() for it in call.pinged})
    assert pinged[0] | pinged[1] == pinged[1] | pinged[2] == set(night.ids.values()) != pinged[1]


async def test_a_flood_of_results_leaves_room_for_the_calls(night):
    night.post = await posted(
        night.server, "\n".join(f"{it:020}" for it in range(128)), online=True, pairing="adjacent"
    )
    await night.news()
    await night.organise(winners="\n".join(f"#{it} > #{it + 1}" for it in range(1, 128, 2)))
    lines = await night.lines()
    told = sum(" beat " in line for line in lines)
    assert told > 30 and lines[told] == f"… and {64 - told} more"
    assert sum(" v " in line for line in lines) == 32


async def test_a_call_that_meets_a_5xx_is_repeated_and_then_owned_up_to(night):
    night.server.faults["follow_up"] = [Applied(web.Response(status=502)) for _ in range(3)]
    assert len(await night.open(4)) == 3 and CALL_AGAIN[0] in night.opening.messages[4].text
    await night.organise(tapped=["p1"])
    assert await night.lines() == ["Semi-final: p1 beat p4 · by Org"]


@pytest.mark.parametrize("through_a_preview", [False, True])
async def test_a_first_call_that_was_refused_comes_with_the_next_message(night, through_a_preview):
    server = night.server
    if through_a_preview:
        preview = await previewed(server, f"{SHEET}\nUna,,,", online=True)
        server.faults["follow_up"] = [None, refusal(50013, 403)]
        night.post = (await server.press(preview, "Post")).messages[0]
    else:
        server.faults["follow_up"] = [refusal(50013, 403)]
        night.post = (await server.ask("draw", players="Ida, Max, Zed, Una", online=True)).messages[
            0
        ]
    assert await night.news() == [night.post]
    await night.organise(tapped=["Ida"])
    assert (await night.lines())[1:] == [
        PLAY,
        "Semi-final: Max v Zed · an organiser enters the result",
    ]


async def test_a_call_that_discord_forces_private_is_said_to_be_and_does_not_count(night):
    await night.open(5)
    forced = await night.organise(tapped=["p4"], forced_private=True)
    assert await night.news(200) == [] and len(forced.messages) == 3
    assert "nobody else saw it or was pinged" in forced.messages[2].text
    await night.organise(tapped=["p2"])
    lines = await night.lines()
    assert (lines[0], lines[-1]) == ("Quarter-final: p4 beat p5 · by Org", "Semi-final: @p1 v @p4")


async def test_somebody_who_comes_back_is_called_again(night):
    await night.open(3)
    await night.organise(tapped=["p2"])
    await night.organise("Change", withdraw="p2")
    await night.news()
    await night.organise("Change", add="p2")
    lines = await night.lines()
    assert (lines[0], lines[-1]) == ("p2 came back · by Org", "Final: @p1 v @p2")


async def test_a_night_leaves_no_name_member_or_token_in_the_log(night, caplog):
    caplog.set_level("DEBUG", "bot")
    night.server.faults["follow_up"] = [web.Response(status=502) for _ in range(2)]
    night.server.faults["follow_up"].append(Applied(web.Response(status=502)))
    (call,) = await night.open(2, name="Secret{}")
    await night.report(call, "Secret1", "Secret2")
    await night.organise(winners="Secret9 beat Secret1")
    logged = "".join(it.getMessage() for it in caplog.records if it.name.startswith("bot."))
    assert "Could not announce" in logged and "refused" in logged
    assert not any(it in logged for it in ("Secret", "interaction-", str(night.ids["Secret1"])))


async def test_no_call_follows_a_post_that_discord_made_private(night):
    preview = await previewed(night.server, SHEET, online=True)
    pressed = await night.server.press(preview, "Post", forced_private=True)
    await night.news()
    assert [it.text for it in pressed.messages if PLAY in it.text] == []


async def test_a_call_that_discord_refuses_is_logged_with_its_cause(night, caplog):
    await night.open(3)
    night.server.faults["follow_up"] = [None, refusal(50013, 403)]  # "Saved" goes out first.
    await night.organise(tapped=["p2"])
    await night.news()
    assert "Could not announce in the channel: 403 Forbidden (error code: 50013)" in caplog.text


async def test_a_line_that_pings_is_not_among_those_that_are_only_counted(night):
    guests = [f"{'g' * 36}{it:03}" for it in range(63)]  # p1 awaits one of the last two.
    await night.open(2, extra="".join(f", {it}" for it in guests))
    night.ids["sub"] = night.server.add_person("sub")
    await night.organise("Change", withdraw="\n".join(guests[:-2]), rename="p1 > @sub")
    lines = await night.lines()
    assert any(line.startswith("… and") for line in lines)
    assert any(line.startswith("p1 is now played by @sub") for line in lines)
