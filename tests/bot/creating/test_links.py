"""The preview shows who holds each place, and an account is written in one way everywhere."""

import asyncio

import pytest

from tests.bot.journeys import (
    ask,
    edit_players,
    fail_look_ups,
    links,
    names,
    organise,
    posted,
    previewed,
    record,
    shown,
    warnings,
)
from tests.standin.server import until

TEAMS = 'Team,Discord usernames\nOwls,"ida_b, maxr, zed.z"\nFoxes,"unal, sub"'


@pytest.fixture
def ids(standin):
    return {it: standin.add_person(it) for it in ("ida_b", "maxr", "zed.z", "unal", "sub", "eli")}


def usernames(server, post):
    return [" ".join(server.people[it]["username"] for it in some) for some in links(post)]


async def test_post_on_the_old_buttons_waits_for_the_links(server, clock, ids):
    preview = await previewed(server, TEAMS)
    server.gateway.latency = 2
    await server.press(preview, "Go online", wait=False)
    post = (await server.press(preview, "Post")).messages[0]
    assert usernames(server, post) == ["ida_b maxr zed.z", "unal sub"]


async def test_post_shows_the_preview_instead_if_the_look_up_failed(server, clock, ids):
    preview = await previewed(server, TEAMS)
    fail_look_ups(server, 1)
    await server.press(preview, "Go online", wait=False)
    assert not (await server.press(preview, "Post")).messages
    assert "about 1 of the accounts" in preview.text
    anyway = preview.buttons["Post anyway"]
    await server.press(preview, "Try again", wait=False)
    assert usernames(server, (await server.press(preview, anyway)).messages[0])[0].count(" ") == 2


async def test_a_press_on_a_preview_that_has_changed_is_ignored_and_says_so(server, clock):
    preview = await previewed(server, "Name,Club\nIda,Owls\nMax,Bats\nZed,Owls\nUna,")
    server.latency = 0.3
    await server.press(preview, "Make it double elimination", wait=False)
    again = await server.press(preview, "Make it double elimination", wait=False)
    third = await server.press(preview, "Add a third-place match", wait=False)
    await server.press(preview, "First row is a player", wait=False)
    menu = await server.choose(preview, "Name: Club")
    assert all("ignored it" in it.reply.text for it in (third, menu)) and not again.messages


async def test_edit_is_not_opened_on_a_list_that_is_about_to_change(server, clock, ids):
    preview = await previewed(server, TEAMS)
    server.gateway.latency = 2.5
    await server.press(preview, "Go online", wait=False)
    assert "still working" in (await server.press(preview, "Edit")).reply.text


async def test_each_member_is_shown_beside_their_player_and_later_in_my_path(server, ids):
    server.nicknames[ids["ida_b"]] = "Comet"
    preview = await previewed(server, TEAMS, online=True)
    assert shown(preview)[1:3] == [
        "#1 Owls · Comet (@ida_b), @maxr, @zed.z",
        "#2 Foxes · @unal, @sub",
    ]
    post = (await server.press(preview, "Post")).messages[0]
    whose = f"-# Foxes is played by <@{ids['unal']}> / <@{ids['sub']}>."
    assert (await ask(server, post, "Foxes")).endswith(whose)
    copy = (await server.ask("draw", file=post.files["draw.bracket"], online=True)).reply
    assert "#2 Foxes · @unal, @sub" in shown(copy)


