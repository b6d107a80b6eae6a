"""Asks Discord whose the mentions, ids and usernames are, and remembers its answers."""

import asyncio
import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple, Protocol

import discord
from discord import Interaction

from bot.interactions.sending import NETWORK_ERRORS
from core import Refusal
from core.accounts import Account, marked_accounts
from core.players import caseless, tidy

MAX_USERNAMES, MAX_IDS = 256, 3000
MEMBERS_A_REQUEST = 100
USERNAMES_A_MINUTE = 70  # Each takes one of the 120 events that a shard may send in a minute.
# Those whom the gateway does not name are fetched singly, and Discord allows 30 in 30 s.
MAX_FETCHED, USER_SECONDS = 60, 75
USERNAME_SECONDS = 10 * 60  # A deferred interaction lasts 15 minutes.
AT_ONCE = 10  # Lists take turns, with this many usernames each.
FEW_REQUESTS = 3
ID_LIMIT = 2**63  # Discord takes a larger id for a bad request, and its gateway hangs up.


class Asker(NamedTuple):
    """Whose share of the gateway's limit a look-up uses.

    A user's lists and forms have separate shares, so that a form does not wait behind a long list.
    """

    user: int
    is_list: bool
    needs_few: bool  # The whole look-up takes only a few requests.


class Gateway(Protocol):
    """Gives a server's members as Discord's JSON, or None for no answer. Askers share its limit."""

    async def members(self, guild_id: int, asker: Asker, ids: list[int]) -> list[Any] | None: ...
    async def starting_with(self, guild_id: int, asker: Asker, prefix: str) -> list[Any] | None: ...
    async def search(self, guild_id: int, prefix: str) -> list[Any]: ...


@dataclass(frozen=True)
class Person:
    username: str
    name: str  # It is empty if it would show as nothing.
    is_bot: bool


class Miss(StrEnum):
    """Why an account links nobody."""

    UNREADABLE = auto()
    NO_USER = auto()
    NO_MEMBER = auto()
    OUTSIDER = auto()  # It is the id of no member, and there were too many of those to fetch.
    BOT = auto()
    SHOWN_NAME = auto()
    AMBIGUOUS = auto()  # It is one member's username, and another's shown name.
    SHARED = auto()
    SURPLUS = auto()  # Its player already has as many accounts as one may.
    # The rest are failures of the look-up, and say nothing of the account.
    NO_ANSWER = auto()
    NOT_JOINED = auto()  # The app is installed to the server, and its bot is no member.
    NO_SERVER = auto()
    NOT_ASKED = auto()


TEMPORARY_FAILURES = (Miss.NO_ANSWER, Miss.NOT_JOINED)
FAILURES = (*TEMPORARY_FAILURES, Miss.NO_SERVER, Miss.NOT_ASKED)
# Somebody may join the server, or change a name, after the look-up.
WORTH_ASKING_AGAIN = (
    *TEMPORARY_FAILURES,
    Miss.OUTSIDER,
    Miss.NO_MEMBER,
    Miss.SHOWN_NAME,
    Miss.AMBIGUOUS,
)


