"""Look-ups that take minutes, and what they cost another server meanwhile."""

import asyncio

from bench import report
from bench.memory import peak, workbook
from tests.standin.server import StandIn

OTHER = {"server": 1, "user": 1}
SMALL_WORKBOOK = workbook([["name"], ["Ida"], ["Max"]])


def sheet(cells: list[str]) -> bytes:
    rows = (f"Player {at}\t{cell}" for at, cell in enumerate(cells))
    return "\n".join(["name\tdiscord", *rows]).encode()


async def another_server(standin: StandIn) -> None:
    standin.add_person("eli")
    book, username = await asyncio.gather(
        standin.ask("draw", file=SMALL_WORKBOOK, **OTHER),
        standin.ask("draw", players="@eli, Bo", online=True, **OTHER),
    )
    assert "#2 Max" in book.reply.text and "#1 eli" in username.messages[0].text
    report("another server's small workbook", book.seconds, "s", at_most=5)
    report("and its single username", username.seconds, "s", at_most=5)


async def more_presses(standin: StandIn) -> None:
    rows = [[f"Player {it}", f"user{it}"] for it in range(200)]
    for _, username in rows:
        standin.add_person(username)
    preview = (await standin.ask("draw", file=workbook([["name", "discord"], *rows]))).reply
    for label in ("Go online", "Draw by lot", "Make it double elimination"):
        await standin.press(preview, label, wait=False)
    await asyncio.sleep(5)
    assert "Looking up" in preview.text
    await another_server(standin)


async def trying_again(standin: StandIn) -> None:
    outsiders = sheet([str(2 * 10**17 + it) for it in range(3000)])
    preview = (await standin.ask("draw", file=outsiders, online=True)).reply
    retry = preview.buttons["Try again"]

    async def keep_pressing() -> None:
        while True:
            await standin.press(preview, retry)

    pressing = asyncio.create_task(keep_pressing())
    await asyncio.sleep(20)
    await another_server(standin)
    pressing.cancel()


async def many_ids(standin: StandIn) -> None:
    teams = (",".join(str(2 * 10**17 + 10 * row + it) for it in range(10)) for row in range(300))
    file = sheet(list(teams))
    sent = [await standin.send("draw", file=file, online=True, user=it) for it in range(2, 122)]
    await asyncio.sleep(5)
    await another_server(standin)
    await asyncio.gather(*(it.settled.wait() for it in sent))
    assert len(standin.gateway.member_requests) > 90


async def many_organisers(standin: StandIn) -> None:
    for user in range(2, 10):
        usernames = [f"user{user}_{it}" for it in range(32)]
        for username in usernames:
            standin.add_person(username)
        await standin.send("draw", file=sheet(usernames), online=True, user=user)
        await asyncio.sleep(1)  # The last ones find the gateway full.
    await asyncio.sleep(5)
    assert len(standin.gateway.member_requests) > 90
    await another_server(standin)


async def main() -> None:
    cases = {
        "Two more presses during a look-up of 200 usernames": more_presses,
        "One user keeps pressing Try again on 3,000 ids of non-members": trying_again,
        "120 previews of 3,000 ids each": many_ids,
        "Eight organisers with 32 usernames each": many_organisers,
    }
    for name, work in cases.items():
        print(name)
        report("peak memory", await peak(work), "MB", at_most=300)
