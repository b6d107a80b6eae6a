"""Where a sheet was read one way, and could have been meant another."""

from typing import Literal, NamedTuple


class Doubt(NamedTuple):
    code: Literal[
        "lone_lines",
        "other_sheets",
        "code_page",
        "tied_seeds",
        "second_column",
        "note_or_player",
        "team_event",
    ]
    about: tuple[str, ...] = ()  # the lines, sheets or seeds that raise it
