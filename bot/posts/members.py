"""This module turns mentions into people, with their ids and their names in this server."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol

import discord
from discord import Interaction

from bot.interactions.sending import NETWORK_ERRORS
from core import Player, Refusal
from core.accounts import MENTION, Account
from core.draw import Draw
from core.players import MAX_NAME, caseless, tidy
from core.roster.reader import Roster

# Those whom the gateway does not name are fetched singly, and Discord allows 30 in 30 s.
MAX_FETCHED, USER_SECONDS = 60, 75
MAX_USERNAMES, USERNAME_SECONDS = 256, 10 * 60  # A deferred interaction lasts 15 minutes.
# A username takes one request of the gateway's 120 a minute. A list may use this many of them. A
# form's few may go a little further, and the rest are kept for mentions.
LIST_CEILING, FORM_CEILING = 70, 80
AT_ONCE = 10  # Lists take turns, with this many usernames each.
_ROLE = re.compile(r"<@&[0-9]+>")


class Gateway(Protocol):
    """Gives a server's members as Discord's JSON."""

    async def members(self, guild_id: int, ids: Sequence[int]) -> list[Any]: ...
    async def starting_with(self, guild_id: int, prefix: str, ceiling: int) -> list[Any] | None: ...


@dataclass(frozen=True)
class Person:
    username: str
    name: str  # It is empty if it would show as nothing.
    is_bot: bool


class Members:
    """Keeps what it learns, so that a preview asks Discord about each person once."""

    def __init__(self, interaction: Interaction, gateway: Gateway) -> None:
        self.client, self.gateway = interaction.client, gateway
        # An app that only a user installed is not in the server, and would get no answer.
        self.guild_id = interaction.guild_id if interaction.is_guild_integration() else None
        self.people: dict[int, Person] = {}
        self.found: dict[Account, int | None] = {}  # None means that there is no such account.
        data: Any = interaction.data
        resolved = data.get("resolved", {})
        for id_, user in resolved.get("users", {}).items():
            self._learn_member(resolved.get("members", {}).get(id_, {}) | {"user": user})
        self.settled = set(self.people)  # The gateway need not be asked about these people.

    def learn(self, user: discord.User | discord.Member) -> None:
        self.people[user.id] = Person(user.name, tidy(user.display_name), user.bot)

    def _learn_member(self, member: Any) -> None:
        user = member["user"]
        name = member.get("nick") or user.get("global_name") or user["username"]
        self.people[int(user["id"])] = Person(user["username"], tidy(name), user.get("bot", False))

    async def look_up(self, texts: Iterable[str]) -> None:
        """Learns the name of everybody who is mentioned in the texts."""
        text = "\n".join(texts)
        if _ROLE.search(text):
            raise Refusal("role_mention")
        ids = list(dict.fromkeys(map(int, MENTION.findall(text))))
        await self._look_up_ids(ids)
        if unknown := [id_ for id_ in ids if id_ in self.found and not self.found[id_]]:
            raise Refusal("unknown_user", id=unknown[0])
        if count := sum(id_ not in self.people for id_ in ids):
            raise Refusal("lookup_failed", count=count)

    async def _look_up_ids(self, ids: list[int]) -> None:
        if self.guild_id:
            unasked = [id_ for id_ in ids if id_ not in self.settled]
            for member in await self.gateway.members(self.guild_id, unasked):
                self._learn_member(member)
        missing = [id_ for id_ in ids if id_ not in self.people and id_ not in self.found]
        if len(missing) <= MAX_FETCHED:
            with suppress(*NETWORK_ERRORS):
                await asyncio.wait_for(self._fetch(missing), USER_SECONDS)
        self.settled.update(known := self.people.keys() & ids)
        self.found.update((id_, id_) for id_ in known)

    async def _fetch(self, ids: list[int]) -> None:
        for id_ in ids:
            while id_ not in self.people and id_ not in self.found:
                try:
                    self.learn(await self.client.fetch_user(id_))
                except discord.RateLimited as limit:
                    await asyncio.sleep(limit.retry_after)
                except discord.NotFound:
                    self.found[id_] = None

    async def look_up_accounts(self, accounts: Iterable[Account]) -> None:
        """Fills in `found`. What was learned before a failure is kept for the next try."""
        wanted = [it for it in dict.fromkeys(accounts) if it not in self.found]
        await self._look_up_ids([it for it in wanted if isinstance(it, int)])
        if usernames := [it for it in wanted if isinstance(it, str)]:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._look_up_usernames(usernames), USERNAME_SECONDS)
        if count := sum(account not in self.found for account in wanted):
            raise Refusal("usernames_failed", count=count)

    async def _look_up_usernames(self, usernames: list[str]) -> None:
        if not (guild_id := self.guild_id):
            raise Refusal("usernames_need_server")
        if len(usernames) > MAX_USERNAMES:
            raise Refusal("too_many_usernames", limit=MAX_USERNAMES, count=len(usernames))
        ceiling = LIST_CEILING if len(usernames) > AT_ONCE else FORM_CEILING
        for start in range(0, len(usernames), AT_ONCE):
            some = usernames[start : start + AT_ONCE]
            answered = await asyncio.gather(*(self._ask_for(guild_id, it, ceiling) for it in some))
            if not any(answered):
                return

    async def _ask_for(self, guild_id: int, username: str, ceiling: int) -> bool:
        """Returns whether Discord answered. Only the exact username may give a right to report."""
        if (members := await self.gateway.starting_with(guild_id, username, ceiling)) is None:
            return False
        self.found[username] = None
        for member in (it for it in members if it["user"]["username"] == username):
            self._learn_member(member)
            self.found[username] = id_ = int(member["user"]["id"])
            self.settled.add(id_)
        return True

    def id_of(self, account: Account) -> int | None:
        """Returns the person's id, if the account has been found and is no bot's."""
        id_ = self.found.get(account)
        return id_ if id_ and not self.people[id_].is_bot else None

    def ids_of(self, accounts: Iterable[Account]) -> tuple[int, ...]:
        """Returns the ids behind accounts that were typed into a form, which must all be people."""
        ids = []
        for account in accounts:
            if not (id_ := self.found.get(account)) and isinstance(account, int):
                raise Refusal("unknown_user", id=account)
            if not id_:
                raise Refusal("unknown_username", username=account)
            if self.people[id_].is_bot:
                raise Refusal("bot_entered")
            ids.append(id_)
        return tuple(dict.fromkeys(ids))

    def spelled_out(self, text: str, by_username: bool = False) -> str:
        def name(mention: re.Match[str]) -> str:
            if not (person := self.people.get(int(mention[1]))):
                return mention[0]
            return person.username if by_username else person.name or person.username

        return MENTION.sub(name, text)

    def in_roster(self, roster: Roster) -> Roster:
        """Returns the roster with people in place of its mentions, and without bots."""
        bots = [player for player in roster.players if self._is_bot(player.name)]
        humans = [player for player in roster.players if not self._is_bot(player.name)]
        if len(humans) < 2:
            raise Refusal("too_few_players", count=len(humans))
        named = dict(zip(humans, self._named(humans, taken=()), strict=True))
        lineup = [named.get(player) if player else None for player in roster.lineup]
        left_out = (
            *roster.notes.left_out,
            *(self.spelled_out(bot.name)[:MAX_NAME] for bot in bots),
        )
        return replace(
            roster,
            lineup=tuple(lineup if roster.notes.is_draw_sheet else filter(None, lineup)),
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
        entered: set[int] = set()
        for player, name in zip(players, usual_names, strict=True):
            mentioned = tuple(map(int, MENTION.findall(player.name)))
            ids = mentioned or player.members
            if twice := entered.intersection(ids):
                raise Refusal("named_twice", name=self.spelled_out(f"<@{min(twice)}>"))
            entered.update(ids)
            if mentioned:
                if uses[caseless(name)] > 1:
                    username = self.spelled_out(player.name, by_username=True)
                    # Another player may go by that username too.
                    name = f"@{username}" if uses[caseless(username)] else username
                name = name[:MAX_NAME]
            team = player.team and self.spelled_out(player.team)[:MAX_NAME]
            if caseless(name) in named:
                raise Refusal("named_twice", name=name)
            named[caseless(name)] = replace(player, name=name, team=team, members=ids)
        return list(named.values())