async def test_a_list_too_long_to_show_has_every_link_in_a_file(server, clock):
    rows = [f"Player {it},user{it}" for it in range(100, 200)]
    for it in range(100, 190):
        server.add_person(f"user{it}")
    preview = await previewed(server, "\n".join(["name,discord", *rows]), online=True)
    listed = preview.files["links.txt"].decode("utf-8-sig").splitlines()
    assert "is in the file" in preview.text and len(warnings(preview)) == 4
    assert listed[:90] == [f"#{it - 99} Player {it} · @user{it}" for it in range(100, 190)]
    assert listed[-1] == "⚠ Player 199: no member of this server has the username “user199”."
    await server.press(preview, "Go offline")
    assert not preview.files


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "Team name,Player 1,Player 1 Discord,Player 2,Player 2 Discord\n"
            "Owls,Ida,ida_b,Max,maxr\nFoxes,Zed,zed.z,Una,unal",
            ["ida_b maxr", "zed.z unal"],
        ),
        ("Name,Discord ID,Discord username\nIda,4.12346E+17,ida_b\nMax,,maxr", ["ida_b", "maxr"]),
        ("team,captain\nOwls,<@{ida_b}>\nFoxes,<@{eli}>", ["ida_b", "eli"]),
        ("name,discord,your coach's discord\nA,eli,sub\nB,maxr,unal", ["eli", "maxr"]),
        ("name,on discord?,discord\nA,yes,eli\nB,no,maxr", ["eli", "maxr"]),
        ("name,discord\nA,ida_b#0000\nB,maxr#4821\nC,eli / sub", ["ida_b", "", "eli sub"]),
        ("name,discord\nA,discord.gg/eli\nB,x.com/@sub\nC,@maxr/@unal", ["", "", "maxr unal"]),
        ("name,discord\nA,{eli}00\nB,{sub}", ["", "sub"]),
    ],
    ids=lambda value: ascii(value)[:40],
)
async def test_which_cells_link(server, ids, sheet, expected):
    assert usernames(server, await posted(server, sheet.format_map(ids), online=True)) == expected


async def test_an_id_with_a_digit_too_many_stops_no_other_look_up(server):
    outsider = server.add_person("far", member=False)
    preview = await previewed(server, f"name,discord\nA,{'9' * 19}\nB,{outsider}", online=True)
    assert "#2 B · @far" in shown(preview) and "has no user" in warnings(preview)[0]


async def test_a_shown_name_that_is_another_members_username_links_neither(server, ids):
    ida, other = server.add_person("comet_77", nickname="Comet"), server.add_person("comet")
    preview = await previewed(server, "Name,Discord name\nIda,Comet\nMax,maxr", online=True)
    assert warnings(preview) == [
        "Ida: “Comet” could be @comet, or Comet (@comet_77), who goes by that name."
    ]
    await edit_players(server, preview, "Ida > @comet_77\nMax\nCo > @comet")
    assert links((await server.press(preview, "Post")).reply) == [[ida], [ids["maxr"]], [other]]


async def test_a_bot_takes_no_link_from_a_person_of_its_username(server):
    server.add_person("ida", bot=True)
    ida, max_ = server.add_person("ida"), server.add_person("max")
    server.add_person("max", bot=True)
    assert links(await posted(server, "name,discord\nA,ida\nB,max", online=True)) == [[ida], [max_]]


async def test_a_typed_link_settles_an_account_that_two_rows_give(server, ids):
    preview = await previewed(server, "name,discord\nA,eli\nB,eli", online=True)
    await edit_players(server, preview, "A > @eli\nB > @eli")
    assert "Another player has that account too" in preview.text
    await edit_players(server, preview, "A\nB > @eli")
    assert usernames(server, (await server.press(preview, "Post")).reply) == ["", "eli"]


async def test_an_eleventh_account_is_named(server):
    team = [f"u{it}x" for it in range(11)]
    for username in team:
        server.add_person(username)
    preview = await previewed(server, f"team\tdiscord\nA\t{', '.join(team)}\nB\t", online=True)
    assert warnings(preview) == ["A: “u10x” is past the 10 accounts that a player may have."]


async def test_going_online_is_advised_only_where_it_would_link(server, ids):
    assert "To ping" not in (await previewed(server, "name,On Discord?\nA,yes\nB,Yes")).text
    preview = await previewed(server, "name,discord\nA,eli\nB,sub", online=True)
    await server.choose(preview, "Name: name")
    await server.press(preview, "Go offline")
    assert "To ping" not in preview.text


