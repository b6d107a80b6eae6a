"""Draws of a server's own members, and answers that know who is asking."""

import asyncio

import pytest

from tests.bot.journeys import names, organise, pasted, posted, previewed, record
from tests.bot.samples import mentions
from tests.standin.gateway import REQUEST_MEMBERS
from tests.standin.server import answer, refusal, until

PLACES = {"server": {}, "thread": {"thread": True}, "dm": {"server": None}}
COMMAND = "Draw a bracket"


@pytest.fixture
def people(standin):
    return [
        standin.add_person("ida_b", "Ida Berg", nickname="Captain Ida"),
        standin.add_person("max_r", "Max Roth"),
        standin.add_person("zed"),
        standin.add_person("una_l", "Una", member=False),
    ]


async def by_option(standin, people, **where):
    return (await standin.ask("draw", players=mentions(people), **where)).reply


async def by_paste(standin, people, **where):
    return await pasted(standin, await standin.ask("draw", **where), mentions(people, "\n"))


async def by_file(standin, people, **where):
    return await posted(standin, "name\n" + mentions(people, "\n"), **where)


async def by_message(standin, people, **where):
    preview = (await standin.ask_about(COMMAND, f"In: {mentions(people)}, go!", **where)).reply
    return (await standin.press(preview, "Post", **where)).reply


async def by_reaction(standin, people, **where):
    standin.reactions = {("✅", False): people}
    preview = (await standin.ask_about(COMMAND, "React to join", **where)).reply
    await standin.press(preview, "Keep this order", **where)
    return (await standin.press(preview, "Post", **where)).reply


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("way_in", [by_option, by_paste, by_file, by_message, by_reaction])
async def test_from_sign_up_to_a_personal_answer(standin, run_bot, people, way_in, place):
    where, ida = PLACES[place], "Ida Berg" if place == "dm" else "Captain Ida"
    async with run_bot():
        await standin.ready()
        post = await way_in(standin, people, **where)
    assert names(post) == [ida, "Max Roth", "zed", "Una"]
    assert [it["members"] for it in record(post)["players"]] == [[str(it)] for it in people]
    assert post.text.count("<@") == 1 and not post.pinged

    async with run_bot():
        await standin.ready()
        path = (await standin.press(post, "My path", user=people[3], **where)).reply
        assert (
            path.private and f"of Una, among 4 players:\nRound 1 (semi-final): {ida}" in path.text
        )
        opened = await standin.press(post, "When do we meet?", user=people[3], **where)
        assert list(opened.fields) == ["rival"]
        assert (
            "Una and Max Roth meet in the final"
            in (await standin.submit(opened, "roth")).reply.text
        )


async def test_mentions_that_discord_resolved_cost_no_request(server):
    ids = [server.add_person(f"user{it}", nickname=f"Nick {it}") for it in range(23)]
    post = (await server.ask("draw", players=mentions(ids) + ", Bo,Cy", resolve=True)).reply
    assert names(post) == [f"Nick {it}" for it in range(23)] + ["Bo", "Cy"]
    assert len(server.gateway.member_requests) == server.requests["user"] == 0


async def test_namesakes_and_invisible_names_go_by_username(server):
    ids = [server.add_person(it, "Sam") for it in ("sam_a", "sam_b")]
    ids += [server.add_person("ghost", nickname="\u3164"), server.add_person("bo_b", "Bo")]
    ids += [server.add_person("cy"), server.add_person("helper", bot=True)]
    exchange = await server.ask("draw", players=mentions(ids) + ", bo, Cy")
    await until(lambda: exchange.messages[1:])
    post, note = exchange.messages
    assert names(post) == ["sam_a", "sam_b", "ghost", "bo_b", "@cy", "bo", "Cy"]
    assert "Left out of the players: “helper”." in note.text and note.private


async def test_both_partners_of_a_pair_are_known(server, people):
    post = await posted(server, f"name,partner\n<@{people[1]}>,<@!{people[2]}>\nBo,Cy")
    assert names(post) == ["Max Roth / zed", "Bo / Cy"]
    assert "of Max Roth / zed" in (await server.press(post, "My path", user=people[2])).reply.text


async def test_a_silent_gateway_falls_back_on_discord_names(server, people, clock):
    server.gateway.ignored_ops = [REQUEST_MEMBERS]
    started = clock()
    assert names(await by_option(server, people))[0] == "Ida Berg"
    assert clock() - started < 5


