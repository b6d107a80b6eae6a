"""A roster as lines that an organiser can reorder, correct, delete and add to."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from core.accounts import SignUp, marked_accounts
from core.players import Player, loosely, without_sponsor
from core.roster.cells import Entry, public_text
from core.roster.lineup import lineup_of, within_name_limit
from core.roster.lists import MARKER, in_pairs
from core.roster.reader import Roster


def as_lines(roster: Roster) -> str:
    """A list of matches stays one, so that deleting a line upsets no other pair."""
    names = [player.name if player else "BYE" for player in roster.lineup]
    if roster.is_paired:
        pairs = zip_longest(names[::2], roster.lineup[1::2])
        names = [f"{a} vs {b.name}" if b else a for a, b in pairs]
    return "\n".join(names)


def edited(roster: Roster, text: str) -> Roster:
    """A line that still names a player, or reads `old > new`, keeps their team and members.

    `old > @username` gives them that account instead.
    """
    lines = [Entry(row, line.strip()) for row, line in enumerate(text.splitlines(), 1)]
    lines = [line for line in lines if line.name]
    lines = in_pairs(lines) if roster.is_paired else lines
    unclaimed = dict(enumerate(roster.players))
    lines = _claim_unchanged(lines, unclaimed)  # These are never taken for somebody else.
    for key in (loosely, _short_name):
        lines = _claim(lines, unclaimed, key)
    is_numbered = any(
        it.person and MARKER.match(it.name) and it.name != it.person.name for it in lines
    )
    entries = (_entry(line, is_numbered) for line in lines)
    lineup, repeats = lineup_of([entry for entry in entries if entry.name])
    if repeats:
        raise repeats
    while lineup[-1] is None:
        lineup.pop()
    notes = replace(roster.notes, is_draw_sheet=roster.is_paired or None in lineup)
    return replace(roster, lineup=tuple(lineup), notes=notes, doubts=(), repeats=None)


def _claim_unchanged(lines: list[Entry], unclaimed: dict[int, Player]) -> list[Entry]:
    """Of two with the same name, a line means the first who was listed after the line above.

    `old > new` takes its turn among those lines, if they leave somebody for it.
    """
    places, still_to_come = defaultdict[str, list[int]](list), Counter(it.name for it in lines)
    for place, player in unclaimed.items():
        places[player.name].append(place)
    claimed, place = [], 0
    for line in lines:
        still_to_come[line.name] -= 1
        name = line.name if line.name in places else line.name.partition(" > ")[0]
        free = places.get(name, [])
        if len(free) > still_to_come[name]:
            place = free.pop(bisect_left(free, place) % len(free))
            line = line._replace(person=unclaimed.pop(place))
        claimed.append(line)
    return claimed


def _claim(
    lines: list[Entry], unclaimed: dict[int, Player], key: Callable[[str], str]
) -> list[Entry]:
    """Gives each line the one unclaimed player whose name fits it, if there is just one."""
    fitting = defaultdict[str, list[int]](list)
    for place, player in unclaimed.items():
        fitting[key(player.name)].append(place)
    claimed = []
    for line in lines:
        old = line.name if key(line.name) in fitting else line.name.partition(" > ")[0]
        if not line.person and len(fitting.get(key(old), ())) == 1:
            line = line._replace(person=unclaimed.pop(fitting.pop(key(old))[0]))
        claimed.append(line)
    return claimed


def _short_name(name: str) -> str:
    return loosely(without_sponsor(_unmarked(name)))


def _unmarked(name: str) -> str:
    return name[marker.end() :] if (marker := MARKER.match(name)) else name


def _entry(line: Entry, is_numbered: bool) -> Entry:
    """A name that was not retyped is kept as it is, even if it reads as a BYE or a phone number."""
    name, person = _unmarked(line.name) if is_numbered else line.name, line.person
    if person and person.name in (line.name, name):
        return line._replace(name=person.name, team=person.team)
    old, _, becomes = name.partition(" > ")
    if accounts := marked_accounts(becomes):
        person = person or Player(public_text(old, line.line))
        signed_up = SignUp(person.name, person.team, accounts=accounts)
        return within_name_limit(Entry(line.line, person.name, person=signed_up))
    name = public_text((person and becomes) or name, line.line)
    return within_name_limit(
        Entry(line.line, name, person=person and replace(person, name=name, is_linked=True))
    )
