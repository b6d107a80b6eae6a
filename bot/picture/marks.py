"""What a picture is painted with. A white ground suits paper and both of Discord's themes."""

from typing import NamedTuple

PAPER, BAND, CARD, LINE, MUTED, INK = (
    "#ffffff",
    "#f3f5f8",
    "#e2e7ee",
    "#8f9bab",
    "#556070",
    "#1b2430",
)
FADED = "#78849a"
ROUTES = ("#0072b2", "#c85200")  # These stay apart with any common colour blindness.
MEETING, STAR = "#fff2c4", "#ffd23f"
Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    fill: str
    radius: float = 0
    rim: str | None = None


class Line(NamedTuple):
    points: list[Point]
    colour: str
    width: float


class Text(NamedTuple):
    left: float
    middle: float
    text: str
    size: int
    ink: str


class Painting(NamedTuple):
    width: int
    height: int
    marks: list[Box | Line | Text]  # They are painted from the back to the front.


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))
