"""Faults between the bot and Discord, with the bot in this process and a clock that leaps."""

import asyncio
from itertools import pairwise

import aiohappyeyeballs
import discord
import pytest
from aiohttp import web
from yarl import URL

from tests.standin.gateway import IDENTIFY, RESUME, zstd
from tests.standin.server import answer, rate_limit, refusal, until

HOUR = 3600
pytestmark = pytest.mark.usefixtures("clock")


async def answers(standin, server=0):
    return "Round 3" in (await standin.ask("meet", server=server, n=8, a=4, b=7)).reply.text


async def seconds_until_connected(standin, clock, shards=1):
    started = clock()
    await until(lambda: len(standin.gateway.sockets) == shards, 2 * HOUR, every=0.5)
    return clock() - started


def pauses(times):
    return [round(later - earlier) for earlier, later in pairwise(times)]


@pytest.mark.parametrize(
    ("route", "expected"),
    [("login", [1, 2, 4]), ("application", [1, 2, 4]), ("gateway", [0, 1, 2])],
)
@pytest.mark.parametrize("status", [503, 429])
async def test_a_failing_start_is_retried(standin, run_bot, problems, route, expected, status):
    standin.faults[route] = [web.Response(status=status, text="<html>\nno\n") for _ in range(3)]
    async with run_bot():
        await standin.ready()
        assert await answers(standin)
    assert pauses(standin.times[route]) == expected
    assert [record.exc_info or "\n" in record.getMessage() for record in problems()] == [False] * 3
    assert (len(standin.gateway.identifies), standin.requests["sync"]) == (1, 1)
    assert standin.requests["gateway_info"] == 1


@pytest.mark.parametrize("what", ["api", "gateway"])
async def test_an_unreachable_discord_is_retried_with_a_cap(
    run_bot, clock, monkeypatch, unused_tcp_port, what
):
    tries, connect = [], aiohappyeyeballs.start_connection

    async def watched(addr_infos, **options):
        if addr_infos[0][-1][1] == unused_tcp_port:
            tries.append(clock())
        return await connect(addr_infos, **options)

    monkeypatch.setattr(aiohappyeyeballs, "start_connection", watched)
    nowhere = f"http://127.0.0.1:{unused_tcp_port}"
    if what == "api":
        monkeypatch.setattr(discord.http.Route, "BASE", nowhere)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(nowhere))
    async with run_bot():
        await asyncio.sleep(60)
    assert [seconds for seconds in pauses(tries) if seconds][:6] == [1, 2, 4, 8, 10, 10]


@pytest.mark.parametrize(("seconds", "status"), [(70, 502), (270, 503), (900, 503)])
async def test_back_soon_after_an_outage(standin, run_bot, clock, seconds, status):
    async with run_bot():
        standin.outage = status
        await asyncio.sleep(min(seconds, 270))  # one at start
        standin.outage = None
        assert await seconds_until_connected(standin, clock) < 30

        await asyncio.sleep(61)
        standin.outage = status
        await standin.gateway.drop()
        await asyncio.sleep(seconds)  # and one while serving
        standin.outage = None
        assert await seconds_until_connected(standin, clock) < 30
        assert await answers(standin)
    assert len(standin.gateway.identifies) == (2 if seconds > 600 else 1)


@pytest.mark.parametrize("session_lost", [False, True])
async def test_after_a_healthy_minute_a_blip_costs_seconds(standin, run_bot, clock, session_lost):
    standin.gateway.invalid_shards = [0]
    async with run_bot():
        await asyncio.sleep(1000)
        standin.gateway.invalid_shards = []
        await seconds_until_connected(standin, clock)
        await asyncio.sleep(61)
        if session_lost:
            standin.gateway.sessions.clear()
        standin.outage = 503
        await standin.gateway.drop()
        await asyncio.sleep(0.9)
        standin.outage = None
        assert await seconds_until_connected(standin, clock) < 5
        standin.gateway.sessions.clear()  # a second loss straight away: the pause starts small
        await standin.gateway.drop()
        assert await seconds_until_connected(standin, clock) < 20


