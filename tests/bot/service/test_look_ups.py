"""A shard's few member requests are shared, so that a short look-up never waits for long ones."""

import asyncio

import pytest

from bot.posts.naming import mentioned_in
from core import Refusal
from tests.bot.journeys import links, organise, posted
from tests.bot.samples import mentions
from tests.standin.server import until


async def crowd_the_gateway(server, users, count):
    for user in users:
        rows = (f"P{it},user{user}_{it}" for it in range(count))
        sheet = "\n".join(["name,discord", *rows]).encode()
        await server.send("draw", file=sheet, online=True, user=user)
        await asyncio.sleep(1)  # The last ones find the gateway full, and would take the kept room.
    await until(lambda: len(server.gateway.member_requests) >= 70, every=0.6)
    await asyncio.sleep(5)


def usernames(server, count):
    return [f"@eli{it}" for it in range(count) if server.add_person(f"eli{it}")]


@pytest.mark.parametrize(("count", "is_quick"), [(1, True), (3, True), (4, False)])
async def test_room_is_kept_for_a_look_up_of_three_requests(server, clock, count, is_quick):
    await crowd_the_gateway(server, users=range(10, 18), count=32)
    started, players = clock(), ", ".join([*usernames(server, count), "Bo"])
    asked = await server.ask("draw", players=players, online=True, server=1)
    assert links(asked.messages[0])[0] and (clock() - started < 5) == is_quick


async def test_one_users_short_look_ups_cannot_use_up_that_room(server, clock):
    await crowd_the_gateway(server, users=range(10, 18), count=32)
    *three, fourth = usernames(server, 4)
    await server.ask("draw", players=", ".join(three), online=True)
    started = clock()
    await server.ask("draw", players=f"{fourth}, Bo", online=True)
    assert clock() - started > 30


async def test_a_users_form_does_not_wait_behind_their_own_list(server, clock):
    post = await posted(server, "A\nB\nC\nD", online=True)
    await crowd_the_gateway(server, users=[2002], count=100)
    lines = (f"{name} > {it}" for name, it in zip("ABCD", usernames(server, 4), strict=True))
    started = clock()
    assert "D is now played by" in await organise(server, post, "Change", rename="\n".join(lines))
    assert clock() - started < 5


def test_a_list_may_mention_a_full_draw_and_a_bot():
    assert len(mentioned_in([mentions(range(10_001))])) == 10_001
    with pytest.raises(Refusal, match="too_many_ids"):
        mentioned_in([mentions(range(10_002))])
