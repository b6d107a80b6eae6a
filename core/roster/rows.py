"""A roster's text as rows of cells. Rows are streamed, and each limit comes before the work."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from core.refusal import Refusal

MAX_LINES = 100_000
MAX_CELLS = 30_000  # One row may be a whole list, with an address beside each name.
DELIMITERS = "\t;,"
_SEP_LINE = re.compile(r'"?sep=([^\s"]|\t)"?[,;]*$', re.IGNORECASE | re.MULTILINE)
_FENCE = re.compile(r"```\w*")  # A list that was copied from a chat may have these.
_RULE = re.compile(r"[\s,;|:+]*+(?:([-=_–—─])\1\1|--?:? ?\||--[,;\t]--)[-=_–—─\s,;|:+]*+")
_QUOTED_START = re.compile(r'"([^",;\t]++)"([^",;\t]++)')  # "Ace" Kim is a name, but broken CSV.
_MARKUP = re.compile(
    r"\[([^\[\]\t]++)\]\([^()\t]*+\)|(?<![\w\\*])\*{1,3}+([^*\t]++)\*{1,3}+(?!\w)"
    r"|(?<![\w\\])_{1,3}+([^_\t]++)_{1,3}+(?!\w)|~~([^~\t]++)~~|`([^`\t]++)`"
)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def normalised(text: str, delimiters: str) -> tuple[list[str], str]:
    """Returns lines for the csv module, each keeping its number, and the delimiters to try."""
    for ending in ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(ending, "\n")
    text = text.removeprefix("\ufeff")
    if excel := _SEP_LINE.match(text):
        delimiters, text = excel[1], text[excel.end() :]
    # A spreadsheet may save a million empty rows below the last player.
    count = text.count("\n", 0, len(text.rstrip(DELIMITERS + " \n"))) + 1
    if count > MAX_LINES:
        raise Refusal("too_many_lines", limit=MAX_LINES)
    lines = text.split("\n", count)[:count]
    is_markdown = any("|" in line and _RULE.fullmatch(line) for line in lines)
    lines = [_cleaned(line) for line in lines]
    return ([_from_markdown(line) for line in lines], "\t") if is_markdown else (lines, delimiters)


def _cleaned(line: str) -> str:
    line = line.rstrip(" ")
    if _RULE.fullmatch(line) or _FENCE.fullmatch(line):
        return ""
    if quoted := _QUOTED_START.fullmatch(line):
        return f'"""{quoted[1]}""{quoted[2]}"'
    return line


def _from_markdown(line: str) -> str:
    tabbed = line.strip().removeprefix("|").replace("|", "\t").replace("\\\t", "|")
    for _ in range(2):  # A link may be bold.
        tabbed = _MARKUP.sub(lambda found: next(filter(None, found.groups())), tabbed)
    return re.sub(r"\\([*_`~\[\]])", r"\1", tabbed).removesuffix("\t")


def rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Yields the rows that are not empty."""
    line, cells_ahead = 1, 0

    def counted() -> Iterator[str]:
        nonlocal cells_ahead
        for text in lines:
            cells_ahead += text.count(delimiter)
            if cells_ahead > MAX_CELLS:
                raise Refusal("row_too_long", line=line, limit=MAX_CELLS)
            yield text + "\n"

    reader = csv.reader(counted(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line, cells_ahead = reader.line_num + 1, 0
    except csv.Error as error:
        if "limit" in str(error):
            raise Refusal("cell_too_long", line=line, limit=csv.field_size_limit()) from None
        raise Refusal("stray_quote", line=line) from None
