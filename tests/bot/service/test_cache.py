"""What is kept in memory, and what is forgotten first."""

import tracemalloc

from bot.interactions.cache import Cache, size_of
from core import Pairing, Player
from core.bracket import Format
from core.draw import Draw
from core.engine.matches import match_list
from tests.bot.journeys import ask, organise, previewed
from tests.bot.samples import SHEET


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = Cache(budget=10)
    for key in "abc":
        cache.put(key, key, size=3, owner=1)
    cache.get("a")
    cache.put("c", "c", size=4, owner=1)
    assert cache.get("b") and cache.get("a") and cache.get("c")
    cache.put("d", "d", size=3, owner=1)
    assert [cache.get(key) for key in "abcd"] == ["a", None, "c", "d"]


def test_the_cache_evicts_from_whoever_holds_the_most():
    cache = Cache(budget=10)
    for key, size, owner in [("a", 2, 1), ("b", 4, 2), ("c", 4, 2), ("d", 4, 2), ("e", 1, 3)]:
        cache.put(key, key, size, owner)
    assert [cache.get(key) for key in "abcde"] == ["a", None, None, "d", "e"]
    cache.put("f", "f", 11, 3)
    assert list(cache.items) == ["f"]


def test_sizes_are_close_to_what_the_allocator_gave():
    match_list(10, Format.SINGLE, False)
    tracemalloc.start()
    draw = Draw(tuple(Player(f"{'🔥' * 50}{it}") for it in range(1000)), Pairing.SEEDED)
    assert draw.ready
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.7 < size_of(draw) / allocated < 1.3


async def test_one_users_uploads_do_not_expire_anothers_preview(standin, run_bot, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.open_previews.DRAFT_BYTES", 200_000)
    async with run_bot():
        await standin.ready()
        mine = await previewed(standin, SHEET, user=5)
        theirs = [await previewed(standin, SHEET) for _ in range(6)]
        assert not (await standin.press(theirs[0], "Post")).messages
        assert (await standin.press(mine, "Post", user=5)).reply.files


async def test_a_preview_that_grows_counts_for_more(standin, run_bot, monkeypatch):
    monkeypatch.setattr("bot.posts.creating.open_previews.DRAFT_BYTES", 150_000)
    async with run_bot():
        await standin.ready()
        older, newer = [await previewed(standin, SHEET) for _ in range(2)]
        many = "\n".join(f"p{it}" for it in range(700))
        await standin.submit(await standin.press(newer, "Edit"), players=many)
        await standin.press(older, "Post")
        assert "expired" in older.text


async def test_a_draw_that_was_just_posted_or_changed_is_not_downloaded(server):
    post = (await server.ask("draw", players="Ida, Max, Zed")).reply
    await organise(server, post, "Change", withdraw="Zed")
    assert "Play now" in await ask(server, post, "Ida") and server.requests["download"] == 0