@pytest.mark.parametrize("failures", [1, 20])
async def test_a_failing_resume_host_does_not_cost_the_session(server, problems, clock, failures):
    server.faults["resume"] = [web.Response(status=520) for _ in range(failures)]
    await server.gateway.drop()
    assert await seconds_until_connected(server, clock) < 30
    assert (len(server.gateway.identifies), len(server.gateway.resumes)) == (1, 1)
    assert "520" in problems()[0].getMessage()


async def test_a_session_is_resumed_however_often_it_has_been_before(server):
    for _ in range(70):
        await asyncio.sleep(61)
        await server.gateway.drop()
    await server.ready()
    assert len(server.gateway.identifies) == 1


async def test_shards_fail_and_recover_alone(standin, run_bot, clock):
    standin.recommended_shards, standin.gateway.invalid_shards = 4, [1]
    async with run_bot():
        await standin.ready(shards=3)
        healthy = dict(standin.gateway.sockets)
        for _ in range(10):
            await asyncio.sleep(30)
            assert await answers(standin, server=0) and await answers(standin, server=3)
        standin.gateway.invalid_shards = []
        await seconds_until_connected(standin, clock, shards=4)
        assert await answers(standin, server=1)
        assert healthy.items() <= standin.gateway.sockets.items()


@pytest.mark.parametrize("route", ["login", "gateway"])
async def test_the_bot_waits_as_cloudflare_tells_it(standin, run_bot, problems, clock, route):
    standin.faults[route] = [web.Response(status=429, text="1015", headers={"Retry-After": "3600"})]
    async with run_bot():
        await asyncio.sleep(HOUR - 1)
        assert standin.requests[route] == 1
        assert await seconds_until_connected(standin, clock) < 5
    assert problems()[0].getMessage().endswith("Told to wait, so trying again in 3600 s.")


async def test_the_bot_waits_as_discord_tells_it(standin, run_bot, clock):
    standin.faults["login"] = [rate_limit(25)]
    async with run_bot():
        assert 25 <= await seconds_until_connected(standin, clock) < 30


@pytest.mark.parametrize(
    "fault", [lambda: rate_limit(23 * HOUR), lambda: web.Response(status=429), asyncio.Event]
)
async def test_no_answer_from_gateway_bot_keeps_nothing_offline(standin, run_bot, clock, fault):
    standin.faults["gateway_info"] = [fault()]
    async with run_bot():
        assert await seconds_until_connected(standin, clock) < 10
        assert await answers(standin)
    assert standin.requests["gateway_info"] == 1


async def test_a_guessed_shard_count_is_not_fatal(standin, run_bot, clock):
    standin.faults["gateway_info"] = [web.Response(status=503)]
    standin.recommended_shards, standin.gateway.close_with = 2, 4011
    async with run_bot():
        await asyncio.sleep(10)
        standin.gateway.close_with = None
        await seconds_until_connected(standin, clock, shards=2)
    assert [it["shard"] for it in standin.gateway.identifies] == [[0, 1], [0, 2], [1, 2]]


@pytest.mark.parametrize("route", ["login", "application", "gateway"])
async def test_a_stall_is_given_up_on(standin, run_bot, problems, clock, route):
    standin.faults[route] = [asyncio.Event()]
    async with run_bot():
        assert await seconds_until_connected(standin, clock) < 30
    assert "no answer in time" in problems()[0].getMessage()


@pytest.mark.parametrize("shards", [1, 4])
@pytest.mark.parametrize("fault", [("close_with", 4000), ("invalid_shards", range(4))])
@pytest.mark.sweep
async def test_a_lasting_fault_stays_far_from_1000_identifies(standin, run_bot, shards, fault):
    setattr(standin.gateway, *fault)
    async with run_bot(shard_count=shards):
        await asyncio.sleep(HOUR)
        first_hour = len(standin.gateway.identifies)
        await asyncio.sleep(2 * HOUR)
    hourly = (len(standin.gateway.identifies) - first_hour) / 2
    assert hourly > 0 and first_hour + 23 * hourly < 400


