"""The people whom an organiser's form names: late players, and accounts to find or to link."""

from typing import Any

from bot.posts.members import Members, within_limits
from bot.posts.naming import mentioned_in, mentions_a_bot, named_players, require_names
from bot.text.phrases import mentions
from core import Player, Refusal
from core.accounts import marked_accounts, usernames_in
from core.draw import Draw
from core.refusal import Refusals
from core.renaming import as_accounts, link_apart
from core.roster.lists import split_mentions


class NamedPeople:
    def __init__(self, members: Members, fields: dict[str, Any]) -> None:
        self.members, self.member_called, self.is_online = members, members.member_called, False
        lines = fields.get("add", "").splitlines()
        typed = (it.strip() for line in lines for it in split_mentions(line))
        self.late = [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
        self.mentioned = mentioned_in([*self.late, fields.get("rename", "")])
        boxes = "\n".join(text for text in fields.values() if isinstance(text, str))
        self.usernames = usernames_in(boxes)
        self.has_accounts = bool(self.mentioned) or "@" in boxes

    async def look_up(self, is_online: bool, has_members: bool) -> None:
        """In an offline draw with no members, `@ida` can only be a name."""
        self.is_online = is_online
        usernames = self.usernames if is_online or has_members else []
        accounts, over_limit = within_limits([*self.mentioned, *usernames])
        if over_limit:
            raise over_limit
        await self.members.look_up(accounts)
        require_names(self.members, mentioned_in(self.late))

    def members_in(self, accounts: str) -> tuple[int, ...]:
        if not self.is_online:
            raise Refusal("link_needs_online")
        return self.members.ids_of(marked_accounts(accounts))

    def late_players(self, draw: Draw) -> list[Player]:
        players, refusals = [], Refusals()
        for line in self.late:
            with refusals.collected():
                players.append(self._late_player(line, draw))
        refusals.raise_any()
        return named_players(self.members, players, taken=(it.name for it in draw.players.values()))

    def _late_player(self, line: str, draw: Draw) -> Player:
        name, accounts = link_apart(line)
        if mentions_a_bot(self.members, name):
            raise Refusal("bot_entered")
        if accounts and "<@" in name:
            raise Refusal("link_needs_name")
        if accounts:
            return Player(name, members=self.members_in(accounts), has_custom_name=True)
        if not name.startswith("@"):
            return Player(name)
        if (member := self.member_called(name)) in draw.index.by_member:
            return Player(f"<@{member}>")
        # A withdrawn player with no account comes back, and no member replaces them.
        withdrawn = draw.lookahead.tournament.withdrawn.keys() & draw.index.with_words(name)
        if not self.is_online or any(not draw.players[it].members for it in withdrawn):
            return Player(name)
        return Player(mentions(self.members_in(as_accounts(name))))
