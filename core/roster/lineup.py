"""A lineup is in seed order, with every name different and a typed BYE as an empty place."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from core.accounts import MENTION, SignUp, marked_accounts
from core.players import MAX_NAME, Player, as_compared, team_key
from core.refusal import Refusal
from core.renaming import link_apart
from core.roster.cells import Entry
from core.roster.words import BYE, PLACEHOLDERS

_WORD = f"(?:{'|'.join(BYE)})"
_BYE = re.compile(rf"[-(\[ ]*{_WORD}(?: ?[/&] ?{_WORD}| \d+)?[-)\] ]*", re.IGNORECASE)
_BETWEEN_PARTNERS = re.compile(r" ?[/&] ?")
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")


def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(name))


def lineup_of(entries: list[Entry]) -> tuple[list[Player | None], Refusal | None]:
    """Returns the lineup, and the refusal of any repeated names, which it then still has."""
    named = [it for it in entries if it.person or not is_bye(it.name)]
    if len(named) < 2:
        raise Refusal("too_few_players", count=len(named))
    groups = defaultdict[str, list[int]](list)
    for index, entry in enumerate(named):
        groups[_name_key(entry.name)].append(index)
    shared = (group for key, group in groups.items() if group[1:] and not _is_placeholder(key))
    alike = ([named[index] for index in group] for group in shared)
    repeats = [it for it in alike if not _are_namesakes(it)]
    players = map(_player, named if repeats else _told_apart(named, groups))
    lineup = [next(players) if it.person or not is_bye(it.name) else None for it in entries]
    refusal = _refusal_of(repeats)
    if refusal and (cleaned := tuple((it.line, it.name) for it in named if it.had_contact)):
        refusal.also.append(Refusal("contact_removed", repeats=cleaned))
    return [lineup[index] for index in _seed_order(entries)], refusal


def with_two_byes_running(lineup: Sequence[Player | None]) -> list[Player]:
    """Returns those who, paired as listed, could sit out two rounds in a row."""
    players = {line: player for line, player in enumerate(lineup) if player}
    found: set[int] = set()
    for wins in range((len(lineup) - 1).bit_length() - 1):
        # Four places of a round make one place two rounds later.
        taken_of_four = Counter(place >> 2 for place in {line >> wins for line in players})
        found.update(line for line in players if taken_of_four[line >> wins >> 2] == 1)
    return [players[line] for line in sorted(found)]


def _name_key(name: str) -> str:
    """A pair is the same whichever partner comes first."""
    return "/".join(sorted(_BETWEEN_PARTNERS.split(as_compared(name))))


def _player(entry: Entry) -> Player:
    if entry.person:
        return replace(entry.person, name=entry.name)
    if entry.account_cells:
        return SignUp(entry.name, entry.team, cells=entry.account_cells)
    return Player(entry.name, entry.team)


def _told_apart(entries: list[Entry], groups: dict[str, list[int]]) -> list[Entry]:
    """`groups` has the indexes of the entries with each name's key, and gains the new names."""
    entries = list(entries)
    for key, indexes in list(groups.items()):
        if len(indexes) == 1:
            continue
        namesakes = [entries[index] for index in indexes]
        if _is_placeholder(key):
            numbers = (number for number in count(1) if f"{key} {number}" not in groups)
            names = [f"{entry.name} {next(numbers)}" for entry in namesakes]
        else:
            names = [f"{entry.name} ({entry.team})" for entry in namesakes]
        for index, name in zip(indexes, names, strict=True):
            if taken := groups.get(_name_key(name)):
                raise _duplicate(entries[taken[0]], entries[index]._replace(name=name))
            entries[index] = within_name_limit(entries[index]._replace(name=name))
            groups[_name_key(name)] = [index]  # The next new name must differ from this one too.
    return entries


def _is_placeholder(key: str) -> bool:
    return key.replace(" ", "") in PLACEHOLDERS


def _are_namesakes(alike: list[Entry]) -> bool:
    """Teams tell namesakes apart, but not two partners who each signed their pair up."""
    return are_in_different_teams(alike) and len({as_compared(entry.name) for entry in alike}) == 1


def are_in_different_teams(people: Sequence[Entry | Player]) -> bool:
    return len({team_key(it.team) for it in people if it.team}) == len(people)


def _refusal_of(repeats: list[list[Entry]]) -> Refusal | None:
    """Names every repeat at once, so that one correction is enough."""
    if not repeats:
        return None
    if len(repeats) == 1 and len(repeats[0]) == 2:
        return _duplicate(*repeats[0])
    lines = tuple((entry.line, namesakes[0].name) for namesakes in repeats for entry in namesakes)
    return Refusal("repeated_names", repeats=lines)


def _duplicate(first: Entry, second: Entry) -> Refusal:
    if first.line == second.line:
        return Refusal("named_twice", name=second.name)
    return Refusal("duplicate_name", name=second.name, first=first.line, second=second.line)


def with_typed_link(entry: Entry) -> Entry:
    """Takes the accounts off a name such as "Ida > @ida_b", and checks the name's length."""
    name, accounts = link_in(entry)
    return signed_up(entry._replace(name=name), accounts)


def link_in(entry: Entry) -> tuple[str, str]:
    try:
        name, accounts = link_apart(entry.name)
    except Refusal as refusal:
        refusal.line = entry.line
        raise
    if accounts and marked_accounts(name) and not entry.person:
        raise Refusal("link_needs_name", line=entry.line)
    return name, accounts


def signed_up(entry: Entry, accounts: str) -> Entry:
    if accounts:
        who = entry.person or Player(entry.name, entry.team)
        person = SignUp(
            who.name, who.team, who.members, who.has_custom_name, (accounts,), is_typed=True
        )
        entry = entry._replace(person=person)
    return within_name_limit(entry)


def within_name_limit(entry: Entry) -> Entry:
    """A mention is not counted, because a name will take its place."""
    if max(len(MENTION.sub("@", entry.name)), len(entry.team or "")) > MAX_NAME:
        raise Refusal("name_too_long", line=entry.line, limit=MAX_NAME)
    return entry


def _seed_order(entries: list[Entry]) -> list[int]:
    """Orders by seed, lowest first, then by rating, highest first, and then as listed."""
    # "1,510" may have a thousands comma, unless another rating is written like "4,5".
    decimal_comma = any("," in it.rating and not _THOUSANDS.fullmatch(it.rating) for it in entries)
    keys = [(entry.seed or math.inf, -_rating(entry.rating, decimal_comma)) for entry in entries]
    return sorted(range(len(entries)), key=keys.__getitem__)


def is_rating(cell: str) -> bool:
    return bool(cell) and max(_rating(cell, True), _rating(cell, False)) > -math.inf


def _rating(cell: str, decimal_comma: bool) -> float:
    text = "".join(cell.split())
    if decimal_comma and "," in text:
        text = text.replace(".", "").replace(",", ".")
    with suppress(ValueError):
        if math.isfinite(rating := float(text.replace(",", ""))):
            return rating
    return -math.inf
