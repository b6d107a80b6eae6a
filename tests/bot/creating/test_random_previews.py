"""Seeded organisers who never wait for a reply must post what a patient one would.

The hasty one presses whatever the preview shows at that moment, while Discord is slow or fails.
The patient one then makes the same choices one at a time, with nothing going wrong.
"""

import asyncio
import os
import re
from random import Random

import pytest

from tests.bot.journeys import fail_look_ups, previewed, record

PREVIEWS = int(os.environ.get("RANDOM_PREVIEWS", "8"))  # .ci/run asks for 400.
EDITS = (
    lambda lines: lines,
    lambda lines: lines[::-1],
    lambda lines: [*lines[1:], "@spare"],
    lambda lines: [*lines, "Guest > @guest"],
)


def sign_up_sheet(server, random):
    """Returns a form's export. Either of two columns could be the accounts, or the names."""
    rows = ["Name,Alias,Club,Seed,Discord,Backup,Day"]
    for at in range(random.randint(5, 12)):
        given = (f"main{at}x", f"backup{at}x")
        ids = [server.add_person(it) for it in given]
        cell = random.choice([given[0], f"@{given[0]}", ids[0], f"<@{ids[0]}>", "nobody", ""])
        day = ("Sat", "Sun")[at % 2]
        rows.append(f"Player {at},Ace{at},Club {at % 3},{20 - at},{cell},{given[1]},{day}")
    for username in ("spare", "guest"):
        server.add_person(username)
    return "\n".join(rows)


def menus(preview):
    """Returns each menu's labels, and whether each is ticked, by the first word of its id."""
    return {
        re.match(r"[a-z]+", id_.split(":")[2])[0]: {
            option["label"]: option["default"] for option in it["options"]
        }
        for id_, it in preview.components.items()
        if "options" in it
    }


def can_press(preview, label):
    return label in preview.buttons and not preview.components[preview.buttons[label]]["disabled"]


class Organiser:
    def __init__(self, server, preview, is_patient):
        self.server, self.preview, self.is_patient = server, preview, is_patient
        self.exchanges = []

    async def _sent(self, exchange):
        self.exchanges.append(exchange)
        if self.is_patient:
            await self.wait()
        return True

    async def wait(self):
        await asyncio.gather(*map(self.server.settle, self.exchanges))
        await asyncio.sleep(1)

    async def press(self, label):
        if can_press(self.preview, label):
            return await self._sent(await self.server.press(self.preview, label, wait=False))

    async def choose(self, menu, wanted):
        """Leaves alone any option that the menu has gained since the choice was made."""
        options = menus(self.preview).get(menu, {})
        if labels := [it for it, is_ticked in options.items() if wanted.get(it, is_ticked)]:
            return await self._sent(await self.server.choose(self.preview, *labels, wait=False))

    async def edit(self, rewrite):
        if not can_press(self.preview, "Edit"):
            return False
        opened = await self.server.press(self.preview, "Edit")
        if opened.modal and "players" in opened.fields:
            lines = rewrite(opened.fields["players"]["value"].splitlines())
            typed = "\n".join(dict.fromkeys(lines))
            return await self._sent(await self.server.submit(opened, players=typed, wait=False))

    @property
    def post(self):
        posts = [it for exchange in self.exchanges for it in exchange.messages]
        return next((it for it in posts if "draw.bracket" in it.files), None)


def random_act(preview, random):
    """Returns a method of Organiser and its arguments, for something that the preview shows."""
    # The header's switch changes the menus' labels, so `test_preview.py` has its races.
    switches = [it for it in preview.buttons if not it.startswith(("Post", "Edit", "First row"))]
    kind = random.choice(["press"] * 5 + ["online"] * 2 + ["choose"] * 3 + ["edit"])
    if kind == "edit":
        return "edit", random.choice(EDITS)
    if kind == "choose" and (shown := menus(preview)):
        menu = random.choice(list(shown))
        # A column that has a role cannot choose rows, so the day is kept for that alone.
        toggled = random.choice([it for it in shown[menu] if ("Day" in it) == (menu == "only")])
        role = toggled.partition(":")[0]
        kept = {it: on and not it.startswith(role) for it, on in shown[menu].items()}
        return "choose", menu, kept | {toggled: True}
    return "press", random.choice(switches) if kind == "press" and switches else "Go online"


def make_discord_unreliable(server, random):
    later = asyncio.get_running_loop().call_later
    server.latency, server.gateway.latency = random.choice([0, 0.3]), random.choice([0, 1, 2.5])
    server.faults["respond"] = [random.choice([None, asyncio.Event()]) for _ in range(2)]
    for slow in filter(None, server.faults["respond"]):
        later(random.uniform(0, 2), slow.set)
    fail_look_ups(server, random.choice([0, 0, 2, 30]))


async def act_in_haste(hasty, random):
    """Returns what was done, up to the press on Post."""
    acts = []
    for _ in range(random.randint(1, 6)):
        name, *arguments = act = random_act(hasty.preview, random)
        if await getattr(hasty, name)(*arguments):
            acts.append(act)
        await asyncio.sleep(random.choice([0, 0, 0, 0.2, 1, 4]))
    return acts


async def post_by_following_advice(organiser):
    """Post is pressed at once, unless a look-up's progress has taken the buttons away."""
    await organiser.press("Post")
    for _ in range(40):
        await organiser.wait()
        # Otherwise, Try again is only for somebody who has joined the server since.
        has_failed = "in time" in organiser.preview.text
        if organiser.post or not await organiser.press("Try again" if has_failed else "Post"):
            return
    raise AssertionError("Trying again never ends.")


def stored(post):
    return post and {key: value for key, value in record(post).items() if key != "told"}


@pytest.mark.parametrize("seed", range(PREVIEWS))
@pytest.mark.sweep
async def test_haste_changes_nothing(server, clock, monkeypatch, seed):
    monkeypatch.setattr("bot.posts.creating.publisher.random_lot", lambda seed: 42)
    random = Random(seed)
    sheet = sign_up_sheet(server, random)
    hasty, patient = [Organiser(server, await previewed(server, sheet), it) for it in (False, True)]
    make_discord_unreliable(server, random)
    acts = await act_in_haste(hasty, random)
    await post_by_following_advice(hasty)

    server.latency = server.gateway.latency = 0
    fail_look_ups(server, 0)
    await asyncio.sleep(61)
    for name, *arguments in acts:
        await getattr(patient, name)(*arguments)
    seen = patient.preview.text.replace("\\", "")
    await post_by_following_advice(patient)
    assert stored(hasty.post) == stored(patient.post), (hasty.preview.text, acts)
    is_online = patient.post and record(patient.post)["online"]
    for player in record(patient.post)["players"] if is_online else ():
        (line,) = re.findall(rf"^#\d+ {re.escape(player['name'])}(?: [(·].*)?$", seen, re.MULTILINE)
        usernames = [server.people[int(it)]["username"] for it in player["members"]]
        assert re.findall(r"@(\w+)", line.partition(" · ")[2]) == usernames