async def test_too_many_ids_of_non_members_are_named_and_need_not_be_tried_again(
    server, clock, ids
):
    rows = [f"P{it},{server.add_person(f'u{it}', member=False)}" for it in range(61)]
    preview = await previewed(server, "\n".join(["name,discord", *rows]), online=True)
    assert "is not in this server" in warnings(preview)[0]
    assert "Please try again" not in preview.text and {"Try again", "Post"} <= {*preview.buttons}


async def test_ids_have_a_limit_of_their_own(server, ids):
    rows = [f"P{it},{10**17 + it}" for it in range(3001)]
    preview = await previewed(server, "\n".join(["name,discord", *rows, "Z,eli"]), online=True)
    assert "at most 3,000 ids" in preview.text and server.gateway.member_requests == []
    await server.choose(preview, "Name: name")
    assert preview.text.startswith("**3002 players.**") and "Press Edit" not in preview.text


@pytest.mark.parametrize("cells", [["eli", "sub"], range(10**17, 10**17 + 61)])
async def test_an_app_whose_bot_is_no_member_says_so(server, clock, ids, cells):
    server.gateway.is_member = False
    sheet = "\n".join(["name,discord", *(f"P{it},{it}" for it in cells)])
    preview = await previewed(server, sheet, online=True)
    assert "I am not a member of it" in preview.text and "try again" not in preview.text
    server.gateway.is_member = True
    await server.press(preview, "Try again")
    assert "not a member of it" not in preview.text and "Post" in preview.buttons


async def test_one_users_lists_leave_the_gateway_to_others(server, clock, ids):
    for start in range(0, 4 * 3000, 3000):
        rows = (f"P{it},{2 * 10**17 + start + it}" for it in range(0, 3000, 10))
        teams = (row + "".join(f";{int(row[-18:]) + it}" for it in range(1, 10)) for row in rows)
        sheet = "\n".join(["name,discord", *teams]).replace(",", "\t")
        await previewed(server, sheet, online=True)
    started = clock()
    assert links((await server.ask("draw", players="@eli, Bo", online=True, user=5)).messages[0])[0]
    assert clock() - started < 3 and len(server.gateway.member_requests) == 71


async def test_presses_during_a_look_up_hold_no_place_for_a_large_file(server, clock, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.draft.LARGE_LIST_BYTES", 1)
    rows = (f"P{it},user{it}" for it in range(200))
    preview = await previewed(server, "\n".join(["name,discord", *rows]))
    for label in ("Go online", "Draw by lot", "Make it double elimination"):
        await server.press(preview, label, wait=False)
    await until(lambda: "Looking up" in preview.text, every=0.6)
    started = clock()
    await asyncio.gather(*(previewed(server, "Ida\nMax", user=it) for it in (5, 6)))
    assert clock() - started < 3


@pytest.mark.parametrize("sign", [" > ", ">", " → ", " -> ", "=", " => "])
async def test_a_link_is_written_alike_in_every_place(server, ids, sign):
    line, expected = f"Ida{sign}@ida_b", {"name": "Ida", "team": None, "linked": True}
    expected["members"] = [str(ids["ida_b"])]
    typed = (await server.ask("draw", players=f"{line}, Bo, Cy", online=True)).messages[0]
    preview = await previewed(server, "name,team\nIda,\nBo,Owls", online=True)
    await edit_players(server, preview, f"{line}\nBo{sign}Bo Berg")
    edited = (await server.press(preview, "Post")).reply
    pasted = await posted(server, f"1. {line}\n2. Bo", online=True)
    assert [record(it)["players"][0] for it in (typed, edited, pasted)] == [expected] * 3
    assert record(edited)["players"][1] == {"name": "Bo Berg", "team": "Owls", "members": []}
    late = await posted(server, "Bo\nCy\nDi", online=True)
    await organise(server, late, "Change", add=line)
    assert record(late)["log"][0][2] == ["added", 4, expected]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann > @ann#1234", "is not an account"),
        ("Ann > @nobody", "No member of this server"),
        ("@eli > @sub", "starts with the player's name"),
    ],
)
async def test_a_typed_link_that_links_nobody_is_refused_until_it_is_mended(
    server, ids, line, cause
):
    assert cause in (await server.ask("draw", players=f"{line}, Bo", online=True)).reply.text
    preview = await previewed(server, f"{line}\nBo", online=True)
    assert cause in preview.text and preview.components[preview.buttons["Post"]]["disabled"]
    assert line in (await server.press(preview, "Edit")).fields["players"]["value"]
    await edit_players(server, preview, "Ann\nBo")
    await edit_players(server, preview, f"Bo\n{line}")
    assert cause in preview.text
    await edit_players(server, preview, "Ann\nBo")
    assert names((await server.press(preview, "Post")).reply) == ["Ann", "Bo"]


