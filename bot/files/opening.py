"""Telling a saved draw from a workbook and from text."""

from bot.files.workbook import is_workbook, workbook_text
from core.draw import Draw
from core.draw.record import MAX_RECORD_BYTES, check_record_size, is_record, read_record
from core.roster.columns import Choice
from core.roster.sheet import Sheet, check_size, open_sheet

RECORD_EXTENSIONS = (".bracket", ".json")


def check_file_size(filename: str, size: int) -> None:
    """Before it is fetched, when any file may yet turn out to be a saved draw."""
    if size > MAX_RECORD_BYTES:
        (check_record_size if filename.lower().endswith(RECORD_EXTENSIONS) else check_size)(size)


def open_file(content: bytes | str, filename: str, choice: Choice) -> Sheet | Draw:
    """A sheet of entrants, or a draw that was saved. Only a damaged one goes by its name."""
    if isinstance(content, bytes) and (
        is_record(content) or filename.lower().endswith(RECORD_EXTENSIONS)
    ):
        return read_record(content)
    check_size(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return open_sheet(workbook_text(content), choice.has_header, choice.header_keys, "\t")
    return open_sheet(content, choice.has_header, choice.header_keys)