async def test_a_server_that_the_bot_is_not_in_gets_discord_names_without_asking(server, people):
    assert names(await by_option(server, people, server=5))[0] == "Ida Berg"
    assert server.gateway.member_requests == []


@pytest.mark.parametrize("way_in", [by_file, by_reaction])
async def test_200_members_all_get_their_nicknames(standin, run_bot, clock, way_in):
    ids = [standin.add_person(f"user{it}", nickname=f"Nick {it}") for it in range(200)]
    async with run_bot(shard_count=2):
        await standin.ready(shards=2)
        assert names(await way_in(standin, ids, server=1)) == [f"Nick {it}" for it in range(200)]
    assert (len(standin.gateway.member_requests), standin.requests["user"]) == (2, 0)
    assert standin.rate_limited == 0


async def test_a_huge_field_leaves_the_gateway_room_for_others(server, monkeypatch):
    monkeypatch.setattr("bot.posts.members.MAX_IDS", 100)
    ids = [server.add_person(f"user{it}", nickname=f"Nick {it}") for it in range(102)]
    assert names(await by_file(server, ids))[99:] == ["Nick 99", "user100", "user101"]


async def test_mentions_in_a_dm_keep_to_discords_limit(server, clock):
    ids = [server.add_person(f"user{it}") for it in range(100)]
    started = clock()
    for some in (ids[:8], ids[8:10], ids[10:30]):
        assert len(names(await by_option(server, some, server=None))) == len(some)
    assert clock() - started < 10
    assert names(await by_option(server, ids[30:32], server=None)) == ["user30", "user31"]
    assert clock() - started > 30
    assert "61 of the mentions" in (await by_option(server, ids[39:], server=None)).text
    assert (server.requests["user"], server.rate_limited) == (32, 0)
    assert len(names(await by_option(server, ids[40:], server=None))) == 60


async def test_a_global_rate_limit_is_lifted_even_if_its_wait_is_cut_short(
    server, people, clock, monkeypatch
):
    monkeypatch.setattr("bot.posts.members.USER_SECONDS", 2)
    server.faults["user"] = [answer({"retry_after": 4, "global": True}, 429, Via="1.1")]
    assert "in time" in (await by_option(server, people, server=None)).text
    assert len(names(await by_option(server, people, server=None))) == 4


async def test_a_forwarded_message_is_read(server, people):
    text = f"<@{people[0]}>\nFay\nBo"
    preview = (await server.ask_about(COMMAND, text, forwarded=True)).reply
    assert "\n#1 Captain Ida\n#2 Fay\n" in preview.text
    preview = (await server.ask_about(COMMAND, "", {"a.txt": b"Di\nEd"}, forwarded=True)).reply
    assert "\n#1 Di\n#2 Ed\n" in preview.text


async def test_failures_name_their_cure(server, people):
    async def refused(players):
        reply = (await server.ask("draw", players=players)).reply
        assert reply.private
        return reply.text

    assert "Ask people to react" in await refused("<@&55> Ida, Max")
    assert "Ask people to react" in await refused("@everyone")
    assert "no user with the id 404. Delete that mention" in await refused("<@404>, Ida")
    for twice in ("<@{0}> <@{0}>", "<@{0}> <@!{0}>"):
        assert "“Max Roth” is listed twice" in await refused(twice.format(people[1]))
    assert "no user with the id 9999" in await refused(f"<@{'9' * 20}>, Ida")
    assert server.gateway.resumes == []
    server.faults["user"] = [refusal(0, 503)]
    assert "Put the mentions in a message" in await refused(f"<@{people[3]}>, Ida")

    assert "Ask people to react to it" in (await server.ask_about(COMMAND)).reply.text
    server.reactions, server.faults["reactions"] = {("✅", False): people}, [refusal(50001, 403)]
    preview = (await server.ask_about(COMMAND)).reply
    assert "**Read Message History**" in preview.text
    await server.press(preview, "Try again")
    assert preview.text.startswith("**4 players.**")


async def test_pages_of_reactions_without_bots_and_by_lot(server, clock):
    ids = [server.add_person(f"user{it}") for it in range(230)]
    ours = server.add_person("helper", bot=True)
    server.reactions = {("✅", False): [*ids[:225], ours], ("✅", True): ids[220:]}
    preview = (await server.ask_about(COMMAND, "React\nto\njoin")).reply
    assert preview.private and preview.text.startswith("**230 players.**")
    await server.press(preview, "Make it double elimination")
    assert "Double elimination, drawn by lot when you post." in preview.text
    post = (await server.press(preview, "Post")).reply
    assert record(post)["format"] == "double" and record(post)["lot"]["random"]
    assert names(post) != [f"user{it}" for it in range(230)]
    assert sorted(names(post)) == sorted(f"user{it}" for it in range(230))
    assert len(server.gateway.member_requests) == 3  # once each, however often it is read


