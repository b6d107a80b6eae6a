"""A laid-out picture as plain data: what it says and where, in columns and rows.

Column c runs from edge c - 1 to edge c, where its matches join. `route` is 0 or 1 on whatever
belongs to a marked player. `mirrored` is the right-hand half of a two-sided picture.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Heading:
    round: str
    name: str
    has_meeting: bool = False


@dataclass(frozen=True)
class Card:
    number: int | None
    name: str | None
    team: str | None
    row: float
    mirrored: bool
    route: int | None
    is_out: bool


@dataclass(frozen=True)
class Branch:
    """The line on which a player comes to a match, or passes a bye."""

    start: int  # an edge
    column: int
    row: float
    joint_row: float
    mirrored: bool
    route: int | None
    is_loose: bool = False  # fed from elsewhere, so it must not touch the match before it
    name: str = ""  # written along the line
    is_out: bool = False
    hint: str = ""  # such as "loser of 7", until there is a name
    badge: str = ""


@dataclass(frozen=True)
class Joint:
    column: int
    row: float
    mirrored: bool
    number: int | None
    is_meeting: bool


@dataclass(frozen=True)
class Ending:
    """Where the last match's winner goes: a box for the champion, or a line with a hint."""

    row: float
    route: int | None = None
    hint: str = ""
    is_box: bool = False
    name: str = ""


@dataclass
class Panel:
    """One side of the bracket."""

    title: str = ""
    is_two_sided: bool = False
    headings: list[Heading] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    ending: Ending = field(default_factory=lambda: Ending(0))

    @property
    def rows(self) -> float:
        return max(branch.row for branch in self.branches) + 1


@dataclass(frozen=True)
class Layout:
    title: str | None
    summary: str
    is_named: bool
    panels: list[Panel]