async def test_a_typed_link_is_never_made_or_dropped_unseen_offline(server, players, ids):
    assert "Add `online: True`" in (await server.ask("draw", players="A > @eli, B")).reply.text
    assert "only if you press Go online" in (await previewed(server, "A > @eli\nB")).text
    assert players("A > @eli\nB") == [("A", None), ("B", None)]


async def test_a_player_listed_by_username_keeps_it_under_a_new_name(server, ids):
    preview = await previewed(server, f"@eli\nOwls > <@{ids['sub']}> <@{ids['unal']}>", online=True)
    lines = (await server.press(preview, "Edit")).fields["players"]["value"]
    await edit_players(server, preview, lines.replace("@eli", "@eli > Eli Ek"))
    post = (await server.press(preview, "Post")).reply
    assert (names(post), usernames(server, post)) == (["Eli Ek", "Owls"], ["eli", "sub unal"])


async def test_one_account_of_a_team_is_replaced_and_the_reply_says_whose(server, ids):
    post = await posted(server, TEAMS, online=True)
    ida, max_, zed, eli = (f"<@{ids[it]}>" for it in ("ida_b", "maxr", "zed.z", "eli"))
    reply = await organise(server, post, "Change", rename="@maxr > @eli")
    assert f"Owls is now played by {ida} / {eli} / {zed}, and no longer by {max_}\n" in reply
    reply = await organise(server, post, "Change", rename="Owls > @maxr")
    assert f"by {max_}, and no longer by {ida} / {eli} / {zed}\n" in reply


async def test_a_username_finds_a_linked_player_in_every_box(server, clock, ids):
    sheet = "name,discord\nEliza,ida_b\nTom,eli\nSubaru,maxr\nUna,sub"
    post = await posted(server, sheet, online=True)
    assert "Tom and Una meet" in await ask(server, post, "@eli", "@Sub")
    assert "of Tom" in await ask(server, post, "@eli")
    assert "Tom beat Subaru" in await organise(server, post, "Results", winners="@eli 2-0 @maxr")
    await organise(server, post, "Change", other=["Go offline"])
    assert "Reopened: Tom" in await organise(server, post, "Results", reopen="@maxr v @eli")
    fail_look_ups(server, 1)
    assert "did not answer" in await organise(server, post, "Change", withdraw="@eli")


async def test_a_copied_mention_that_is_another_players_username_is_asked_about(server, ids):
    server.nicknames[ids["maxr"]] = "Eli"
    post = (await server.ask("draw", players="@maxr, Tom > @eli, Bo", online=True)).messages[0]
    assert "matches 2 players" in await ask(server, post, "@Eli")
    assert "of Tom" in await ask(server, post, "@eli")


