"""The program that workbook.py runs: a workbook in, and its first sheet with rows out.

Its argument is the most characters to write. It stops just past that, for the caller to refuse.
"""

import csv
import io
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 90 * 2**20


def limit_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def first_sheet_with_rows(workbook: CalamineWorkbook) -> CalamineSheet | None:
    wanted = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    names = (it.name for it in workbook.sheets_metadata if (it.typ, it.visible) == wanted)
    return next((sheet for sheet in map(workbook.get_sheet_by_name, names) if sheet.start), None)


def as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).splitlines())  # so that a row's line is its number in the sheet


def main() -> None:
    limit_memory()
    room = int(sys.argv[1])
    sheet = first_sheet_with_rows(
        CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    )
    if not sheet or not sheet.start:
        return
    margin = [""] * sheet.start[1]  # columns keep their numbers too
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        writer = csv.writer(output, delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows():
            room -= writer.writerow([*margin, *map(as_text, row)] if any(map(str, row)) else [])
            if room < 0:
                return


if __name__ == "__main__":
    main()
