"""Links the players of an online draft to the accounts that its list gives for them."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field, replace

from bot.interactions.responder import Responder
from bot.posts.members import LIST_CEILING, Members
from bot.text.phrases import mentions
from bot.text.wording import Wording
from core import Player, Refusal
from core.accounts import Account, SignUp, marked_accounts
from core.roster.reader import Roster

FIRST_PROGRESS_SECONDS, PROGRESS_SECONDS = 3, 10


def accounts_of(player: Player) -> tuple[Account, ...]:
    """Returns what a player gave in a column, or else the usernames that are their whole name."""
    if isinstance(player, SignUp):
        return player.accounts
    return () if player.members else marked_accounts(player.name)


def with_usernames_as_mentions(roster: Roster, members: Members) -> Roster:
    """A player who is written as `@username` is that member, just as if they were mentioned."""

    def as_mentions(player: Player) -> Player:
        accounts = () if isinstance(player, SignUp) else accounts_of(player)
        ids = [id_ for account in accounts if (id_ := members.found.get(account))]
        return replace(player, name=mentions(ids)) if ids and len(ids) == len(accounts) else player

    return replace(roster, lineup=tuple(it and as_mentions(it) for it in roster.lineup))


def linked(roster: Roster, members: Members | None) -> tuple[Roster, list[str]]:
    """Returns the roster with its sign-ups linked, and the names of those who share an account.

    With no members to link to, as in a draw that is not online, the accounts are dropped.
    """

    def claimed(player: Player) -> dict[int, None]:
        found = (
            map(members.id_of, player.accounts) if members and isinstance(player, SignUp) else ()
        )
        return dict.fromkeys((*player.members, *filter(None, found)))

    claims = {player: claimed(player) for player in roster.players}
    uses = Counter(id_ for ids in claims.values() for id_ in ids)

    def link(player: Player) -> Player:
        if not isinstance(player, SignUp):
            return player
        own = tuple(id_ for id_ in claims[player] if uses[id_] == 1 or id_ in player.members)
        return Player(player.name, player.team, own, player.is_linked or own != player.members)

    done = {player: link(player) for player in roster.players}
    sharing = [it.name for it in done if len(done[it].members) < len(claims[it])]
    return replace(roster, lineup=tuple(it and done[it] for it in roster.lineup)), sharing


@dataclass
class Lookup:
    """The accounts that a draft has yet to find. It holds no list, because it may take minutes."""

    members: Members
    unknown: list[Account] = field(default_factory=list)
    failure: Refusal | None = None

    @property
    def is_due(self) -> bool:
        return bool(self.unknown) and not self.failure

    @property
    def can_be_tried_again(self) -> bool:
        return bool(self.failure and self.failure.code == "usernames_failed")

    def note(self, roster: Roster) -> None:
        accounts = dict.fromkeys(it for player in roster.players for it in accounts_of(player))
        self.unknown = [account for account in accounts if account not in self.members.found]

    async def run(self, responder: Responder) -> None:
        looking = asyncio.create_task(self.members.look_up_accounts(self.unknown))
        try:
            await asyncio.wait([looking], timeout=FIRST_PROGRESS_SECONDS)
            while not looking.done():
                await responder.show_progress(self._progress(responder.say))
                await asyncio.wait([looking], timeout=PROGRESS_SECONDS)
            await looking
        except Refusal as refusal:
            refusal.drop_frames()
            self.failure = refusal
        finally:
            looking.cancel()

    def _progress(self, say: Wording) -> str:
        done = sum(account in self.members.found for account in self.unknown)
        return say("link.progress", done=done, count=len(self.unknown), rate=LIST_CEILING)
