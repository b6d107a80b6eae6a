"""From mentions to people: their names in this server, and their ids."""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import Interaction

from bot.interactions.sending import NETWORK_ERRORS
from core import Player, Refusal
from core.draw import Draw
from core.players import MAX_NAME, caseless, tidy
from core.roster.cells import MENTION
from core.roster.reader import Roster

MEMBER_SECONDS, USER_SECONDS = 3, 10  # a name in the server is a nicety; some name is a need
AT_ONCE = 8
UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013
_ROLE = re.compile(r"<@&[0-9]+>")


@dataclass(frozen=True)
class Person:
    username: str
    name: str  # empty if it shows as nothing
    is_bot: bool


class Members:
    """Keeps what it learns, so that a preview asks Discord about each person once."""

    def __init__(self, interaction: Interaction) -> None:
        self.client, self.guild = interaction.client, interaction.guild
        self.people: dict[int, Person] = {}
        self.settled: set[int] = set()  # whose name in the server is known, or was asked for
        self.unknown: set[int] = set()
        data: Any = interaction.data
        resolved = data.get("resolved", {})
        for id_, user in resolved.get("users", {}).items():
            nickname = resolved.get("members", {}).get(id_, {}).get("nick")
            name = nickname or user.get("global_name") or user["username"]
            self.people[int(id_)] = Person(user["username"], tidy(name), user.get("bot", False))
            self.settled.add(int(id_))

    def learn(self, user: discord.User | discord.Member) -> None:
        self.people[user.id] = Person(user.name, tidy(user.display_name), user.bot)

    async def look_up(self, texts: Iterable[str]) -> None:
        """Everybody who is mentioned in them."""
        text = "\n".join(texts)
        if _ROLE.search(text):
            raise Refusal("role_mention")
        ids = list(dict.fromkeys(map(int, MENTION.findall(text))))
        if self.guild:
            unasked = [id_ for id_ in ids if id_ not in self.settled]
            self.settled.update(unasked)
            await self._fetch(self.guild.fetch_member, unasked, MEMBER_SECONDS)
        missing = [id_ for id_ in ids if id_ not in self.people]
        await self._fetch(self.client.fetch_user, missing, USER_SECONDS)
        if unknown := [id_ for id_ in missing if id_ in self.unknown]:
            raise Refusal("unknown_user", id=unknown[0])
        if count := sum(id_ not in self.people for id_ in ids):
            raise Refusal("lookup_failed", count=count)

    async def _fetch(
        self,
        fetch: Callable[[int], Awaitable[discord.User | discord.Member]],
        ids: list[int],
        seconds: float,
    ) -> None:
        """As many as time allows. It stops at any failure but "not in this server"."""
        waiting = ids[::-1]

        async def work() -> None:
            while waiting:
                id_ = waiting.pop()
                try:
                    self.learn(await fetch(id_))
                except NETWORK_ERRORS as error:
                    code = getattr(error, "code", None)
                    if code == UNKNOWN_USER:
                        self.unknown.add(id_)
                    if code != UNKNOWN_MEMBER:
                        waiting.clear()

        if waiting:
            # Not cancelled: discord.py never lifts a global rate limit whose wait was cut short.
            await asyncio.wait(
                [asyncio.create_task(work()) for _ in range(AT_ONCE)], timeout=seconds
            )
            waiting.clear()

    def spelled_out(self, text: str, by_username: bool = False) -> str:
        def name(mention: re.Match[str]) -> str:
            if not (person := self.people.get(int(mention[1]))):
                return mention[0]
            return person.username if by_username else person.name or person.username

        return MENTION.sub(name, text)

    def in_roster(self, roster: Roster) -> Roster:
        """With people for its mentions, and without bots."""
        bots = [player for player in roster.players if self._is_bot(player.name)]
        humans = [player for player in roster.players if not self._is_bot(player.name)]
        if len(humans) < 2:
            raise Refusal("too_few_players", count=len(humans))
        named = dict(zip(humans, self._named(humans, taken=()), strict=True))
        places = [named.get(place) if place else None for place in roster.places]
        left_out = (
            *roster.notes.left_out,
            *(self.spelled_out(bot.name)[:MAX_NAME] for bot in bots),
        )
        return replace(
            roster,
            places=tuple(places if roster.notes.is_draw_sheet else filter(None, places)),
            notes=replace(roster.notes, left_out=left_out),
        )

    def late_players(self, lines: list[str], draw: Draw) -> list[Player]:
        if any(map(self._is_bot, lines)):
            raise Refusal("bot_entered")
        return self._named(
            list(map(Player, lines)), taken=(it.name for it in draw.players.values())
        )

    def _is_bot(self, text: str) -> bool:
        return any(self.people[int(id_)].is_bot for id_ in MENTION.findall(text))

    def _named(self, players: Sequence[Player], taken: Iterable[str]) -> list[Player]:
        """Members who would share a name go by their usernames."""
        usual_names = [self.spelled_out(player.name) for player in players]
        uses = Counter(map(caseless, [*taken, *usual_names]))
        named: dict[str, Player] = {}
        entered: set[tuple[int, ...]] = set()
        for player, name in zip(players, usual_names, strict=True):
            if ids := tuple(map(int, MENTION.findall(player.name))):
                if ids in entered:
                    raise Refusal("named_twice", name=name)
                entered.add(ids)
                if uses[caseless(name)] > 1:
                    username = self.spelled_out(player.name, by_username=True)
                    # Somebody else may go by even that.
                    name = f"@{username}" if uses[caseless(username)] else username
                name = name[:MAX_NAME]
            team = player.team and self.spelled_out(player.team)[:MAX_NAME]
            if caseless(name) in named:
                raise Refusal("named_twice", name=name)
            named[caseless(name)] = Player(name, team, ids)
        return list(named.values())
