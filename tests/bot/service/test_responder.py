"""Deferring, deadlines and stops: every interaction gets its answer."""

import asyncio
import json

import pytest
from aiohttp import ClientOSError, ClientResponse, web

from bot.interactions.sending import in_one_line
from tests.bot.journeys import ask, changes, posted, previewed, record
from tests.bot.samples import SIX
from tests.standin.exchange import Message
from tests.standin.server import Applied, Delayed, refusal, until


@pytest.mark.parametrize(("command", "options"), [("meet", {"n": 2, "a": 1, "b": 2}), ("draw", {})])
async def test_a_first_answer_has_a_deadline(server, clock, problems, command, options):
    server.faults["respond"] = [asyncio.Event()]
    await server.send(command, **options)
    await until(problems, 30, every=0.6)
    assert problems()[0].getMessage().endswith("no answer in time")


async def test_a_download_has_a_deadline(server, clock):
    server.faults["download"], started = [asyncio.Event()], clock()
    assert "could not download" in (await server.ask("draw", file=b"Ida\nMax")).reply.text
    assert clock() - started < 30


@pytest.mark.parametrize("fault", [lambda: web.Response(status=502), asyncio.Event])
async def test_a_defer_that_was_applied_but_not_confirmed_is_finished(server, clock, fault):
    server.faults["respond"] = [Applied(fault()), refusal(40060)]
    assert (await server.ask("bracket", n=4)).reply.files


@pytest.mark.parametrize(("code", "status"), [(40060, 400), (10062, 404)])
async def test_a_form_whose_defer_landed_under_a_502_is_saved(server, clock, code, status):
    post = await posted(server, "Ida\nMax")
    form = await server.press(post, "Results")
    server.faults["respond"] = [Applied(web.Response(status=502)), refusal(code, status)]
    assert (await server.submit(form, winners="Ida beat Max")).reply.text.startswith("**Saved.**")
    assert "**Ida** is the champion" in post.text


@pytest.mark.parametrize(("code", "status"), [(40060, 400), (10062, 404)])
async def test_a_command_that_another_instance_answered_is_left_to_it(
    server, problems, code, status
):
    server.faults["respond"] = [refusal(code, status)]
    await server.send("bracket", n=4)
    await until(problems)
    assert "Too late" in problems()[0].getMessage() and server.requests["edit"] == 0


@pytest.mark.parametrize("private", [False, True])
async def test_a_bug_after_the_defer_leaves_only_a_private_apology(server, monkeypatch, private):
    monkeypatch.setattr("bot.interactions.attachments.picture", lambda *_: 1 / 0)
    reply = (await server.ask("bracket", n=4, private=private)).reply
    assert reply.private and reply.text.startswith("Sorry")


async def test_work_cut_short_by_a_stop_is_apologised_for(standin, run_bot, held, monkeypatch):
    monkeypatch.setattr("bot.interactions.in_flight.FINISH_SECONDS", 0.05)
    async with run_bot():
        await standin.ready()
        command = await standin.send("bracket", n=4)
        form = await standin.submit(await standin.ask("draw"), "Ida\nMax", wait=False)
        await until(lambda: command.deferred and form.deferred)
        await asyncio.sleep(0.02)
    assert all(it.reply.private and "restarting" in it.reply.text for it in (command, form))


async def test_a_stop_lets_a_forms_answer_finish(standin, run_bot):
    async with run_bot():
        await standin.ready()
        post = await posted(standin, "Ida\nMax")
        standin.latency = 0.05
        asking = asyncio.create_task(ask(standin, post, "Ida"))
        await until(lambda: standin.requests["respond"] == 4)
    assert (await asking).endswith("Max")


@pytest.mark.parametrize("status", [500, 503])
async def test_a_defer_that_only_ever_fails_is_carried_on_from(server, clock, status):
    server.faults["respond"] = [Applied(web.Response(status=status))]
    server.faults["respond"] += [web.Response(status=status) for _ in range(4)]
    assert (await server.ask("bracket", n=4)).reply.files


def requests_so_far(server):
    return [server.requests[route] for route in ("respond", "fetch", "edit", "follow_up")]


@pytest.mark.parametrize("fails_first", [False, True])
async def test_an_expired_command_is_dropped_with_one_line_and_no_token_in_the_log(
    server, clock, problems, caplog, fails_first
):
    caplog.set_level("DEBUG", "bot")
    server.faults["respond"] = [web.Response(status=502)] * fails_first + [Delayed(4)]
    sent = await server.send("bracket", n=4)
    await asyncio.sleep(60)
    (line,) = problems()
    assert line.getMessage().startswith("Too late for interaction")
    assert sent.interaction["token"] not in caplog.text
    assert requests_so_far(server) == [1 + fails_first, 1, 0, 0]


async def test_an_expired_press_does_not_change_what_post_posts(server, clock):
    preview = await previewed(server, SIX)
    server.faults["respond"] = [Delayed(4)]
    await server.press(preview, "Make it double elimination", wait=False)
    await asyncio.sleep(20)
    post = (await server.press(preview, "Post")).messages[0]
    assert record(post)["format"] == "single"