@pytest.mark.sweep
async def test_sessions_that_only_just_look_healthy_keep_within_the_days_identifies(server, clock):
    times = []
    while len(times) < 170:
        await until(lambda: server.gateway.sockets, HOUR, every=20)
        times.append(clock())
        await asyncio.sleep(61)
        await server.gateway.drop(code=4009)
    steady_daily = 10 / (times[-1] - times[-11]) * 24 * HOUR
    assert len(times) + steady_daily < 600


async def test_the_last_identifies_of_the_day_are_never_spent(standin, run_bot, problems, clock):
    standin.identify_allowance = 102
    standin.gateway.invalid_shards = [0]
    async with run_bot():
        await asyncio.sleep(HOUR)
        assert len(standin.gateway.identifies) == 2
        assert "nearly used up" in problems()[-1].getMessage()
        standin.identify_allowance, standin.gateway.invalid_shards = 1000, []
        await seconds_until_connected(standin, clock)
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
    standin.faults["sync"] = [refusal(30034)]
    async with run_bot():
        await until(problems)
        assert await answers(standin)
    assert ["sync failed" in record.getMessage() for record in problems()] == [True]


async def test_a_stalled_sync_holds_nothing_up(standin, run_bot, problems):
    standin.faults["sync"] = [asyncio.Event()]
    async with run_bot():
        await standin.ready()
        assert await answers(standin)
        await asyncio.sleep(61)
    assert "sync failed (no answer in time)" in problems()[0].getMessage()


@pytest.mark.parametrize("abrupt", [False, True])
async def test_a_dropped_connection_resumes(server, problems, abrupt):
    if abrupt:
        server.gateway.sockets.pop(0)._req.transport.abort()
    else:
        await server.gateway.drop()
    await server.ready()
    assert await answers(server)
    gateway = server.gateway
    assert (len(gateway.identifies), len(gateway.resumes), server.requests["sync"]) == (1, 1, 1)
    assert gateway.resumes[0]["seq"] == 1 and server.requests["resume"] == 1
    assert problems() == []


async def test_a_lost_session_starts_again_with_no_second_sync(server):
    assert await answers(server)
    server.gateway.sessions.clear()
    await server.gateway.drop()
    await server.ready()
    assert await answers(server)
    assert (len(server.gateway.identifies), server.requests["sync"]) == (2, 1)
    assert server.requests["gateway_info"] == 1


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_interaction_that_is_gone_costs_one_line(server, problems, status, code):
    server.faults["respond"] = [answer({"message": "Gone", "code": code}, status)]
    await server.send("meet", n=8, a=4, b=7)
    await until(problems)
    assert await answers(server)
    assert [record.exc_info for record in problems()] == [None]
    assert server.requests["respond"] == 2


async def test_sharding_follows_discords_advice_with_identifies_5_s_apart(standin, run_bot, clock):
    standin.recommended_shards = 2
    async with run_bot():
        assert await seconds_until_connected(standin, clock, shards=2) >= 5
        assert await answers(standin, server=0) and await answers(standin, server=1)
    assert [it["shard"] for it in standin.gateway.identifies] == [[0, 2], [1, 2]]
    assert standin.requests["sync"] == standin.requests["gateway_info"] == 1


async def test_shards_split_across_processes(standin, run_bot):
    async with run_bot(shard_count=2, shard_ids=(0,)), run_bot(shard_count=2, shard_ids=(1,)):
        await standin.ready(shards=2)
        assert await answers(standin, server=0) and await answers(standin, server=1)
    assert sorted(it["shard"] for it in standin.gateway.identifies) == [[0, 2], [1, 2]]


async def test_a_reconnect_that_discord_asks_for_keeps_the_session(server, clock):
    await server.gateway.ask_to_reconnect()
    await seconds_until_connected(server, clock)
    assert await answers(server)
    assert (len(server.gateway.identifies), len(server.gateway.resumes)) == (1, 1)


async def test_a_resume_that_is_never_greeted_leads_to_a_new_session(server, clock):
    server.faults["resume"] = [asyncio.Event()]
    await server.gateway.drop()
    await seconds_until_connected(server, clock)
    assert len(server.gateway.identifies) == 1


