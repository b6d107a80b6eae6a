"""A revision names a state of a draw, so that a form can say which one it showed."""

import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from zlib import crc32

from core.draw.changes import Change, Won
from core.draw.draw import Draw
from core.draw.record import change_json
from core.refusal import Refusal


def revision(changes: Sequence[Change]) -> str:
    """Returns the number of changes and their checksum. Format 2's ids need short results here."""
    fields = [change_json(it)[: 2 if isinstance(it, Won) else None] for it in changes]
    return f"{len(changes)}.{crc32(json.dumps(fields).encode()):x}"


def as_of(draw: Draw, wanted: str) -> Draw:
    """Returns the draw as a form showed it, or refuses if that state has since been lost."""
    count = int(wanted.partition(".")[0])
    ends = accumulate(len(submission.changes) for submission in draw.log)
    earlier = replace(draw, log=draw.log[: sum(end <= count for end in ends)])
    if revision(earlier.changes) != wanted:
        raise Refusal("stale_form")
    return earlier