async def test_an_expired_report_is_not_saved(night):
    (call,) = await night.open(2)
    form = await night.press(call, "p1")
    night.server.faults["respond"] = [Delayed(4)]
    await night.server.submit(form, winner="p1", wait=False)
    assert await night.lines(200) == [] and changes(night.post) == []


@pytest.mark.parametrize(("seconds", "code"), [(2.5, 10062), (2.5, 40060), (5, 40060)])
async def test_a_slow_refusal_of_the_first_defer_leaves_it_to_the_other_instance(
    server, clock, seconds, code
):
    server.faults["respond"] = [Applied(Delayed(seconds, refusal(code)))]
    await server.send("bracket", n=4)
    await asyncio.sleep(60)
    assert requests_so_far(server) == [1, 0, 0, 0]


async def test_a_defer_that_worked_under_a_slow_10062_is_carried_on_from(server, clock):
    server.faults["respond"] = [Applied(Delayed(5, refusal(10062, 404)))]
    assert (await server.ask("bracket", n=4)).reply.files


async def test_a_second_defer_that_works_needs_no_proof(server, clock):
    server.faults["respond"] = [web.Response(status=502)]
    assert (await server.ask("bracket", n=4)).reply.files
    assert requests_so_far(server) == [2, 0, 1, 0]


@pytest.mark.parametrize(("code", "status"), [(10015, 404), (10008, 404), (0, 403)])
async def test_a_defer_with_no_verdict_and_no_proof_does_nothing(
    server, clock, problems, code, status
):
    server.faults["respond"] = [web.Response(status=502), web.Response(status=502)]
    server.faults["fetch"] = [refusal(code, status)]
    await server.send("bracket", n=4)
    await asyncio.sleep(60)
    assert requests_so_far(server) == [2, 1, 0, 0]
    assert [it.getMessage()[:8] for it in problems()] == ["Too late"]


@pytest.mark.parametrize("errno", [54, 10054, 104])  # of macOS, Windows and Linux
async def test_a_defer_whose_connection_is_reset_after_it_landed_is_finished(
    server, clock, monkeypatch, errno
):
    start = ClientResponse.start

    async def reset(*args):
        await start(*args)
        monkeypatch.setattr(ClientResponse, "start", start)
        raise ClientOSError(errno, "Connection reset by peer")

    server.faults["respond"] = [None, refusal(40060)]
    monkeypatch.setattr(ClientResponse, "start", reset)
    assert (await server.ask("bracket", n=4)).reply.files


@pytest.mark.parametrize("route", ["fetch", "edit", "follow_up"])
async def test_nothing_more_is_sent_with_a_token_that_is_unknown(night, problems, route):
    await night.open(3)
    server, form = night.server, await night.server.press(night.post, "Results")
    server.faults[route] = [refusal(10015, 404)]
    server.times.clear()
    await server.submit(form, winners="p2 beat p3", wait=False)
    await asyncio.sleep(900)
    assert max(server.times, key=lambda it: server.times[it][-1]) == route
    assert len(server.times[route]) == 1
    assert sum("Too late for interaction" in it.getMessage() for it in problems()) == 1


async def test_two_instances_that_both_act_on_a_command_draw_the_same_lot(
    standin, run_bot, clock, monkeypatch
):
    posts, write = [], Message.write
    monkeypatch.setattr(Message, "write", lambda *args: posts.append(args[2]) or write(*args))
    async with run_bot():
        await standin.ready()
        async with run_bot():
            await until(lambda: standin.gateway.overlapping, 30, every=0.6)
            for _ in range(2):
                standin.faults["respond"] = [None, web.Response(status=502), refusal(40060)]
                await standin.ask("draw", players="Ida, Max, Bo, Cy", shuffle=True)
                await asyncio.sleep(10)
    lots = [json.loads(files["draw.bracket"])["lot"] for files in posts]
    assert lots[0] == lots[1] != lots[2] == lots[3]


async def test_a_defer_that_is_refused_when_retried_is_not_carried_on_from(server, clock):
    server.faults["respond"] = [web.Response(status=502), refusal(50035)]
    assert "did not take my reply" in (await server.ask("bracket", n=4)).reply.text


async def test_a_private_refusal_takes_one_edit(server):
    reply = (await server.ask_about("Draw a bracket", "Ida")).reply
    assert "at least 2 players" in reply.text and server.requests["follow_up"] == 0


def test_an_error_with_no_words_goes_by_its_type():
    assert in_one_line(ConnectionResetError()) == "ConnectionResetError"


@pytest.mark.parametrize("path", ["interactions/1/secret/callback", "webhooks/1/secret"])
def test_an_errors_address_loses_its_token(path):
    line = in_one_line(OSError(f"502, url='http://127.0.0.1/api/{path}'"))
    assert line.startswith("502") and "secret" not in line
