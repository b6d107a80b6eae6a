"""The entries in a list: one to a line, all on one line, or two to a line as matches."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from core.accounts import MENTION
from core.players import MAX_NAME, MAX_PLAYERS
from core.refusal import Refusal
from core.renaming import old_and_new_names
from core.roster.cells import ERROR_VALUE, Entry, capped, public_entry
from core.roster.rows import Row
from core.roster.words import VERSUS

MAX_LIST_CELLS = 10  # A list's row has a name and its contacts. A row with more is a table's.
# This finds "1. ", "2) ", "(3) ", "#4 ", "5.Ada", "6- ", "-Bo" and bullets, but not "50 Pence".
MARKER = re.compile(
    r"(?:\(?\d{1,5}[.):](?!\d)|#\d{1,5}\b[.:]?|\d{1,5} ?[-–](?= |$)"
    r"|[-*+–](?= |$)|-(?=[^\W_])|[•·●▪◦])\s*"
)
_VERSUS = re.compile(f" (?:{'|'.join(map(re.escape, VERSUS))}) ", re.IGNORECASE)
_SURE_VERSUS = re.compile(r" (?:vs\.?|versus) ", re.IGNORECASE)  # A "V" may be a middle initial.
# This finds the number in "Ida 1930", "Ida (1930)", "Ida - Elo: 1930" and "Ida 7.3.2012".
_LAST_NUMBER = re.compile(
    r"(?: ?[-–—|(] ?[^\W\d]{1,12} ?[:=] ?| ?[:|(\[] ?| [-–—] | )(\d+(?:[-./]\d+){0,2})\.?[)\]]?$"
)
_MENTION_RUN = re.compile(r"[0-9]>\s*<@")
_EACH_MENTION = re.compile(rf"{MENTION.pattern}|.+?(?={MENTION.pattern}|$)", re.MULTILINE)
_AT_NAMES = re.compile(r"@\S++(?: ++@\S++)++")


def list_entries(rows: Iterable[Row]) -> Iterator[Entry]:
    """A line with no name in it gives an empty name."""
    rows = capped(rows)
    start = list(islice(rows, 2))
    if len(start) == 1:
        yield from _with_names(_one_line(start[0]))
    else:
        for row in chain(start, rows):
            yield from _one_name(row)


def _one_line(row: Row) -> Iterator[Entry]:
    for cell in row.filled:
        names = re.finditer(r"\S+", cell) if _AT_NAMES.fullmatch(cell) else None
        for text in (name[0] for name in names) if names else split_mentions(cell):
            yield _line_entry(text, row.line)


def _one_name(row: Row) -> Iterator[Entry]:
    if len(filled := row.filled) > MAX_LIST_CELLS:
        raise Refusal("too_many_cells", line=row.line)
    texts = (text for cell in filled for text in split_mentions(cell))
    entries = _with_names(_line_entry(text, row.line) for text in capped(texts))
    if len(entries) > 1 and len(filled) > 1 and not MENTION.search(entries[1].name):
        raise Refusal("too_many_cells", line=row.line)
    yield from entries or [Entry(row.line, "")]


def _with_names(entries: Iterable[Entry]) -> list[Entry]:
    """A cell that held only a contact counts as removed from the name before it."""
    named: list[Entry] = []
    for entry in entries:
        if entry.name:
            named.append(entry)
        elif named and entry.had_contact:
            named[-1] = named[-1]._replace(had_contact=True)
        if len(named) > MAX_PLAYERS:  # That is refused, and one line could hold a million more.
            break
    return named


def split_mentions(cell: str) -> Iterator[str]:
    """Mentions side by side are separate players. With "/" between, or after ">", they are one."""
    if not _MENTION_RUN.search(cell) or old_and_new_names(cell):
        yield cell
        return
    for piece in _EACH_MENTION.finditer(cell):
        if not piece[0].rstrip().endswith(":") and not MARKER.fullmatch(piece[0]):
            yield piece[0]


def _line_entry(cell: str, line: int) -> Entry:
    entry = public_entry(cell, line)
    if len(MENTION.sub("@", entry.name)) > 2 * MAX_NAME + 20:  # Even a numbered match is shorter.
        raise Refusal("name_too_long", line=line, limit=MAX_NAME)
    return Entry(line, "") if ERROR_VALUE.fullmatch(entry.name) else entry


def unmarked(line: str) -> str:
    return line[marker.end() :] if (marker := MARKER.match(line)) else line


def without_markers(entries: list[Entry]) -> list[Entry]:
    """Only a list that is marked throughout loses its markers: "1. FC Köln" alone is a name."""
    counted = [
        re.match(r"(\d{1,5})(?: ?[-–](?: |(?=[^\W_]))| )(?=.)", entry.name) for entry in entries
    ]
    if all(count and count[1] == str(number) for number, count in enumerate(counted, 1)):
        markers = counted
    else:
        markers = [MARKER.match(entry.name) for entry in entries]
    if 2 * sum(map(bool, markers)) <= len(entries):
        return entries
    stripped = []
    for entry, marker in zip(entries, markers, strict=True):
        if not marker:
            raise Refusal("unmarked_line", line=entry.line)
        if name := entry.name[marker.end() :]:  # "8." alone is a place that nobody took.
            stripped.append(entry._replace(name=name))
    return stripped


def is_match(line: str) -> bool:
    return bool(_VERSUS.search(line))


def are_matches(lines: Sequence[str]) -> bool:
    """Says whether a list is a draw sheet: mostly matches, or half of it beyond doubt."""
    sure = sum(bool(_SURE_VERSUS.search(line)) for line in lines)
    return 2 * sum(map(is_match, lines)) > len(lines) or (sure > 1 and 2 * sure >= len(lines))


def in_pairs(lines: list[Entry]) -> list[Entry]:
    """Returns two entries for each line. A name alone on its line, or against a dash, has a bye."""
    return [
        Entry(line.line, name if name.strip("-–—") else "BYE")
        for line in lines
        for name in (*_VERSUS.split(line.name, maxsplit=1), "BYE")[:2]
    ]


def number_apart(line: str) -> tuple[str, str] | None:
    """Returns the name, and the number or date that ends the line."""
    found = _LAST_NUMBER.search(line, max(len(line) - 50, 1))
    return (line[: found.start()], found[1]) if found and not is_match(line) else None
