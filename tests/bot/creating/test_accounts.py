"""From a sign-up form's usernames to members who are pinged and can report."""

import asyncio

import pytest

from tests.bot.journeys import fail_look_ups, links, names, posted, previewed, warnings
from tests.bot.samples import mentions
from tests.standin.server import until

FORM = "Name,What is your Discord username?\nIda Berg,@Ida_B\nMax Roth,max\nZed,zed.z\nUna,"


@pytest.fixture
def ids(standin):
    return {name: standin.add_person(name) for name in ("ida_b", "max", "maxine", "zed.z", "eli")}


def usernames(server, count, prefix="user"):
    people = [server.add_person(f"{prefix}{it}") for it in range(count)]
    rows = (f"Player {it},{prefix}{it}" for it in range(count))
    return people, "\n".join(["name,discord", *rows])


async def test_from_a_form_to_a_report(night, ids):
    server, night.ids = night.server, ids
    preview = await previewed(server, FORM)
    assert "press Go online" in preview.text and server.gateway.member_requests == []
    await server.press(preview, "Go online")
    assert "accounts: 3 of 4. **Links are public:**" in preview.text
    assert "no pings or reports:** Una.\n" in preview.text
    night.post, call = (await server.press(preview, "Post")).messages
    assert names(night.post) == ["Ida Berg", "Max Roth", "Zed", "Una"]
    assert night.as_shown(call)[1:] == [
        "Semi-final: Ida Berg (@ida_b) v Una",
        "Semi-final: Max Roth (@max) v Zed (@zed.z)",
    ]
    await night.report(call, "zed.z", "Zed")
    assert "Semi-final: Zed beat Max Roth (@max) · reported by Zed" in await night.lines()
    await night.organise(
        reopen=night.as_shown(call)[2], winners=call.text.splitlines()[1].replace(" v ", " > ")
    )
    assert (await night.lines())[-1] == "Semi-final: Max Roth (@max) v Zed (@zed.z)"


async def test_a_draw_that_is_not_online_stores_no_account(server, ids):
    preview = await previewed(server, FORM, online=True)
    await server.press(preview, "Go offline")
    await server.submit(await server.press(preview, "Edit"), players="Zed > @eli\n@max\nUna")
    assert "linked only if you press Go online" in preview.text
    post = (await server.press(preview, "Post")).reply
    assert (names(post), links(post)) == (["Zed", "@max", "Una"], [[], [], []])


@pytest.mark.parametrize(
    ("header", "is_guessed"),
    [
        *(
            (it, True)
            for it in ("Discord", "DISCORD ID", "디스코드", "3. 디스코드 아이디를 적어 주세요")
        ),
        *((it, False) for it in ("Discord nickname", "Have you joined our Discord?", "Account")),
    ],
)
async def test_the_column_is_guessed_from_its_header_or_chosen(server, ids, header, is_guessed):
    preview = await previewed(server, f"name,{header}\nIda,ida_b\nMax,max", online=True)
    assert ("2 of 2" in preview.text) == is_guessed
    if not is_guessed:
        await server.choose(preview, "Name: name", f"Discord account: {header}")
        assert "2 of 2" in preview.text
    assert "No account" not in preview.text
    await server.choose(preview, "Name: name")
    assert "no pings or reports:** Ida, Max." in preview.text


async def test_a_question_about_discord_with_the_same_answers_is_not_guessed(server):
    await previewed(server, "name,On Discord?\nA,yes\nB,yes\nC,yes", online=True)
    assert server.gateway.member_requests == []


@pytest.mark.parametrize(
    "sheet", ["Discord username\n@ida_b\nMAX", "username,discord\n@ida_b,ida_b\nMAX,max"]
)
async def test_the_accounts_may_be_the_names(server, ids, sheet):
    post = await posted(server, sheet, online=True)
    assert (names(post), links(post)) == (["@ida_b", "MAX"], [[ids["ida_b"]], [ids["max"]]])


async def test_only_an_exact_username_of_a_person_links_and_only_one_player(server, ids):
    server.add_person("someone", nickname="ida")
    server.add_person("helper", bot=True)
    cells = [
        "ida",
        "maxi",
        "ask Tom / eli",
        "helper",
        "4" * 18,
        "zed.z",
        f"<@{ids['zed.z']}>",
        ids["max"],
    ]
    rows = (f"P{number},{cell}" for number, cell in enumerate(cells))
    preview = await previewed(server, "\n".join(["name,discord", *rows]), online=True)
    assert warnings(preview) == [
        "P0: “ida” is no username, but ida (@someone) goes by that name.",
        "P1: no member of this server has the username “maxi”.",
        "P2: “ask Tom / eli” is not a username, an id or a mention.",
        "P3: “helper” is a bot.",
        f"P4: Discord has no user with the id “{'4' * 18}”.",
        "P5: “zed.z” is given for another player too.",
        f"P6: “<@{ids['zed.z']}>” is given for another player too.",
    ]
    assert links((await server.press(preview, "Post")).reply) == [[]] * 7 + [[ids["max"]]]


async def test_a_team_has_several_accounts_in_a_cell_or_in_its_rows(server, ids):
    five, pair = list(ids.values()), [server.add_person(it) for it in ("bo", "cy")]
    sheet = f'team name,captain,discord\nOwls,Ida,{mentions(five)}\nBats,Bo,"bo, @Cy"'
    assert links(await posted(server, sheet, online=True)) == [five, pair]
    preview = await previewed(
        server, "team,name,discord\nOwls,A,eli\nBats,B,bo\nBats,C,cy", online=True
    )
    await server.choose(preview, "Name: team", "Discord account: discord")
    assert links((await server.press(preview, "Post")).reply) == [[ids["eli"]], pair]


