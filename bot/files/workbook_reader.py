"""The program that workbook.py runs: a workbook in, and a line of JSON and one sheet's rows out.

Its arguments, in JSON, are the most characters to write, the most seconds of processor time, and
the sheet wanted. It stops just past the first limit, for the caller to refuse.
"""

import csv
import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from posixpath import join
from xml.etree.ElementTree import XML, ParseError
from zipfile import ZIP_DEFLATED, ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 90 * 2**20
_VALUE, _ERROR = re.compile(rb"[<:](?:v|is)>"), b' t="e"'
_HIDDEN_ROW = re.compile(rb'row [^<>]{0,300}hidden="(?:1|true)"')


def limit_resources(seconds: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows lacks all, and macOS the last.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def prepared(data: bytes) -> tuple[bytes, int]:
    """Returns the workbook, and how many of its sheets have cells.

    calamine would give an error value such as #N/A as an empty cell, so those are marked as text.
    """
    with ZipFile(io.BytesIO(data)) as old:
        sheets = [name for name in old.namelist() if "worksheets/" in name]
        filled = sum(bool(_VALUE.search(old.read(name))) for name in sheets)
        if not any(_ERROR in old.read(name) for name in sheets):
            return data, filled
        with ZipFile(output := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(_ERROR, b' t="str"'))
    return output.getvalue(), filled


def sheet_names(workbook: CalamineWorkbook) -> list[str]:
    wanted = SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible
    return [it.name for it in workbook.sheets_metadata if (it.typ, it.visible) == wanted]


def sheets_with_hidden_rows(data: bytes) -> Iterator[str]:
    """calamine does not tell, so this reads each sheet's own part. An empty row does not count."""
    with suppress(KeyError, ParseError), ZipFile(io.BytesIO(data)) as book:  # An .xlsb lacks these.
        links = XML(book.read("xl/_rels/workbook.xml.rels"))
        parts = {it.get("Id"): join("/xl", it.get("Target", "")).lstrip("/") for it in links}
        for sheet in XML(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next((id_ for key, id_ in sheet.items() if key.endswith("}id")), "")
            xml = book.read(parts[link])
            starts = (row.end() for row in _HIDDEN_ROW.finditer(xml))
            if any(_VALUE.search(xml, start, xml.find(b"row", start)) for start in starts):
                yield sheet.get("name", "")


def rows_of(sheet: CalamineSheet) -> Iterator[list[str]]:
    """A merged cell fills its column in each of its rows that has anything else."""
    margin = [""] * sheet.start[1] if sheet.start else []  # Columns keep their numbers too.
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        merges.setdefault(top, []).append((column, bottom))
    filling: dict[int, tuple[str, int]] = {}
    for index, cells in enumerate(sheet.iter_rows()):
        if not any(map(str, cells)):
            yield []
            continue
        row = [*margin, *map(as_text, cells)]
        for column, (text, bottom) in filling.items():
            row[column] = text if index <= bottom else row[column]
        merged = merges.get(index, ())
        filling |= {column: (row[column], bottom) for column, bottom in merged if column < len(row)}
        yield row


def as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return " ".join(str(cell).splitlines())  # Each row must stay on one line.


def main() -> None:
    room, seconds, wanted = map(json.loads, sys.argv[1:])
    limit_resources(seconds)
    data, filled = prepared(sys.stdin.buffer.read())
    hiding = set(sheets_with_hidden_rows(data))  # A loaded sheet would leave no memory for this.
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = sheet_names(workbook)
    alike = [it for it in names if not wanted or it.casefold().strip() == wanted.casefold().strip()]
    fitting = [wanted] if wanted in names else alike
    sheet = next(
        (it for it in map(workbook.get_sheet_by_name, fitting) if it.start or wanted), None
    )
    if sheet and filled == 1:  # The others are empty, and not worth offering.
        names = [sheet.name]
    read = sheet.name if sheet else None
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as output:
        output.write(json.dumps([read, names, read in hiding]) + "\n")
        writer = csv.writer(output, delimiter="\t", lineterminator="\n")
        for row in rows_of(sheet) if sheet and sheet.start else ():
            room -= writer.writerow(row)
            if room < 0:
                return


if __name__ == "__main__":
    main()
