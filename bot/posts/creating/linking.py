"""Links the players of an online draft to the accounts that its list gives for them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.posts.members import (
    FAILURES,
    TEMPORARY_FAILURES,
    WORTH_ASKING_AGAIN,
    Members,
    Miss,
    refusal_for,
)
from bot.text.phrases import mentions
from core import Player, Refusal
from core.accounts import MAX_ACCOUNTS, Account, SignUp, accounts_in, marked_accounts, typed_link
from core.refusal import Refusals
from core.roster.reader import Roster

# Each account comes after the text to show for it. A cell that is no account has None.
Given = list[tuple[str, Account | None]]


class MissedLink(NamedTuple):
    player: str
    written: str
    account: Account | None
    miss: Miss


@dataclass
class Linking:
    """What could not be linked."""

    missed: list[MissedLink] = field(default_factory=list)
    failure: Refusal | None = None  # The look-up failed, for more than one account's sake.

    @property
    def has_temporary_failure(self) -> bool:
        return any(it.miss in TEMPORARY_FAILURES for it in self.missed)

    @property
    def is_worth_asking_again(self) -> bool:
        return any(it.miss in WORTH_ASKING_AGAIN for it in self.missed)


def accounts_of(player: Player) -> Given:
    """Returns a player's cells, or else the usernames that are their whole name, as accounts."""
    cells = player.cells if isinstance(player, SignUp) else ()
    if not (cells or player.members) and marked_accounts(player.name):
        cells = (player.name,)
    given: Given = []
    for cell in cells:
        accounts = accounts_in(cell) or [None]
        given += [(str(it) if accounts[1:] else cell, it) for it in accounts]
    return given


def with_usernames_as_mentions(roster: Roster, members: Members) -> Roster:
    """A player who is written as `@username` is that member, just as if they were mentioned."""

    def as_mentions(player: Player) -> Player:
        given = [] if isinstance(player, SignUp) else accounts_of(player)
        found = [members.found.get(account or "") for _, account in given]
        ids = [it for it in found if isinstance(it, int)]
        return replace(player, name=mentions(ids)) if ids and ids == found else player

    return replace(roster, lineup=tuple(it and as_mentions(it) for it in roster.lineup))


def link(roster: Roster, members: Members, over_limit: Refusal | None) -> tuple[Roster, Linking]:
    given = {player: accounts_of(player) for player in roster.players}
    holders, missed, linked = _holders(given, members), [], {}
    for player, accounts in given.items():
        ids = dict.fromkeys(_kept_members(player))
        for written, account in accounts:
            found = members.outcome(account) if account else Miss.UNREADABLE
            if isinstance(found, int) and found not in ids:
                if holders[found] != [player]:
                    found = Miss.SHARED
                elif len(ids) >= MAX_ACCOUNTS:
                    found = Miss.SURPLUS
                else:
                    ids[found] = None
            if isinstance(found, Miss):
                missed.append(MissedLink(player.name, written, account, found))
        has_custom_name = player.has_custom_name or (*ids,) != player.members
        linked[player] = Player(player.name, player.team, (*ids,), has_custom_name)
    lineup = tuple(player and linked[player] for player in roster.lineup)
    return replace(roster, lineup=lineup), Linking(missed, _failure(missed) or over_limit)


def _kept_members(player: Player) -> tuple[int, ...]:
    return () if typed_link(player) else player.members


def _holders(given: dict[Player, Given], members: Members) -> dict[int, list[Player]]:
    """Returns who has the best claim to each person: they, then a typed link, then a cell."""
    themselves, typed, from_cells = (defaultdict[int, list[Player]](list) for _ in range(3))
    for player, accounts in given.items():
        for id_ in _kept_members(player):
            themselves[id_].append(player)
        for found in {members.outcome(account) for _, account in accounts if account}:
            if isinstance(found, int):
                (typed if typed_link(player) else from_cells)[found].append(player)
    return from_cells | typed | themselves


def _failure(missed: list[MissedLink]) -> Refusal | None:
    failed = [it.miss for it in missed if it.miss in (*TEMPORARY_FAILURES, Miss.NO_SERVER)]
    return refusal_for(failed[0], "", len(failed)) if failed else None


def check_typed_links(roster: Roster, linking: Linking) -> None:
    """A sheet's cell may link nobody, but a link that the organiser typed must work."""
    typed, refusals = {it.name for it in roster.players if typed_link(it)}, Refusals()
    for player, written, account, miss in linking.missed:
        if player in typed and account and miss not in FAILURES:
            with refusals.collected(f"{player} > {written}"):
                raise refusal_for(miss, account)
    refusals.raise_any()
