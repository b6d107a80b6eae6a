"""Puts people's names in place of the mentions in a list, from what has been looked up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.posts.members import MAX_IDS, Members, Miss
from core import Player, Refusal
from core.accounts import MENTION
from core.players import MAX_NAME, MAX_PLAYERS, as_compared
from core.roster.reader import Roster
from core.roster.sheet import Doubt

_ROLE = re.compile(r"<@&[0-9]+>")


def mentioned_in(texts: Iterable[str]) -> list[int]:
    text = "\n".join(it for it in texts if "<@" in it)
    if _ROLE.search(text):
        raise Refusal("role_mention")
    ids = list(dict.fromkeys(map(int, MENTION.findall(text))))
    # The limit here is a full draw and a bot, not MAX_IDS, because people who reacted to a message
    # come as mentions too, and their names are known without a look-up.
    if len(ids) > MAX_PLAYERS + 1:
        raise Refusal("too_many_ids", limit=MAX_IDS)
    return ids


def require_names(members: Members, ids: Sequence[int]) -> None:
    if unknown := [id_ for id_ in ids if members.found.get(id_) is Miss.NO_USER]:
        raise Refusal("unknown_user", id=unknown[0])
    if count := sum(id_ not in members.people for id_ in ids):
        raise Refusal("lookup_failed", count=count)


def spelled_out(members: Members, text: str, by_username: bool = False) -> str:
    def name(mention: re.Match[str]) -> str:
        if not (person := members.people.get(int(mention[1]))):
            return mention[0]
        return person.username if by_username else person.name or person.username

    return MENTION.sub(name, text)


def named_doubts(members: Members, doubts: Iterable[Doubt]) -> Iterator[Doubt]:
    for code, about, lines in doubts:
        yield Doubt(code, tuple(spelled_out(members, text) for text in about), lines)


def named_roster(members: Members, roster: Roster) -> Roster:
    """Returns the roster with people in place of its mentions, and without bots."""
    bots = [player for player in roster.players if mentions_a_bot(members, player.name)]
    humans = [player for player in roster.players if not mentions_a_bot(members, player.name)]
    if len(humans) < 2:
        raise Refusal("too_few_players", count=len(humans))
    named = dict(zip(humans, named_players(members, humans, taken=()), strict=True))
    lineup = [named.get(player) if player else None for player in roster.lineup]
    bot_names = (spelled_out(members, bot.name)[:MAX_NAME] for bot in bots)
    return replace(
        roster,
        lineup=tuple(lineup if roster.notes.is_draw_sheet else filter(None, lineup)),
        notes=replace(roster.notes, left_out=(*roster.notes.left_out, *bot_names)),
    )


def mentions_a_bot(members: Members, text: str) -> bool:
    return any(members.people[int(id_)].is_bot for id_ in MENTION.findall(text))


def named_players(
    members: Members, players: Sequence[Player], taken: Iterable[str]
) -> list[Player]:
    """Members who would share a name go by their usernames."""
    usual_names = [spelled_out(members, player.name) for player in players]
    uses = Counter(map(as_compared, [*taken, *usual_names]))
    named: dict[str, Player] = {}
    entered: set[int] = set()
    for player, name in zip(players, usual_names, strict=True):
        mentioned = tuple(map(int, MENTION.findall(player.name)))
        ids = mentioned or player.members
        if twice := entered.intersection(ids):
            raise Refusal("named_twice", name=spelled_out(members, f"<@{min(twice)}>"))
        entered.update(ids)
        if mentioned:
            if uses[as_compared(name)] > 1:
                username = spelled_out(members, player.name, by_username=True)
                # Another player may go by that username too.
                name = f"@{username}" if uses[as_compared(username)] else username
            name = name[:MAX_NAME]
        team = player.team and spelled_out(members, player.team)[:MAX_NAME]
        if as_compared(name) in named:
            raise Refusal("named_twice", name=name)
        named[as_compared(name)] = replace(player, name=name, team=team, members=ids)
    return list(named.values())
