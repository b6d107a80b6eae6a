"""The people whom a Change form names: late players, and accounts to find or to link."""

import re
from typing import Any

from bot.posts.members import Members
from bot.text.phrases import mentions
from core import Player, Refusal
from core.accounts import Account, marked_accounts
from core.draw import Draw
from core.draw.form_reader import old_and_new_names, without_a_link
from core.roster.lists import split_mentions


class NamedPeople:
    def __init__(self, members: Members, fields: dict[str, Any]) -> None:
        self.members, self.is_online = members, False
        lines = fields.get("add", "").splitlines()
        typed = (it.strip() for line in lines for it in split_mentions(line))
        self.late = [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
        cuts = [
            it for line in fields.get("rename", "").splitlines() for it in old_and_new_names(line)
        ]
        self.new_names = [new for _, new in cuts]
        self.sought = [*(old for old, _ in cuts), *re.split("[,\n]", fields.get("withdraw", ""))]

    @property
    def may_have_accounts(self) -> bool:
        return any(map(marked_accounts, (*self.late, *self.new_names, *self.sought)))

    async def look_up(self) -> None:
        await self.members.look_up((*self.late, *self.new_names))
        sought = self.sought if self.members.guild_id else []  # Elsewhere, they go by name.
        accounts = map(self._accounts_in, (*self.late, *self.new_names, *sought))
        await self.members.look_up_accounts(it for some in accounts for it in some)

    def _accounts_in(self, text: str) -> tuple[Account, ...]:
        """Offline, `@ida` is a name like any other."""
        accounts = marked_accounts(text)
        return accounts if self.is_online or all(isinstance(it, int) for it in accounts) else ()

    def known_in(self, text: str) -> tuple[int, ...]:
        return tuple(filter(None, map(self.members.id_of, self._accounts_in(text))))

    def members_in(self, text: str) -> tuple[int, ...]:
        if (accounts := marked_accounts(text)) and not self.is_online:
            raise Refusal("link_needs_online")
        return self.members.ids_of(accounts)

    def late_players(self, draw: Draw) -> list[Player]:
        def as_meant(line: str) -> str:
            """A withdrawn player with no account comes back, and no member replaces them."""
            if not (accounts := self._accounts_in(without_a_link(line))):
                return line
            withdrawn = draw.lookahead.tournament.withdrawn.keys() & draw.index.all_found(line)
            is_linked = any(it in draw.index.by_member for it in self.known_in(line))
            if not is_linked and any(not draw.players[it].members for it in withdrawn):
                return line
            return mentions(self.members.ids_of(accounts))

        return self.members.late_players(list(map(as_meant, self.late)), draw)