async def test_five_mentions_make_one_name_in_discord_but_not_in_the_terminal(server, ids, draw):
    sheet = f"name,team\n{mentions(ids.values(), ' / ')},Owls\nBo,Bats"
    assert names(await posted(server, sheet))[0] == "ida_b / max / maxine / zed.z / eli"
    assert "over 100 characters" in draw(sheet)[2]


async def test_edit_links_a_player_or_adds_a_member_and_keeps_the_rest(server, ids):
    preview = await previewed(server, FORM, online=True)
    lines = "Una > @maxine\nIda Berg > Ida B\n@Eli\n@nobody\nZed\nDi > @max"
    await server.submit(await server.press(preview, "Edit"), players=lines)
    assert r"no pings or reports:** \@nobody." in preview.text
    post = (await server.press(preview, "Post")).reply
    assert names(post) == ["Una", "Ida B", "eli", "@nobody", "Zed", "Di"]
    assert links(post) == [
        [ids["maxine"]],
        [ids["ida_b"]],
        [ids["eli"]],
        [],
        [ids["zed.z"]],
        [ids["max"]],
    ]


async def test_typed_usernames_are_members_and_the_rest_are_named_in_private(night, ids):
    asked = await night.server.ask("draw", players="@Eli / @max, @ida_b, Bo, @nobody", online=True)
    await night.news()
    post, call, note = asked.messages
    assert links(post) == [[ids["eli"], ids["max"]], [ids["ida_b"]], [], []]
    assert note.private and r"reports:** Bo, \@nobody." in note.text and "under Rename" in note.text
    assert call.pinged == {ids["eli"], ids["max"], ids["ida_b"]}


async def test_a_call_that_nobody_can_report_says_so_and_has_no_button(night):
    night.post = await posted(night.server, "Ida\nMax")
    note = (await night.organise("Change", other=["Go online"])).reply.text
    assert "no pings or reports:** Ida, Max." in note
    call = (await night.news())[-1]
    assert "Final: Ida v Max · an organiser enters the result\n-# The post" in call.text
    assert not call.buttons


async def test_a_long_list_shows_its_progress_and_holds_up_no_other_server(server, clock, ids):
    people, sheet = usernames(server, 256)
    sent = await server.send("draw", file=sheet.encode(), online=True)
    await asyncio.sleep(30)
    assert sent.reply.text.startswith("Looking up accounts: 70 of 256.")
    crowd = [server.add_person(f"other{it}", nickname=f"Nick {it}") for it in range(250)]
    for players in (mentions(crowd), "@eli, @max"):
        started = clock()
        post = (await server.ask("draw", players=players, server=1, user=5, online=True)).reply
        assert all(links(post)) and clock() - started < 3
    await until(lambda: sent.reply.buttons, 300, every=1)
    post = (await server.press(sent.reply, "Post")).reply
    assert links(post) == [[it] for it in people] and server.gateway.close_codes == []
    assert server.requests["search"] == 1  # Over 100 usernames start with "user1".


@pytest.mark.sweep
async def test_mentions_too_keep_to_the_gateways_limit(server, clock, ids):
    for _ in range(121):
        assert links((await server.ask("draw", players=f"<@{ids['eli']}>, Bo")).reply)[0]
    assert server.gateway.close_codes == []


async def test_a_failed_look_up_keeps_the_list_and_can_be_tried_again(server, clock):
    _, sheet = usernames(server, 30)
    fail_look_ups(server, 11)
    preview = await previewed(server, sheet, online=True)
    await until(lambda: preview.buttons, every=0.6)
    assert "about 30 of the accounts" in preview.text and "#30 Player 29" in preview.text
    for expected in ("about 1 of the accounts", "30 of 30"):
        await server.press(preview, "Try again")
        await until(lambda text=expected: text in preview.text, every=0.6)
    assert len(server.gateway.member_requests) == 30 and "Try again" not in preview.buttons


async def test_typed_players_are_given_back_if_the_look_up_fails(server, clock, ids):
    fail_look_ups(server, 1)
    asked = await server.ask("draw", players="@eli, @max", online=True)
    await asyncio.sleep(10)
    assert asked.reply.private and asked.reply.text.endswith(r"\@eli, \@max")


async def test_usernames_past_the_limit_or_outside_a_server_are_explained(server, ids):
    _, sheet = usernames(server, 257)
    assert "at most 256 usernames" in (await previewed(server, sheet, online=True)).text
    preview = await previewed(server, FORM, online=True, server=5)
    assert "only in a server that I have been added to" in preview.text
    assert server.gateway.member_requests == [] and "Try again" not in preview.buttons


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Alex > A\nAlex", ["A", "Alex"]),
        ("Alex\nAlex > B", ["Alex", "B"]),
        ("Alex > A\nAlex > B", ["A", "B"]),
    ],
)
async def test_namesakes_who_are_renamed_in_edit_keep_their_own_accounts(
    server, ids, lines, expected
):
    preview = await previewed(server, "name,discord\nAlex,max\nAlex,eli", online=True)
    await server.submit(await server.press(preview, "Edit"), players=lines)
    post = (await server.press(preview, "Post")).reply
    assert (names(post), links(post)) == (expected, [[ids["max"]], [ids["eli"]]])


async def test_a_mentioned_member_keeps_an_account_that_another_row_gives(server, ids):
    preview = await previewed(server, f"name,discord\n<@{ids['max']}>,max\nBo,max", online=True)
    assert warnings(preview) == ["Bo: “max” is given for another player too."]