async def test_an_event_that_cannot_be_parsed_is_logged_and_skipped(server, problems):
    await server.gateway.dispatch(server.gateway.sockets[0], "ENTITLEMENT_CREATE", {"id": "1"})
    assert await answers(server)
    assert ["Skipped an event" in record.getMessage() for record in problems()] == [True]
    assert server.gateway.close_codes == []


@pytest.mark.parametrize("frame", [b"not zlib\x00\x00\xff\xff", "{not json", "[]"])
async def test_a_broken_stream_reconnects_that_shard_alone(standin, run_bot, clock, frame):
    async with run_bot(shard_count=2):
        await standin.ready(shards=2)
        broken = standin.gateway.sockets.pop(1)
        await (broken.send_bytes if isinstance(frame, bytes) else broken.send_str)(frame)
        await seconds_until_connected(standin, clock, shards=2)
        assert await answers(standin, server=1) and await answers(standin, server=0)
        assert len(standin.gateway.close_codes) == len(standin.gateway.resumes) == 1


@pytest.mark.parametrize("channel", [{"id": "4", "type": 11}, {"id": "4", "type": 0}, {"id": "4"}])
async def test_an_interaction_with_a_partial_channel_is_answered(server, channel):
    post = (await server.ask("draw", players="Ida, Max", channel=channel)).reply
    opened = await server.press(post, "Results", channel=channel)
    assert "Saved" in (await server.submit(opened, tapped=["Ida"])).reply.text


@pytest.mark.parametrize("op", [IDENTIFY, RESUME])
async def test_a_greeting_that_never_comes_is_given_up_on(server, clock, op):
    server.gateway.ignored_ops = [op]
    await asyncio.sleep(61)
    await server.gateway.drop(code=4009 if op == IDENTIFY else 4000)
    assert await seconds_until_connected(server, clock) < 30
    assert await answers(server) and len(server.gateway.identifies) == 2


async def test_after_three_failures_every_other_resume_goes_to_the_main_gateway(server, clock):
    server.outage = 503
    server.times.clear()
    await server.gateway.drop()
    await asyncio.sleep(40)
    tries = sorted((time, route) for route, times in server.times.items() for time in times)
    assert "".join(route[0] for _, route in tries[:7]) == "rrrgrgr"


@pytest.mark.parametrize("code", [4003, 4007, 4009])
async def test_a_session_that_discord_ended_is_not_resumed(server, clock, code):
    await server.gateway.drop(code=code)
    await seconds_until_connected(server, clock)
    assert (len(server.gateway.identifies), server.gateway.resumes) == (2, [])


async def test_a_fatal_code_is_fatal_with_a_guessed_shard_count_too(standin, run_bot):
    standin.faults["gateway_info"], standin.gateway.close_with = [web.Response(status=503)], 4014
    async with run_bot() as bot:
        assert await asyncio.wait_for(bot, 60) == 1


async def test_troubles_that_pass_are_still_logged(standin, run_bot, problems, clock):
    standin.faults["gateway_info"], standin.gateway.close_with = [web.Response(status=503)], 4011
    async with run_bot():
        await asyncio.sleep(10)
        standin.gateway.close_with = 4000
        await asyncio.sleep(310)
    logged = " ".join(record.getMessage() for record in problems())
    assert all(it in logged for it in ("/gateway/bot (503", "too few", "closed with 4000"))


class ZstdReader:
    """This does what discord.py's own reader does on Python 3.14."""

    COMPRESSION_TYPE = "zstd-stream"

    def __init__(self):
        self.stream = zstd.ZstdDecompressor()

    def decompress(self, data):
        return self.stream.decompress(data).decode()


async def test_a_gateway_compressed_with_zstd_answers_and_resumes(
    standin, run_bot, clock, monkeypatch
):
    monkeypatch.setattr(discord.utils, "_ActiveDecompressionContext", ZstdReader)
    async with run_bot():
        await standin.ready()
        await standin.gateway.drop()
        await seconds_until_connected(standin, clock)
        assert standin.gateway.sockets[0].stream_kind == "zstd-stream" and await answers(standin)
    assert (len(standin.gateway.identifies), len(standin.gateway.resumes)) == (1, 1)