async def test_a_new_draw_names_who_left_and_gives_members_their_own_places_back(server, ids, draw):
    spare = [server.add_person(f"spare{it}") for it in range(3)]
    players = "@ida_b, @maxr, @zed.z, Owls > @unal, Bo, Cy, Di"
    post = (await server.ask("draw", players=players, online=True)).messages[0]
    await organise(server, post, "Change", withdraw="Bo\nCy", add="Ed")
    lines = "ida_b > @sub\nmaxr > Max > @spare0\nzed.z > @spare1\nOwls > @spare2\nDi > @zed.z"
    await organise(server, post, "Change", rename=lines)
    preview = (await server.ask("draw", file=post.files["draw.bracket"], online=True)).reply
    await server.press(preview, "New draw, same players")
    kept = zip(("Max", "zed.z", "Owls"), spare, ("maxr", "zed.z", "unal"), strict=True)
    places = ", ".join(f"{name} (<@{new}>, in place of <@{ids[old]}>)" for name, new, old in kept)
    assert shown(preview)[8:11] == [
        "Left out, as they withdrew: Bo, Cy.",
        "These had a substitute, and get their own accounts back: ida_b.",
        f"**These places changed hands, and keep their new accounts:** {places}.",
    ]
    await edit_players(server, preview, "ida_b\nMax > @maxr\nzed.z\nOwls > @unal\nBo\nDi")
    assert "withdrew: Cy." in preview.text and "Owls (<@" not in preview.text
    new = (await server.press(preview, "Post")).messages[0]
    assert usernames(server, new) == ["ida_b", "maxr", "spare1", "unal", "", "zed.z"]
    assert "linked" not in record(new)["players"][0]
    assert "new accounts: Max, zed.z, Owls.\n" in draw(post.files["draw.bracket"], "--redraw")[1]


async def test_a_column_of_accounts_is_not_said_to_give_names_unless_it_does(server, ids):
    preview = await previewed(server, "Name,Discord username\nA,eli\nB,sub", online=True)
    assert "used: Name as name, Discord username as Discord account." in preview.text


async def test_mentions_beside_a_column_of_accounts_link_nobody(server):
    ida, max_ = map(server.add_person, ("ida_b", "maxr"))
    sheet = f"Name,Discord,Referred by\nIda,ida_b,<@{max_}>\nMax,maxr,"
    post = await posted(server, sheet, online=True)
    assert [it["members"] for it in record(post)["players"]] == [[str(ida)], [str(max_)]]


async def test_a_quick_post_still_says_which_cells_link_nobody(server):
    preview = await previewed(server, "Name,Discord\nIda,nobody_1\nMax,nobody_2")
    post_id = preview.buttons["Post"]
    await server.press(preview, "Go online", wait=False)
    await server.press(preview, post_id)
    assert preview.text.startswith("Posted.") and "nobody\\_2" in preview.text


@pytest.mark.parametrize(
    ("name", "account", "is_found"),
    [("Elias", "e_k", False), ("Eli", "e_k", True), ("Elias", "", True)],
)
async def test_a_member_who_does_not_play_is_not_a_linked_player_with_a_like_name(
    server, name, account, is_found
):
    for username in ("eli", "e_k", "maxr"):
        server.add_person(username)
    post = await posted(server, f"Name,Discord\n{name},{account}\nMax,maxr\nZed,", online=True)
    reply = await organise(server, post, "Change", withdraw="@eli")
    assert name in reply and reply.startswith("**Saved.**") == is_found


async def test_a_column_of_mentions_that_has_another_role_links_nobody(server):
    ida, max_ = map(server.add_person, ("ida_b", "maxr"))
    post = await posted(server, f"Name,Team\nAnn,<@{ida}>\nBo,<@{max_}>", online=True)
    assert [it["members"] for it in record(post)["players"]] == [[], []]


async def test_links_are_called_public_only_if_they_give_a_name_away(server, ids):
    named = await previewed(server, "Ida > @ida_b\nMax", online=True)
    mentioned = await previewed(server, f"<@{ids['ida_b']}>\nMax", online=True)
    assert "public" in named.text and "public" not in mentioned.text
