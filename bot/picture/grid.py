"""Measures a panel's columns and rows in pixels."""

from itertools import accumulate
from typing import NamedTuple

from bot.picture.lettering import fitted, fitted_name, in_two_lines, width
from bot.picture.shapes import Card, Panel

# These are font sizes. In the widest picture, a name is 9 pixels high on a phone.
NAME, SMALL, TINY = 32, 26, 23
ROW, PAD, PANEL_TITLE = 56, 12, 52
TIGHT_ROW = 44  # With this, both sides of 32 players fit a phone.
TWO_LINE_ROW, THREE_LINE_ROW = 76, 109
HEADING = 34
LEAST_ASIDE = 90
NARROWEST = 52
JOINT_ROOM = 40  # This lies between a match's number and the winner's name.
CHAMPION_DROP = 2.5  # A two-sided panel names its champion this many rows below the final.


class Rooms(NamedTuple):
    """The width that a name may have on a card, and along a line."""

    card: int
    line: int


SCREEN_ROOMS = Rooms(440, 230)


class CardText(NamedTuple):
    lines: list[str]
    size: int
    aside: str  # This is small print beside a name, such as the player's team.
    is_aside_below: bool = False  # It has a line of its own, and does not follow the name.

    @property
    def width(self) -> int:
        *upper, last = (width(line, self.size) for line in self.lines)
        aside = width(self.aside, SMALL)
        if self.is_aside_below or not aside:
            return max(*upper, last, aside)
        return max([*upper, last + PAD + aside])


def whole_texts(card: Card, row: int) -> list[CardText]:
    """Returns the ways to set a card with nothing cut in a row of this height, plainest first."""
    size = SMALL if card.is_blank else NAME
    most_lines = 1 + (row >= TWO_LINE_ROW) + (row >= THREE_LINE_ROW)
    if most_lines == 1:
        return [CardText([card.text], size, card.aside)]
    ways = (
        CardText(lines, size, card.aside, is_below)
        for lines in ([card.text], [*in_two_lines(card.text, size)])
        for is_below in (False, True)
    )
    return [way for way in ways if len(way.lines) + way.is_aside_below <= most_lines]


def pill_width(text: str, size: int) -> int:
    return max(width(text, size) + 14, size + 10)


class Grid:
    """On paper, a card or a line has all its room even if it is empty, to write a name in."""

    def __init__(self, panel: Panel, row: int = ROW, paper: Rooms | None = None) -> None:
        self.panel, self.row = panel, row
        self.on_paper, self.rooms = paper is not None, paper or SCREEN_ROOMS
        heading_lines = max((2 if it.name else 1 for it in panel.headings), default=0)
        self.top = PANEL_TITLE if panel.title else 0
        self.first_row = self.top + heading_lines * HEADING + PAD
        prefixes = max(width(card.prefix, SMALL) for card in panel.cards)
        self.indent = PAD + (prefixes + PAD if prefixes else 0)
        # A match's number overhangs the names on either side of it.
        overhang = max((pill_width(it.label, TINY) // 2 + 2 for it in panel.joints), default=0)
        self.before_name, self._after_name = max(JOINT_ROOM, overhang), max(2 * PAD, overhang)
        widest = self.rooms.card if paper else max(self.card_texts(it).width for it in panel.cards)
        columns = map(self._column_width, range(1, len(panel.headings) + 1))
        self.edges = list(accumulate(columns, initial=PAD + self.indent + widest + PAD))

        rows, self.width = panel.rows, self.edges[-1] + self._tail_width()
        if panel.is_two_sided:
            rows, self.width = (
                max(rows, panel.endings[0].row + CHAMPION_DROP + 2),
                2 * self.edges[-1],
            )
        self.height = round(self.first_row + rows * row + PAD)

    def x(self, from_left: float, mirrored: bool) -> float:
        return self.width - from_left if mirrored else from_left

    def y(self, row: float) -> float:
        return self.first_row + (row + 0.5) * self.row

    def card_texts(self, card: Card) -> CardText:
        """If a card cannot be whole, its aside gets only what its main text leaves."""
        for way in whole_texts(card, self.row):
            if way.width <= self.rooms.card:
                return way
        size = SMALL if card.is_blank else NAME
        lines = _lines(card.text, size, self.rooms.card, may_break=self.row >= TWO_LINE_ROW)
        room = self.rooms.card - width(lines[-1], size) - PAD
        return CardText(lines, size, fitted(card.aside, SMALL, room) if room >= LEAST_ASIDE else "")

    def line_texts(self, name: str) -> list[str]:
        # In tighter rows, a name's second line would seem to belong to the name below.
        may_break = self.on_paper and self.row >= TIGHT_ROW
        return _lines(name, NAME, self.rooms.line, may_break) if name else []

    def _name_width(self, name: str) -> int:
        return self.rooms.line if self.on_paper else width("".join(self.line_texts(name)), NAME)

    def _column_width(self, column: int) -> int:
        panel, heading = self.panel, self.panel.headings[column - 1]
        # The first heading also has the room above the cards.
        texts = [heading.round, heading.name] if column > 1 else []
        texts += [it.badges[column] for it in panel.branches if column in it.badges]
        needs = [NARROWEST, *(width(text, SMALL) + 2 * PAD for text in texts)]
        needs += [pill_width(it.label, TINY) + 6 for it in panel.joints if it.column == column]
        needs += [
            2 * JOINT_ROOM + 20 for it in panel.joints if it.column == column and it.is_meeting
        ]
        for branch in panel.branches:
            if branch.start == column - 1 > 0 and (branch.name or self.on_paper):
                needs.append(self.before_name + self._name_width(branch.name) + self._after_name)
        return max(needs)

    def _tail_width(self) -> int:
        needs = (max(self._name_width(it.name), width(it.hint, SMALL)) for it in self.panel.endings)
        return max((self.before_name + need + 2 * PAD for need in needs), default=0)


def _lines(name: str, size: int, room: int, may_break: bool) -> list[str]:
    is_broken = may_break and width(name, size) > room
    lines = in_two_lines(name, size) if is_broken else [name]
    return [fitted_name(line, size, room) for line in lines]
