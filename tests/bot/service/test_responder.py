"""Deferring, deadlines and stops: every interaction gets its answer."""

import asyncio

import pytest
from aiohttp import web

from bot.interactions.sending import in_one_line
from tests.bot.journeys import ask, posted
from tests.standin.server import Applied, refusal, until


@pytest.mark.parametrize(
    ("route", "command", "options", "text"),
    [
        ("respond", "meet", {"n": 2, "a": 1, "b": 2}, "did not take my reply"),
        ("respond", "draw", {}, "did not take my reply"),
        ("download", "draw", {"file": b"Ida\nMax"}, "could not download"),
    ],
)
async def test_every_wait_has_a_deadline(server, clock, route, command, options, text):
    server.faults[route] = [asyncio.Event()]
    started = clock()
    assert text in (await server.ask(command, **options)).reply.text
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


async def test_a_command_that_expired_while_its_defer_was_retried_is_dropped(
    server, clock, problems
):
    server.faults["respond"] = [web.Response(status=502), refusal(10062, 404)]
    server.faults["edit"] = [refusal(10015, 404)]  # Only this tells that it had expired.
    await server.send("bracket", n=4)
    await until(problems, every=0.5)
    assert "Too late" in problems()[0].getMessage() and server.requests["edit"] == 1


async def test_a_defer_that_is_refused_when_retried_is_not_carried_on_from(server, clock):
    server.faults["respond"] = [web.Response(status=502), refusal(50035)]
    assert "did not take my reply" in (await server.ask("bracket", n=4)).reply.text


async def test_a_private_refusal_takes_one_edit(server):
    reply = (await server.ask_about("Draw a bracket", "Ida")).reply
    assert "at least 2 players" in reply.text and server.requests["follow_up"] == 0


def test_an_error_with_no_words_goes_by_its_type():
    assert in_one_line(ConnectionResetError()) == "ConnectionResetError"
