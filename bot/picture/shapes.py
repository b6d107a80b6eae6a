"""A laid-out picture as plain data: what it says and where, in columns and rows.

Cards stand at the left. Column c runs from edge c - 1 to edge c, where its matches join. `route` is
0 or 1 on whatever belongs to a marked player. `mirrored` is the right half of a two-sided panel.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Heading:
    round: str
    name: str = ""
    has_meeting: bool = False


@dataclass(frozen=True)
class Card:
    """A player; or with `is_blank`, somebody still to be known, such as "winner of 57"."""

    text: str
    row: float = 0
    prefix: str = ""  # This is a seed or a place.
    aside: str = ""  # This is a team, or the players who could fill a blank.
    route: int | None = None
    is_blank: bool = False
    is_out: bool = False
    is_champion: bool = False
    mirrored: bool = False


@dataclass(frozen=True)
class Branch:
    """The line on which a player comes to a match, through any byes."""

    start: int
    column: int
    row: float
    joint_row: float
    route: int | None
    name: str  # It is written along the line.
    is_out: bool
    is_played: bool
    badges: dict[int, str]  # A column may show a bye, or a numbered player's position.
    mirrored: bool


@dataclass(frozen=True)
class Joint:
    column: int
    row: float
    number: int | None
    is_meeting: bool
    is_ready: bool
    is_played: bool
    mirrored: bool

    @property
    def label(self) -> str:
        return f"{'✓' if self.is_played else ''}{self.number or ''}"


@dataclass(frozen=True)
class Ending:
    """Where the winner of a tree's last match goes."""

    start: int
    row: float
    route: int | None
    hint: str
    name: str
    is_champion: bool


@dataclass
class Panel:
    """Trees of matches on one side of the bracket, under one row of headings."""

    title: str = ""
    is_two_sided: bool = False
    headings: list[Heading] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)

    @property
    def rows(self) -> float:
        return max(card.row for card in self.cards) + 1