async def test_a_message_offers_all_that_it_has(server, people):
    server.reactions = {("✅", False): people[:3], ("❌", False): people[2:]}
    files = {"poster.png": b"\x89PNG", "teams.csv": b"name,partner,team\nBo,Cy,A\nDi,Ed,B"}
    preview = (await server.ask_about(COMMAND, f"<@{people[1]}>\nFay\n<@{people[2]}>", files)).reply
    assert "\n#1 Bo / Cy (A)\n" in preview.text
    await server.choose(preview, "Name: name")
    assert "\n#1 Bo (A)\n" in preview.text
    for source, expected in {
        "The people who reacted with ❌ (2)": "#1 zed\n#2 Una\nSingle elimination, drawn by lot",
        "The people mentioned (2)": "#1 Max Roth\n#2 zed\nSingle elimination, seeded",
        "The list in the message": "#1 Max Roth\n#2 Fay\n#3 zed\n",
    }.items():
        await server.choose(preview, source)
        assert expected in preview.text
    await server.press(preview, "Draw by lot")
    assert record((await server.press(preview, "Post")).reply)["lot"]


async def test_everybody_else_gets_the_form_with_a_matching_name_filled_in(server, people):
    post = await posted(server, "max roth\nIda\nUnai")
    opened = await server.press(post, "When do we meet?", user=people[1])
    assert [it.get("value") for it in opened.fields.values()] == ["max roth", None]
    assert "value" not in (await server.press(post, "My path", user=people[3])).fields["you"]


async def test_a_slow_record_falls_back_on_the_form(standin, run_bot, people, clock):
    async with run_bot():
        await standin.ready()
        post = await by_option(standin, people)
    async with run_bot():
        await standin.ready()
        standin.faults["download"] = [slow := asyncio.Event()]
        started = clock()
        opened = await standin.press(post, "My path", user=people[0])
        assert list(opened.fields) == ["you"] and clock() - started < 2
        slow.set()
        assert "of Captain Ida" in (await standin.submit(opened, "ida")).reply.text
        assert standin.requests["download"] == 1


async def test_a_late_member_is_known_by_their_id(server, people):
    post = await posted(server, "zed\nA\nB\nC\nD")
    reply = await organise(server, post, "Change", add=f"<@{people[2]}>", members=people[:1])
    assert "\\@zed entered as #6\nCaptain Ida entered as #7" in reply
    assert "of Captain Ida" in (await server.press(post, "My path", user=people[0])).reply.text
    assert "Captain Ida is already in" in await organise(server, post, "Change", members=people[:1])
    assert "1 to 100 characters" in await organise(server, post, "Change", add="x" * 101)
    reply = await organise(server, post, "Change", withdraw="A", add=mentions(people[1::2]))
    assert "Max Roth replaced A as #2\nUna entered as #8" in reply
    bot = server.add_person("helper", bot=True)
    assert "A bot cannot enter" in await organise(server, post, "Change", members=[bot])


async def test_one_human_and_a_bot_make_no_draw(server, people):
    bot = server.add_person("helper", bot=True)
    reply = await by_option(server, [people[0], bot])
    assert reply.private and "at least 2 players, not 1" in reply.text


async def test_a_draw_sheet_of_mentions_keeps_its_byes(server, people):
    post = await posted(server, f"<@{people[1]}>\nBYE\n<@{people[2]}>\nBo")
    assert names(post) == ["Max Roth", "BYE", "zed", "Bo"]


async def test_a_mention_is_spelled_out_in_a_team_and_cut_to_the_limit(server, people):
    long = server.add_person("long", nickname="n" * 32)
    cell = f"{'x' * 75} <@{long}>"
    post = await posted(server, f"name,team\n{cell},{cell}\nBo,<@{people[1]}>'s")
    players = [(it["name"], it["team"]) for it in record(post)["players"]]
    assert players == [(f"{'x' * 75} {'n' * 24}",) * 2, ("Bo", "Max Roth's")]


async def test_mentions_are_looked_up_once_however_often_a_sheet_is_read(server, people):
    rows = "\n".join(f"<@{id_}>,Owls" for id_ in people)
    preview = await previewed(server, f"name,team\n{rows}")
    await server.choose(preview, "Name: name")
    assert len(server.gateway.member_requests) == 1
