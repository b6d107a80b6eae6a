"""A sign-up list, as people really save one, to players in seed order."""

import re
from collections.abc import Iterable

from core.decoding import decode
from core.players import Player, caseless
from core.refusal import Refusal
from core.roster.cells import DELIMITERS, MAX_NAME, Entry, capped, normalised
from core.roster.headers import find_header
from core.roster.lists import list_entries
from core.roster.tables import table_entries

MAX_BYTES = 5 * 2**20


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal("file_too_big", mebibytes=MAX_BYTES // 2**20)


def read_roster(source: bytes | str) -> tuple[Player, ...]:
    """Refuses whatever is ambiguous. A refusal quotes no cell but a name or a seed."""
    check_size(len(source))
    text = normalised(source if isinstance(source, str) else decode(source))
    delimiters = DELIMITERS
    if excel := re.match(r'"?sep=([^\s"]|\t)"?[,;]*$', text, re.IGNORECASE | re.MULTILINE):
        delimiters, text = excel[1], text[excel.end() :]
    header = find_header(text, delimiters)
    if header and len(header.row.cells) > 1:
        return _in_seed_order(table_entries(text, header))
    return _in_seed_order(list_entries(text, delimiters, after=header.row.line if header else 0))


def _in_seed_order(entries: Iterable[Entry]) -> tuple[Player, ...]:
    names: dict[str, Entry] = {}
    seeds: dict[int, Entry] = {}
    for entry in capped(entries):
        line, name, team, seed = entry
        if not name:
            raise Refusal("no_name", line=line)
        if max(len(name), len(team or "")) > MAX_NAME:
            raise Refusal("name_too_long", line=line, limit=MAX_NAME)
        if (first := names.setdefault(caseless(name), entry)) is not entry:
            raise Refusal("duplicate_name", name=name, first=first.line, second=line)
        if seed and (first := seeds.setdefault(seed, entry)) is not entry:
            raise Refusal("duplicate_seed", seed=seed, first=first.line, second=line)
    if len(names) < 2:
        raise Refusal("too_few_players", count=len(names))
    seeded = [seeds[seed] for seed in sorted(seeds)]
    unseeded = [entry for entry in names.values() if not entry.seed]
    return tuple(Player(entry.name, entry.team) for entry in seeded + unseeded)
