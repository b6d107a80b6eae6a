"""A roster as lines that an organiser can reorder, correct, delete and add to."""

from dataclasses import replace
from itertools import zip_longest

from core.players import Player, loosely
from core.roster.cells import Entry, public_text
from core.roster.lineup import lineup_of, within_name_limit
from core.roster.lists import in_pairs
from core.roster.reader import Roster


def as_lines(roster: Roster) -> str:
    """A list of matches stays one, so that deleting a line upsets no other pair."""
    names = [player.name if player else "BYE" for player in roster.lineup]
    if roster.is_paired:
        pairs = zip_longest(names[::2], names[1::2], fillvalue="BYE")
        names = [a if b == "BYE" else f"{a} vs {b}" for a, b in pairs]
    return "\n".join(names)


def edited(roster: Roster, text: str) -> Roster:
    """A line that still names a player, or reads `old > new`, keeps their team and members."""
    exact = {player.name: player for player in roster.players}
    loose = {loosely(player.name): player for player in roster.players}
    lines = [Entry(row, public_text(line, row)) for row, line in enumerate(text.splitlines(), 1)]
    lines = [line for line in lines if line.name]

    entries, kept = [], {}
    for entry in in_pairs(lines) if roster.is_paired else lines:
        name, player = entry.name, exact.get(entry.name) or loose.get(loosely(entry.name))
        old, _, new = name.partition(" > ")
        if not player and (player := loose.get(loosely(old))):
            name = new
        entries.append(within_name_limit(entry._replace(name=name)))
        kept[name] = player or Player(name)
    lineup = [
        player and replace(kept.get(player.name, player), name=player.name)
        for player in lineup_of(entries)
    ]
    while lineup[-1] is None:
        lineup.pop()
    notes = replace(roster.notes, is_draw_sheet=roster.is_paired or None in lineup)
    return replace(roster, lineup=tuple(lineup), notes=notes, doubts=())
