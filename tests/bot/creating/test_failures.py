"""When Discord refuses or loses a request: the cause is named, and nothing typed is lost."""

import asyncio
import gc
import re
import weakref

import pytest
from aiohttp import web
from hypothesis import given
from hypothesis import strategies as st

from bot.posts.creating.open_previews import OpenPreviews
from bot.text.fitting import fit
from bot.text.wording import LANGUAGES, Wording
from tests.bot.journeys import organise, posted, previewed
from tests.bot.samples import SHEET
from tests.standin.rules import length
from tests.standin.server import Applied, refusal, until


@pytest.mark.parametrize(
    ("code", "cause"),
    [(10008, "was deleted"), (50083, "archived"), (160005, "locked"), (240000, "a link")],
)
async def test_a_cause_that_no_retry_mends_is_named(server, code, cause):
    post = await posted(server, "Ida\nMax\nZed")
    server.faults["edit"] = [refusal(code)]
    reply = await organise(server, post, "Change", withdraw="Max")
    assert cause in reply and "try again" not in reply
    assert reply.startswith("**Nothing was saved.**") and reply.endswith("What you typed:\nMax")


async def test_one_refused_line_is_echoed(server):
    reply = await organise(server, await posted(server, "Ida\nMax"), "Change", add="Zed_")
    assert reply.endswith("What you typed:\nZed\\_")


async def test_a_refused_list_is_echoed(server):
    assert (await server.ask("draw", players="Ida, ida")).reply.text.endswith(":\nIda, ida")
    server.faults["edit"] = [refusal(200000)]
    reply = (await server.submit(await server.ask("draw"), "Ida\nMax")).reply
    assert "AutoMod" in reply.text and reply.text.endswith(":\nIda\nMax") and not reply.files


async def test_a_refused_paste_is_in_its_previews_edit_form(server):
    preview = (await server.submit(await server.ask("draw"), "Ida\n" * 900)).reply
    assert (await server.press(preview, "Edit")).fields["players"]["value"].split() == ["Ida"] * 900


async def test_a_refused_list_too_long_for_a_message_comes_back_as_a_file(server):
    typed = (await server.ask("draw", players="Ida, " * 30)).reply
    pasted = await server.submit(await server.ask("draw"), "Ida\n" * 990)
    await until(lambda: pasted.messages[1:])
    for reply, text in ((typed, "Ida, " * 30), (pasted.messages[1], "Ida\n" * 990)):
        assert reply.private and reply.files["typed.txt"].decode("utf-8-sig") == text.strip()


async def test_a_long_refused_list_comes_back_in_part_where_files_are_refused(server):
    server.faults["follow_up"] = [refusal(400001)]
    reply = (await server.ask("draw", players="Ida\n" * 900)).reply
    assert "more than once" in reply.text and "\nIda\n" in reply.text and not reply.files


async def test_each_opening_of_a_form_has_an_id_of_its_own(server):
    post = await posted(server, "Ida\nMax")
    opened = [await server.press(post, label) for label in [*post.buttons][:4] * 2]
    opened += [await server.ask("draw") for _ in range(2)]
    assert len({it.modal["custom_id"] for it in opened}) == 10


@pytest.mark.parametrize("applied", [True, False])
@pytest.mark.parametrize("fault", [lambda: web.Response(status=502), asyncio.Event])
async def test_a_post_that_discord_does_not_confirm_is_not_repeated(server, clock, applied, fault):
    preview = await previewed(server, SHEET, shuffle=True)
    server.faults["follow_up"] = [Applied(fault()) if applied else fault()]
    pressed = await server.press(preview, "Post")
    assert [it.private for it in pressed.messages] == [False] * applied + [True]
    assert "If it is not in the channel, press Post again" in pressed.messages[-1].text
    again = (await server.press(preview, "Post")).reply
    assert preview.text == "Posted." and again.files
    assert not applied or again.text == pressed.messages[0].text  # by the same lot


async def test_a_post_that_discord_forced_private_is_not_called_posted(server):
    preview = await previewed(server, SHEET)
    await server.press(preview, "Post", forced_private=True)
    await until(lambda: not preview.components)
    assert "only you can see" in preview.text
    direct = await server.ask("draw", players="Ida, Max", forced_private=True)
    await until(lambda: len(direct.messages) == 2)
    assert "only you can see it" in direct.messages[1].text


@pytest.mark.parametrize("failures", [1, 2])
async def test_a_refusal_that_fails_leaves_nothing_public(server, failures):
    server.faults["follow_up"] = [refusal(200000) for _ in range(failures)]
    exchange = await server.ask("draw", players="Ida, " * 30)
    assert [it.private for it in exchange.messages] == [True] * (2 - failures)


@pytest.mark.parametrize("locale", LANGUAGES)
async def test_the_longest_preview_fits(server, locale):
    above = [f"{'*' * 99}{number}," for number in range(8)]
    header = ",".join(["name", "team", *(f"{'*' * 40}{number}" for number in range(8))])
    rows = [f"{'*' * 99}{number},{'_' * 100}" + ",x" * 8 for number in range(6)]
    text = "\n".join([*above, "", header, *rows])
    preview = await previewed(server, text, locale=locale, title="*" * 100)
    assert preview.text.startswith("**") and preview.buttons


lines = st.lists(st.builds(str.__mul__, st.sampled_from("a가🔥"), st.integers(1, 1200)), max_size=6)


@given(st.sampled_from(LANGUAGES), lines, lines, lines)
def test_anything_fits_and_only_what_does_not_is_left_out(language, above, listed, below):
    say, whole = Wording(language), "\n".join([*above, *listed, *below])
    message = fit(say, above, listed, below)
    assert length(message) <= 2000
    if length(whole) <= 2000:
        assert message == whole
    elif length("\n".join([*above, *below])) < 1980:
        shown = len(message.splitlines()) - len(above) - len(below) - 1
        more = say("post.more", more=len(listed) - shown)
        assert message.splitlines() == [*above, *listed[:shown], more, *below]
        assert length(message) + length(listed[shown]) >= 2000
    else:
        assert whole.startswith(message.splitlines()[0].removesuffix("…")) or not above
        assert "…" in message


async def test_every_player_may_be_protected_but_no_more(server):
    assert "kept in place: 3" in (await posted(server, "Ida\nMax\nZed", protect=3)).text
    assert "`protect`" in (await previewed(server, "Ida\nMax\nZed", protect=4)).text


async def test_a_press_that_waits_for_memory_does_not_keep_a_dropped_preview(server, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.draft.LARGE_LIST_BYTES", 1)
    previews = [await previewed(server, SHEET, user=user) for user in (1, 2, 3)]
    server.faults["follow_up"] = [slow := asyncio.Event()] * 2
    for user, preview in enumerate(previews, 1):
        await server.press(preview, "Post", wait=False, user=user)
        await asyncio.sleep(0.05)
    await until(lambda: not server.faults["follow_up"])
    (opened,) = (
        it for it in gc.get_objects() if type(it) is OpenPreviews and it.large_inputs.waiting
    )
    waiting = int(re.search(r"\d{4,}", previews[2].buttons["Post"])[0])
    dropped = weakref.ref(opened.drafts.get(waiting))
    opened.drafts.forget(waiting)
    assert dropped() is None
    slow.set()
    await until(lambda: "expired" in previews[2].text)
