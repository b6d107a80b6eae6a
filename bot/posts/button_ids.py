"""The ids of a post's buttons, which are stored with it. Read each format for ever."""

import re
from dataclasses import dataclass
from enum import StrEnum

from core.bracket import Pairing
from core.draw.draw import Draw
from core.draw.older import read_format_1
from core.draw.record import RECORD, read_record
from core.draw.revisions import revision

_IDS = (
    re.compile(r"draw:1:(?P<pairing>adjacent|seeded):(?P<action>meet|path)"),
    re.compile(r"draw:[234]:(?P<action>meet|path|full)"),
    re.compile(
        r"draw:[234]:(?P<action>results|change):(?P<author>\d+):(?P<revision>\d+\.\w+)"
        r"(?::(?P<post>\d+))?"
    ),
    re.compile(r"draw:4:(?P<action>report):(?P<post>\d+):(?P<announcement>\d+)"),
)


class Action(StrEnum):
    MEET = "meet"
    PATH = "path"
    RESULTS = "results"
    CHANGE = "change"
    FULL = "full"
    REPORT = "report"  # This one is under a call, and the others are on the post.

    @property
    def is_question(self) -> bool:
        return self in (Action.MEET, Action.PATH, Action.FULL)


@dataclass(frozen=True)
class Button:
    action: Action
    pairing: str | None = None  # Only format 1 keeps the pairing in its ids.
    # An organiser's form must open at once, so its button knows these without the record.
    author: str | None = None
    revision: str = ""
    post: str | None = None  # A button under a call, and any form that it opens, name the post.
    announcement: str = ""

    @property
    def files(self) -> tuple[str, ...]:
        """Returns the record's possible names. A post may have migrated since a form opened."""
        return ("draw.txt",) if self.pairing else (RECORD, "draw.json")

    def read(self, data: bytes) -> Draw:
        return read_format_1(data, Pairing(self.pairing)) if self.pairing else read_record(data)


def button_id(draw: Draw, action: Action) -> str:
    if action.is_question:
        return f"draw:4:{action}"
    return f"draw:4:{action}:{draw.author or 0}:{revision(draw.changes)}"


def report_id(post_id: int, announcement_id: int) -> str:
    return f"draw:4:{Action.REPORT}:{post_id}:{announcement_id}"


def parse_button(custom_id: str) -> Button | None:
    for pattern in _IDS:
        if match := pattern.fullmatch(custom_id):
            parts = match.groupdict()
            return Button(Action(parts.pop("action")), **parts)
    return None
