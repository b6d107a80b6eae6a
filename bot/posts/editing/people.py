"""The people whom a Change form names: late players, and accounts that a place passes to."""

from typing import Any

from bot.posts.members import Members
from bot.text.phrases import mentions
from core import Player
from core.accounts import Account, marked_accounts
from core.draw import Draw
from core.draw.form_reader import old_and_new_names
from core.roster.lists import split_mentions


class NamedPeople:
    def __init__(self, members: Members, fields: dict[str, Any]) -> None:
        self.members, self.is_online = members, False
        lines = fields.get("add", "").splitlines()
        typed = (it.strip() for line in lines for it in split_mentions(line))
        self.late = [*filter(None, typed), *(f"<@{id_}>" for id_ in fields.get("members", ()))]
        renames = fields.get("rename", "").splitlines()
        self.new_names = [new for line in renames for _, new in old_and_new_names(line)]

    @property
    def may_have_accounts(self) -> bool:
        return any(map(marked_accounts, (*self.late, *self.new_names)))

    async def look_up(self, is_online: bool) -> None:
        self.is_online = is_online
        await self.members.look_up((*self.late, *self.new_names))
        accounts = map(self._accounts_in, (*self.late, *self.new_names))
        await self.members.look_up_accounts(it for some in accounts for it in some)

    def _accounts_in(self, text: str) -> tuple[Account, ...]:
        """Offline, `@ida` is a name like any other."""
        accounts = marked_accounts(text)
        return accounts if self.is_online or all(isinstance(it, int) for it in accounts) else ()

    def members_in(self, text: str) -> tuple[int, ...]:
        return self.members.ids_of(self._accounts_in(text))

    def late_players(self, draw: Draw) -> list[Player]:
        def as_meant(line: str) -> str:
            """A withdrawn player with no account comes back, and no member replaces them."""
            found = draw.index.all_found(line) if self._accounts_in(line) else []
            withdrawn = (it for it in found if it in draw.lookahead.tournament.withdrawn)
            if any(not draw.players[it].members for it in withdrawn):
                return line
            return mentions(self.members_in(line)) or line

        return self.members.late_players(list(map(as_meant, self.late)), draw)
