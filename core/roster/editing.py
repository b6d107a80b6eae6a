"""A roster as lines that an organiser can reorder, correct, delete and add to."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest

from core.accounts import SignUp, marked_accounts, typed_link, without_sign_up
from core.players import Player, loosely, without_sponsor
from core.renaming import old_and_new_names
from core.roster.cells import Entry, public_entry
from core.roster.lineup import (
    are_in_different_teams,
    is_bye,
    lineup_of,
    link_in,
    signed_up,
    with_two_byes_running,
)
from core.roster.lists import MARKER, in_pairs, unmarked
from core.roster.reader import Roster, doubts_about_numbers
from core.roster.sheet import Doubt


def as_lines(roster: Roster) -> str:
    """A list of matches stays one, so that deleting a line upsets no other pair."""
    lines = list(map(_as_typed, roster.lineup))
    if roster.is_paired:
        pairs = zip_longest(lines[::2], roster.lineup[1::2])
        lines = [f"{a} vs {_as_typed(b)}" if b else a for a, b in pairs]
    return "\n".join(lines)


def _as_typed(player: Player | None) -> str:
    if not player:
        return "BYE"
    return f"{player.name} > {accounts}" if (accounts := typed_link(player)) else player.name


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
    doubts = _keep_corrected_rows(lines, roster.players)
    is_numbered = any(
        it.person and MARKER.match(it.name) and it.name != it.person.name for it in lines
    )
    entries = [entry for line in lines if (entry := _entry(line, is_numbered)).name]
    lineup, repeats = lineup_of(entries)
    if repeats:
        raise repeats
    doubts += tuple(doubts_about_numbers(entries))
    while lineup[-1] is None:
        lineup.pop()
    is_draw_sheet = roster.is_paired or roster.was_adjacent or None in lineup
    outgrew_pairs = roster.was_adjacent and _outgrew_pairs(roster.lineup, lineup, entries)
    notes = replace(roster.notes, is_draw_sheet=is_draw_sheet, outgrew_pairs=outgrew_pairs)
    return replace(roster, lineup=tuple(lineup), notes=notes, doubts=doubts, repeats=None)


def _outgrew_pairs(
    before: Sequence[Player | None], after: Sequence[Player | None], entries: list[Entry]
) -> bool:
    """Says whether added players give somebody two byes running, where nobody had them."""
    has_newcomer = any(not (entry.person or is_bye(entry.name)) for entry in entries)
    if not has_newcomer or len(after) <= len(before):
        return False
    return bool(with_two_byes_running(after)) and not with_two_byes_running(before)


def _keep_corrected_rows(lines: list[Entry], players: Sequence[Player]) -> tuple[Doubt, ...]:
    """Makes the one line that is left of adjacent rows stand for the latest of them."""
    index_of = {id(line.person): index for index, line in enumerate(lines)}  # Rows may be equal.
    names = defaultdict[str, list[str]](list)
    for name, group in groupby(players, key=lambda player: player.name):
        rows = list(group)
        left = [index_of[id(row)] for row in rows if id(row) in index_of]
        if len(rows) == 1 or len(left) != 1 or _are_different_players(rows, lines, left[0]):
            continue
        kept = _latest_full_row(rows)
        lines[left[0]] = lines[left[0]]._replace(person=kept)
        names["kept_last" if kept is rows[-1] else "kept_earlier"].append(name)
    return tuple(Doubt(code, tuple(about)) for code, about in names.items())


def _latest_full_row(rows: list[Player]) -> Player:
    """Passes over a row that lacks a team or an account, as it may only have been an addition."""
    full = rows
    if any(row.team for row in rows):
        full = [row for row in full if row.team]
    if any(isinstance(row, SignUp) for row in rows):
        full = [row for row in full if isinstance(row, SignUp)]
    return full[-1] if full else rows[0]


def _are_different_players(rows: list[Player], lines: list[Entry], index: int) -> bool:
    """Their teams may tell namesakes apart, or one may have been retyped beside the other."""
    new_beside = (it.name for it in lines[max(index - 1, 0) : index + 2] if not it.person)
    is_retyped = any(loosely(rows[0].name) in loosely(name) for name in new_beside)
    return is_retyped or are_in_different_teams(rows)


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
        name = next((it for it in _old_names(line) if it in places), "")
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
        old = next((it for it in _old_names(line) if key(it) in fitting), line.name)
        if not line.person and len(fitting.get(key(old), ())) == 1:
            line = line._replace(person=unclaimed.pop(fitting.pop(key(old))[0]))
        claimed.append(line)
    return claimed


def _old_names(line: Entry) -> list[str]:
    return [line.name, *(old for old, _ in old_and_new_names(line.name))]


def _short_name(name: str) -> str:
    return loosely(without_sponsor(unmarked(name)))


def _entry(line: Entry, is_numbered: bool) -> Entry:
    """A name that was not retyped is kept as it is, even if it reads as a BYE or a phone number."""
    name, person = unmarked(line.name) if is_numbered else line.name, line.person
    if person and typed_link(person):  # The line says whether that link stays.
        person = without_sign_up(person)
    if person and person.name in (line.name, name):
        return line._replace(name=person.name, team=person.team, person=person)
    name, accounts = link_in(line._replace(name=name))
    if not person:
        return signed_up(public_entry(name, line.line), accounts)
    cuts = (
        new for old, new in old_and_new_names(name) if _short_name(old) == _short_name(person.name)
    )
    entry = Entry(line.line, person.name)
    if new_name := next(cuts, "" if accounts else name):
        entry = public_entry(new_name, line.line)
        person = _renamed(person, entry.name)
    return signed_up(entry._replace(person=person), accounts)


def _renamed(player: Player, name: str) -> Player:
    """A player who was listed as `@username` keeps that account under the new name."""
    if player.members or isinstance(player, SignUp):
        return replace(player, name=name, has_custom_name=True)
    if marked_accounts(player.name) and not marked_accounts(name):
        return SignUp(name, player.team, cells=(player.name,), is_typed=True)
    return replace(player, name=name)
