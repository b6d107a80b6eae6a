"""An .xlsx workbook as tab-separated text.

A small workbook can ask its reader for gigabytes, with one far-away cell, so the reader runs in a
process of its own with limits on time and memory.
"""

import json
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from core import Refusal
from core.players import MAX_NAME
from core.roster.structure import MAX_BYTES

MAX_UNZIPPED = 40 * 2**20
MAX_PARTS = 1000
MAX_SHEETS = 25
# On a busy host, the reader may wait much longer than it works.
WORK_SECONDS, CLOCK_SECONDS = 3, 20
READER = Path(__file__).with_name("workbook_reader.py")


class Worksheet(NamedTuple):
    text: str
    sheet_names: tuple[str, ...]  # Its own comes first.
    has_hidden_rows: bool


def is_workbook(content: bytes | str) -> bool:
    return content[:4] == b"PK\x03\x04"


def read_workbook(data: bytes, wanted: str | None) -> Worksheet:
    _check_archive(data)
    arguments = map(json.dumps, (MAX_BYTES, WORK_SECONDS, wanted))
    command = [sys.executable, "-P", str(READER), *arguments]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=CLOCK_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise Refusal("slow_workbook", seconds=CLOCK_SECONDS) from None
    except subprocess.CalledProcessError:
        raise Refusal("bad_workbook") from None
    first_line, _, text = done.stdout.decode().partition("\n")
    read, names, has_hidden_rows = json.loads(first_line)
    if wanted and not read:
        raise Refusal("no_such_sheet", typed=wanted, sheets=", ".join(names))
    # Unless a sheet was asked for, the sheets before the one that was read were empty.
    others = names if wanted else names[names.index(read) :] if read else []
    offered = dict.fromkeys([read or "", *others][:MAX_SHEETS])
    return Worksheet(text, tuple(name[:MAX_NAME] for name in offered), has_hidden_rows)


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise Refusal("bad_workbook") from None
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Refusal("not_text")
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNZIPPED:
        raise Refusal("workbook_too_big", mebibytes=MAX_UNZIPPED // 2**20)
