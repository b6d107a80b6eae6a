"""The players in a list: one to a line, or all on one line."""

import re

from core.refusal import Refusal
from core.roster.cells import Entry, capped, public_text, rows

# "1. ", "2) ", "(3) ", "#4 ", "5.Ada", "-Bo" and bullets; not "50 Pence", "3.14" or "*star*".
_MARKER = re.compile(
    r"(?:\(?\d{1,5}[.):](?!\d)|#\d{1,5}\b[.:]?|[-*+–](?= |$)|-(?=[^\W_])|[•·●▪◦])\s*"
)


def list_entries(text: str, delimiters: str, after: int) -> list[Entry]:
    """Reads the lines after the given one."""
    # A word processor puts a tab after each number or bullet, which does not make a table.
    text = re.sub(r"(?m)^ *(\d{1,5}[.)]|[•·●▪◦*-])\t", r"\1 ", text)
    delimiter = max(delimiters, key=text.count)
    lines = list(capped(row for row in rows(text, delimiter) if row.line > after))
    if lines and len(lines[0].filled) == 1 and lines[0].filled[0].endswith(":"):  # a title
        del lines[0]
    entries = []
    for row in lines:
        names = [name for cell in capped(row.filled) if (name := public_text(cell, row.line))]
        if len(names) > 1 and len(lines) > 1:
            raise Refusal("no_header", line=row.line)
        entries += [Entry(row.line, name) for name in names or [""]]
    return _without_markers(entries)


def _without_markers(entries: list[Entry]) -> list[Entry]:
    """Only a list that is marked throughout loses its markers: "1. FC Köln" alone is a name."""
    if all(entry.name.startswith(f"{number} ") for number, entry in enumerate(entries, 1)):
        return [Entry(entry.line, entry.name.partition(" ")[2]) for entry in entries]
    markers = [_MARKER.match(entry.name) for entry in entries]
    if 2 * sum(map(bool, markers)) <= len(entries):
        return entries
    stripped = []
    for entry, marker in zip(entries, markers, strict=True):
        if not marker:
            raise Refusal("unmarked_line", line=entry.line)
        if name := entry.name[marker.end() :]:  # "8." alone is a place that nobody took
            stripped.append(Entry(entry.line, name))
    return stripped
