"""Faults between the bot and Discord, with the bot in this process and its waits skipped."""

import asyncio

import discord
import pytest
from aiohttp import web
from yarl import URL

from tests.standin.server import answer, until


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(min(seconds, 0.002)))


async def answers(standin, server=0):
    return "Round 3" in (await standin.ask("meet", server=server, n=8, a=4, b=7)).reply.text


def delays(problems):
    assert not any(record.exc_info or "\n" in record.getMessage() for record in problems())
    return [record.args[-1] for record in problems()]


@pytest.mark.parametrize("route", ["login", "application", "gateway_info", "gateway"])
@pytest.mark.parametrize("status", [503, 429])
async def test_a_failing_start_is_retried(standin, run_bot, problems, route, status):
    standin.faults[route] = [web.Response(status=status, text="<html>\nno\n") for _ in range(3)]
    async with run_bot():
        await standin.ready()
        assert await answers(standin)
    assert delays(problems) == [1, 2, 4]
    assert (len(standin.gateway.identifies), standin.requests["sync"]) == (1, 1)


@pytest.mark.parametrize("what", ["api", "gateway"])
async def test_an_unreachable_discord_is_retried_with_a_cap(
    run_bot, problems, monkeypatch, unused_tcp_port, what
):
    nowhere = f"http://127.0.0.1:{unused_tcp_port}"
    if what == "api":
        monkeypatch.setattr(discord.http.Route, "BASE", nowhere)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(nowhere))
    async with run_bot(shard_count=1):
        await until(lambda: len(problems()) >= 11)
    assert delays(problems)[:11] == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]


@pytest.mark.parametrize("fault", [("close_with", 4000), ("invalidate", True)])
async def test_a_gateway_that_keeps_no_session_costs_one_identify_a_try(
    standin, run_bot, problems, fault
):
    setattr(standin.gateway, *fault)
    async with run_bot():
        await until(lambda: len(problems()) >= 4)
    assert delays(problems)[:4] == [1, 2, 4, 8]
    assert len(standin.gateway.identifies) <= len(problems()) + 1


async def test_the_last_identifies_of_the_day_are_never_spent(standin, run_bot, problems):
    standin.identify_allowance = 100
    async with run_bot():
        await until(lambda: len(problems()) >= 2)
        assert standin.gateway.identifies == []
        assert "nearly used up" in problems()[0].getMessage()
        standin.identify_allowance = 1000
        await standin.ready()
        assert await answers(standin)


async def test_a_rejected_token_is_not_retried(standin, run_bot, problems):
    async with run_bot(token="client-secret") as bot:
        assert await bot == 78
    assert standin.requests["login"] == 1
    assert ["Reset Token" in record.getMessage() for record in problems()] == [True]


@pytest.mark.parametrize(
    ("close_code", "exit_code", "named"),
    [(4004, 78, "rejected the token"), *((code, 1, str(code)) for code in range(4010, 4015))],
)
async def test_fatal_close_codes(standin, run_bot, problems, close_code, exit_code, named):
    standin.gateway.close_with = close_code
    async with run_bot() as bot:
        assert await bot == exit_code
    assert len(standin.gateway.identifies) == 1
    assert [named in record.getMessage() for record in problems()] == [True]


async def test_a_failed_sync_is_logged_and_commands_are_served(standin, run_bot, problems):
    standin.faults["sync"] = [answer({"message": "Daily limit", "code": 30034}, 400)]
    async with run_bot():
        await until(problems)
        assert await answers(standin)
    assert ["sync failed" in record.getMessage() for record in problems()] == [True]


async def test_a_stalled_sync_holds_nothing_up(standin, run_bot):
    standin.faults["sync"] = [asyncio.Event()]
    async with run_bot():
        await standin.ready()
        assert await answers(standin)


@pytest.mark.parametrize("abrupt", [False, True])
async def test_a_dropped_connection_resumes(server, problems, abrupt):
    socket = server.gateway.sockets.pop(0)
    if abrupt:
        socket._req.transport.abort()
    else:
        await socket.close(code=4000)
    await server.ready()
    assert await answers(server)
    gateway = server.gateway
    assert (len(gateway.identifies), len(gateway.resumes), server.requests["sync"]) == (1, 1, 1)
    assert problems() == []


async def test_a_lost_session_starts_again_with_no_second_sync(server):
    assert await answers(server)
    server.gateway.sessions.clear()
    await server.gateway.sockets.pop(0).close(code=4000)
    await server.ready()
    assert await answers(server)
    assert (len(server.gateway.identifies), server.requests["sync"]) == (2, 1)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_interaction_that_is_gone_costs_one_line(server, problems, status, code):
    server.faults["respond"] = [answer({"message": "Gone", "code": code}, status)]
    await server.send("meet", n=8, a=4, b=7)
    await until(problems)
    assert await answers(server)
    assert [record.exc_info for record in problems()] == [None]
    assert server.requests["respond"] == 2


async def test_sharding_follows_discords_advice(standin, run_bot):
    standin.recommended_shards = 2
    async with run_bot():
        await standin.ready(shards=2)
        assert await answers(standin, server=0) and await answers(standin, server=1)
    assert [it["shard"] for it in standin.gateway.identifies] == [[0, 2], [1, 2]]
    assert standin.requests["sync"] == 1


async def test_shards_split_across_processes(standin, run_bot):
    async with run_bot(shard_count=2, shard_ids=(0,)), run_bot(shard_count=2, shard_ids=(1,)):
        await standin.ready(shards=2)
        assert await answers(standin, server=0) and await answers(standin, server=1)
    assert sorted(it["shard"] for it in standin.gateway.identifies) == [[0, 2], [1, 2]]
