"""Telling a saved draw from a workbook and from text."""

import re

from bot.files.workbook import is_workbook, workbook_text
from core.draw import Draw
from core.draw.record import check_record_size, read_record
from core.roster.columns import Choice
from core.roster.sheet import Sheet, check_size, open_sheet

_RECORD_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:')


def check_file_size(filename: str, size: int) -> None:
    (check_record_size if _is_json(filename) else check_size)(size)


def _is_json(filename: str) -> bool:
    return filename.lower().endswith(".json")


def open_file(content: bytes | str, filename: str, choice: Choice) -> Sheet | Draw:
    """A sheet of entrants, or a draw that was saved."""
    if isinstance(content, bytes) and (_is_json(filename) or _RECORD_START.match(content)):
        return read_record(content)
    check_size(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return open_sheet(workbook_text(content), choice.has_header, choice.header_keys, "\t")
    return open_sheet(content, choice.has_header, choice.header_keys)