class Members:
    def __init__(self, interaction: Interaction, gateway: Gateway) -> None:
        self.client, self.gateway, self.user_id = interaction.client, gateway, interaction.user.id
        # An app that only a user installed is not in the server, and would get no answer.
        self.guild_id = interaction.guild_id if interaction.is_guild_integration() else None
        self.people: dict[int, Person] = {}
        self.found: dict[Account, int | Miss] = {}
        self.shown_as: dict[str, int] = {}  # These members go by a name that is not their username.
        data: Any = interaction.data
        resolved = data.get("resolved", {})
        for id_, user in resolved.get("users", {}).items():
            self._learn_member(resolved.get("members", {}).get(id_, {}) | {"user": user})

    def learn(self, user: discord.User | discord.Member) -> None:
        self.people[user.id] = Person(user.name, tidy(user.display_name), user.bot)

    def _learn_member(self, member: Any) -> int:
        user, id_ = member["user"], int(member["user"]["id"])
        name = member.get("nick") or user.get("global_name") or user["username"]
        self.people[id_] = Person(user["username"], tidy(name), user.get("bot", False))
        self.found[id_] = id_
        return id_

    def outcome(self, account: Account) -> int | Miss:
        """Returns the id of the person whom the account links, or why there is none."""
        found = self.found.get(account, Miss.NOT_ASKED)
        return Miss.BOT if isinstance(found, int) and self.people[found].is_bot else found

    def ids_of(self, accounts: Iterable[Account]) -> tuple[int, ...]:
        """Returns the ids behind accounts that were typed by hand, which must all be people."""
        ids = []
        for account in accounts:
            if isinstance(found := self.outcome(account), Miss):
                raise refusal_for(found, account)
            ids.append(found)
        return tuple(dict.fromkeys(ids))

    def member_called(self, text: str) -> int | None:
        """Returns whose mention or username the text is. With no answer, no name may stand in."""
        if len(accounts := marked_accounts(text)) != 1:
            return None
        if isinstance(accounts[0], int):
            return accounts[0]
        if (found := self.outcome(accounts[0])) is Miss.NO_ANSWER:
            raise refusal_for(found, text)
        return found if isinstance(found, int) else None

    def unasked(self, accounts: Iterable[Account]) -> list[Account]:
        return [account for account in dict.fromkeys(accounts) if account not in self.found]

    def forget_misses(self, among: Iterable[Account]) -> None:
        for account in list(among):
            if self.found.get(account) in WORTH_ASKING_AGAIN:
                del self.found[account]

    async def look_up(self, accounts: Iterable[Account]) -> None:
        """Gives every one of the accounts its place in `found`, whatever Discord does."""
        wanted = self.unasked(accounts)
        ids = [it for it in wanted if isinstance(it, int)]
        usernames = [*dict.fromkeys(it.removeprefix("@") for it in wanted if isinstance(it, str))]
        requests = math.ceil(len(ids) / MEMBERS_A_REQUEST) + len(usernames)
        asker = Asker(self.user_id, len(wanted) > AT_ONCE, requests <= FEW_REQUESTS)
        await self._look_up_ids(ids, asker)
        failure = Miss.NO_ANSWER
        with suppress(TimeoutError):
            async with asyncio.timeout(USERNAME_SECONDS):
                failure = await self._look_up_usernames(usernames, asker)
        self.found |= dict.fromkeys(self.unasked(wanted), failure)

    async def _look_up_ids(self, ids: list[int], asker: Asker) -> None:
        self.found |= {id_: Miss.NO_USER for id_ in ids if id_ >= ID_LIMIT}
        ids = [id_ for id_ in ids if id_ < ID_LIMIT]
        is_answered = await self._ask_for_ids(ids[:MAX_IDS], asker)
        missing = [id_ for id_ in ids if id_ not in self.people]
        if len(missing) <= MAX_FETCHED:
            with suppress(*NETWORK_ERRORS):
                await asyncio.wait_for(self._fetch(missing), USER_SECONDS)
        elif is_answered:
            self.found |= dict.fromkeys(missing, Miss.OUTSIDER)
        elif await self._search(str(missing[0])) is Miss.NOT_JOINED:
            self.found |= dict.fromkeys(missing, Miss.NOT_JOINED)
        self.found |= {id_: id_ for id_ in ids if id_ in self.people}

    async def _ask_for_ids(self, ids: list[int], asker: Asker) -> bool:
        """Learns those who are in the server. Returns False if Discord left any unanswered."""
        if not self.guild_id:
            return True
        starts = range(0, len(ids), MEMBERS_A_REQUEST)
        parts = (ids[start : start + MEMBERS_A_REQUEST] for start in starts)
        chunks = await asyncio.gather(
            *(self.gateway.members(self.guild_id, asker, it) for it in parts)
        )
        for member in (member for chunk in chunks for member in chunk or ()):
            self._learn_member(member)
        return None not in chunks

    async def _fetch(self, ids: list[int]) -> None:
        for id_ in ids:
            while id_ not in self.people and id_ not in self.found:
                try:
                    self.learn(await self.client.fetch_user(id_))
                except discord.RateLimited as limit:
                    await asyncio.sleep(limit.retry_after)
                except discord.NotFound:
                    self.found[id_] = Miss.NO_USER

    async def _look_up_usernames(self, usernames: list[str], asker: Asker) -> Miss:
        """Returns the failure that goes for any username that was not found."""
        if not (guild_id := self.guild_id):
            return Miss.NO_SERVER
        for start in range(0, len(usernames), AT_ONCE):
            some = usernames[start : start + AT_ONCE]
            failures = await asyncio.gather(*(self._ask_for(guild_id, it, asker) for it in some))
            if Miss.NOT_JOINED in failures:
                return Miss.NOT_JOINED
            if all(failures):
                break
        return Miss.NO_ANSWER

    async def _ask_for(self, guild_id: int, username: str, asker: Asker) -> Miss | None:
        """Returns the failure, if Discord gave no answer."""
        members = await self.gateway.starting_with(guild_id, asker, username)
        if members is None or len(members) >= MEMBERS_A_REQUEST:  # A short name is crowded out.
            if isinstance(searched := await self._search(username), Miss):
                return searched
            members = searched
        self._note(username, members)
        return None

    async def _search(self, prefix: str) -> list[Any] | Miss:
        """Unlike the gateway, this route says so when the bot is not in the server."""
        assert self.guild_id
        try:
            return await self.gateway.search(self.guild_id, prefix)
        except (discord.Forbidden, discord.NotFound):
            return Miss.NOT_JOINED
        except NETWORK_ERRORS:
            return Miss.NO_ANSWER

    def _note(self, username: str, members: Sequence[Any]) -> None:
        """Only an exact username links, because a link gives the right to report."""
        owners = [it for it in members if it["user"]["username"] == username]
        owner = min(owners, key=_is_bot, default=None)  # A bot may share a person's username.
        found = self._learn_member(owner) if owner else Miss.NO_MEMBER
        self.found[username] = self.found[f"@{username}"] = found
        for member in (it for it in members if it is not owner and not _is_bot(it)):
            names = member.get("nick"), member["user"].get("global_name")
            if username in (caseless(tidy(name)) for name in names if name):
                self.shown_as[username] = self._learn_member(member)
                self.found[username] = Miss.AMBIGUOUS if owner else Miss.SHOWN_NAME


