"""The bot as a real process under a crowd, a hog and a queue of costly files."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

from bench import report
from bench.memory import largest_record
from bench.serving import start
from tests.bot.journeys import posted
from tests.standin.exchange import Exchange, Message
from tests.standin.server import StandIn, until

CROWD, CROWD_SECONDS, LATENCY = 500, 5, 0.2


def skewed_teams() -> bytes:
    random = Random(1)
    rows = (f"p{it},t{int(random.paretovariate(1))}" for it in range(10_000))
    return "\n".join(["name,team", *rows]).encode()


async def slow_lots(standin: StandIn, users: list[int]) -> list[Exchange]:
    asked = [await standin.ask("draw", file=skewed_teams(), protect=5000, user=it) for it in users]
    return [await standin.press(it.reply, "Post", wait=False, **it.who) for it in asked]


async def one_player(standin: StandIn, post: Message, user: int, size: int) -> list[Exchange]:
    await asyncio.sleep(user * CROWD_SECONDS / CROWD)
    opened = await standin.press(post, "When do we meet?", user=user)
    return [opened, await standin.submit(opened, f"player {user % size}", f"{size - user % size}")]


async def crowd(standin: StandIn, size: int, beside_hog: bool) -> None:
    hog = ", beside a hog's two lots" if beside_hog else ""
    print(f"{CROWD} players ask a draw of {size:,} within {CROWD_SECONDS} s{hog}")
    roster = "\n".join(f"Player {it}" for it in range(size)).encode()
    post = await posted(standin, roster)
    post.uploads += 1  # as after a restart: not in the cache
    lots = await slow_lots(standin, [2002] * 2 * beside_hog)
    await asyncio.sleep(0.5)
    standin.latency, downloads = LATENCY, standin.requests["download"]
    asked = await asyncio.gather(*(one_player(standin, post, it, size) for it in range(CROWD)))
    standin.latency = 0
    report("answered", sum("Round" in form.reply.text for _, form in asked), at_least=CROWD)
    report("slowest form to open", max(press.seconds for press, _ in asked), "s", at_most=3)
    report("slowest answer", max(form.seconds for _, form in asked), "s", at_most=3)
    report("downloads", standin.requests["download"] - downloads, at_most=5)
    if lots:
        await asyncio.gather(*map(standin.settle, lots))
        assert all("Protect fewer" in lot.reply.text for lot in lots)
        report("the first lot is refused after", min(lot.seconds for lot in lots), "s")


async def event_first(standin: StandIn) -> None:
    print("A result in a double draw of 64, beside")
    roster = "\n".join(f"Player {it}" for it in range(64)).encode()
    large = await posted(standin, largest_record())

    async def lots() -> list[Exchange]:
        return await slow_lots(standin, list(range(5)))

    async def pictures() -> list[Exchange]:
        return [await standin.send("bracket", n=128, user=it // 2) for it in range(40)]

    async def presses() -> list[Exchange]:
        copies = [Message(False, False, large.body, large.files) for _ in range(60)]
        return [await standin.press(it, "My path", wait=False, user=1) for it in copies]

    loads = {"5 slow lots": lots, "40 pictures": pictures, "presses on 60 costly posts": presses}
    for name, load in loads.items():
        post = await posted(standin, roster, format="double")
        opened = await standin.press(post, "Change")
        others = await load()
        await asyncio.sleep(0.5)
        post.uploads += 1
        saved = await standin.submit(opened, withdraw="Player 1")
        assert "Saved" in saved.reply.text
        report(name, saved.seconds, "s", at_most=3)
        await asyncio.gather(*map(standin.settle, others))


async def reports(standin: StandIn, ids: list[int], button: str) -> None:
    print(f"16 players press {button} for an old post in one second, at {LATENCY} s a request")
    mentions = " ".join(f"<@{it}>" for it in ids)
    drawing = await standin.ask("draw", players=mentions, online=True, format="double")
    await until(lambda: drawing.announcements)
    post, call = drawing.messages
    pressed = call if button in call.buttons else post
    forms = [await standin.press(pressed, button, user=it) for it in ids[:16]]
    standin.old_edits.ends = 0
    post.is_old, standin.latency = True, LATENCY

    async def one(at: int) -> Exchange:
        await asyncio.sleep(at / 16)
        return await standin.submit(forms[at], winner=f"p{at}")

    for name in ("with edits to spare", "with Discord's limit used up"):
        edits, sent = post.edits, await asyncio.gather(*map(one, range(16)))
        assert all("**Saved.**" in it.reply.text and "Already" not in it.reply.text for it in sent)
        report(f"{name}: the last is told after", max(it.seconds for it in sent), "s", at_most=10)
        report("edits", post.edits - edits)
        await standin.submit(
            await standin.press(post, "Results"), reopen=" ".join(map(str, range(1, 17)))
        )
        standin.old_edits.ends = 0
        for _ in range(standin.old_edits.limit):
            standin.old_edits.take()
    standin.latency = 0


async def members(standin: StandIn) -> None:
    print(f"Members entered by name, with {LATENCY} s for each request")
    ids = [standin.add_person(f"user{it}", nickname=f"Nick {it}") for it in range(200)]
    standin.latency, standin.reactions = LATENCY, {("✅", False): ids}
    mentioned = await standin.ask("draw", players=" ".join(f"<@{it}>" for it in ids))
    reacted = await standin.ask_about("Draw a bracket")
    standin.latency, standin.gateway.latency = LATENCY, LATENCY
    rows = "".join(f"\nPlayer {it},user{it}" for it in range(64))
    signed_up = await standin.ask("draw", file=f"name,discord{rows}".encode(), online=True)
    standin.latency = standin.gateway.latency = 0
    assert "64 of 64" in signed_up.reply.text
    report("64 usernames from a sign-up form", signed_up.seconds, "s", at_most=5)
    assert all("Nick" in it.reply.text for it in (mentioned, reacted))
    report("200 mentions", mentioned.seconds, "s", at_most=3)
    report("200 reactors", reacted.seconds, "s", at_most=3)
    report("answers of 429", standin.rate_limited, at_most=0)


async def main() -> None:
    async with AsyncExitStack() as stack:
        standin = (await start(stack, ("bot",))).standin
        for size, beside_hog in ((128, False), (10_000, False), (500, True)):
            await crowd(standin, size, beside_hog)
        await event_first(standin)
        await members(standin)
        players = [standin.add_person(f"p{it}") for it in range(32)]
        for button in ("Results", "Report"):
            await reports(standin, players, button)
