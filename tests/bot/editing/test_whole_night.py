"""A weekly of 24, from its sign-up reactions to next week's draw, as its channel reads it."""

import re

import pytest

from tests.bot.journeys import names, ready


class Reader:
    """Believes every line in the channel, from top to bottom."""

    def __init__(self, night):
        self.night, self.calls, self.results, self.lines = night, {}, [], []

    async def catch_up(self):
        for message in await self.night.news():
            for line in self.night.as_shown(message):
                self.believe(line, message)
        on_the_post = {frozenset(re.findall(r"p\d+", it)) for it in ready(self.night.post)}
        assert set(self.calls) == on_the_post or "more" in self.night.post.text

    def believe(self, line, message):
        self.lines.append(line)
        pair = tuple(re.findall(r"p\d+", line)[:2])
        if line.startswith("Reopened"):
            self.results.remove(pair)
        elif " beat " in line:
            self.results.append(pair)
            self.calls.pop(frozenset(pair), None)
        elif "Called off" in line:
            del self.calls[frozenset(pair)]
        elif " v " in line:
            assert frozenset(pair) not in self.calls
            self.calls[frozenset(pair)] = message

    async def play(self, pair, winner=None):
        """The better seed reports, and wins unless another winner is given."""
        better, _ = sorted(pair, key=lambda name: int(name[1:]))
        await self.night.report(self.calls[frozenset(pair)], better, winner or better)
        await self.catch_up()


@pytest.mark.sweep
async def test_nothing_in_the_channel_is_left_untrue(night):
    server, reader = night.server, Reader(night)
    night.ids = {f"p{it}": server.add_person(f"p{it}") for it in range(1, 26)}
    server.reactions = {("✅", False): list(night.ids.values())[:24]}
    preview = (await server.ask_about("Draw a bracket", "Weekly 12: react to enter!")).reply
    for button in ("Make it double elimination", "Keep this order", "Go online"):
        await server.press(preview, button)
    night.post = (await server.press(preview, "Post")).messages[0]
    night.read.add(night.post)
    await reader.catch_up()
    assert len(reader.calls) == 8

    # Both players open the form under their call, and then both report.
    call = reader.calls[frozenset({"p16", "p17"})]
    for opened in [await night.press(call, it) for it in ("p16", "p17")]:
        await server.submit(opened, winner="p17")
    await reader.catch_up()
    assert reader.results == [("p17", "p16")]

    await night.organise("Change", members=[night.ids["p25"]])
    await reader.catch_up()
    for pair in (("p8", "p25"), ("p1", "p17"), ("p9", "p24"), ("p8", "p9"), ("p1", "p8")):
        await reader.play(pair)

    # Three rounds later, it turns out that p16 had won.
    await night.organise(reopen="p16 v p17", winners="p16 beat p17")
    await reader.catch_up()
    assert sorted(reader.results) == [("p16", "p17"), ("p8", "p25"), ("p8", "p9"), ("p9", "p24")]

    while "(grand final)" not in night.post.text:
        await reader.play(next(iter(reader.calls)))
    await reader.play(("p1", "p2"), winner="p2")
    await reader.play(("p1", "p2"), winner="p2")
    losses = [loser for _, loser in reader.results]
    assert {name: losses.count(name) for name in night.ids} == dict.fromkeys(night.ids, 2) | {
        "p2": 1
    }
    assert not reader.calls and sum("champion" in line for line in reader.lines) == 1
    assert reader.lines[-6:-4] == ["🏆 **p2** is the champion.", "**2nd** p1"]

    preview = (await server.ask_about("Draw a bracket", night.post.text, night.post.files)).reply
    await server.press(preview, "New draw, same players")
    next_week = names((await server.press(preview, "Post")).messages[0])
    assert (next_week[:4], len(next_week)) == (["p2", "p1", "p3", "p4"], 25)