def _is_bot(member: Any) -> bool:
    return bool(member["user"].get("bot"))


def within_limits(accounts: Iterable[Account]) -> tuple[list[Account], Refusal | None]:
    """Returns the accounts to look up. Too many usernames are all left out, with the reason."""
    ids, usernames = dict[Account, None](), dict[Account, None]()
    for account in accounts:
        (ids if isinstance(account, int) else usernames)[account] = None
        if len(ids) > MAX_IDS:
            raise Refusal("too_many_ids", limit=MAX_IDS)
    if len(usernames) > MAX_USERNAMES:
        return [*ids], Refusal("too_many_usernames", limit=MAX_USERNAMES, count=len(usernames))
    return [*ids, *usernames], None


def refusal_for(miss: Miss, account: Account, count: int = 1) -> Refusal:
    """Explains a miss of an account that was typed by hand, or of that many in a failed look-up."""
    match miss:
        case Miss.NO_ANSWER:
            return Refusal("accounts_failed", count=count)
        case Miss.NOT_JOINED:
            return Refusal("bot_not_joined")
        case Miss.NO_SERVER:
            return Refusal("usernames_need_server")
        case Miss.BOT:
            return Refusal("bot_entered")
        case Miss.SHARED:
            return Refusal("account_shared")
        case Miss.OUTSIDER:
            return Refusal("lookup_failed", count=count)
    if isinstance(account, int):
        return Refusal("unknown_user", id=account)
    return Refusal("unknown_username", username=account.removeprefix("@"))
