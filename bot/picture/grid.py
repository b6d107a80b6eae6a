"""Measuring: from a panel's columns and rows to pixels."""

from itertools import accumulate
from math import ceil

from bot.picture.lettering import fitted, width
from bot.picture.shapes import Panel

LARGE, SMALL, TINY = 30, 22, 18  # font sizes
MARGIN, PAD, HEADINGS, PANEL_TITLE = 28, 12, 84, 52
NAME_ROOM = 310  # on a card
NARROW_COLUMN, WRITING_COLUMN, CHAMPION_BOX = 108, 220, 250
CROWDED_COLUMN = 176  # for names in the largest pictures, which cost 5 bytes a pixel to make
JOINT_ROOM = 26  # between a match's number and the text on the line that leaves it
CHAMPION_DROP = 2  # rows below the final, where a two-sided picture has its box


class Grid:
    def __init__(self, panel: Panel, is_named: bool, top: int, least_width: int) -> None:
        self.panel, self.is_named = panel, is_named
        self.top = top + (PANEL_TITLE if panel.title else 0)
        self.row_height = self._row_height()
        self.indent = (
            width(str(max((it.number or 0 for it in panel.cards), default=0)), SMALL) + 2 * PAD
        )
        self.card = self._card_width()
        self.tail = self._tail_width()
        columns = [self._column_width(column) for column in range(1, len(panel.headings) + 1)]
        self.edges = [MARGIN + self.card + it for it in accumulate(columns, initial=0)]
        if self.width < least_width:  # stretch to fill the title
            extra = ceil((least_width - self.width) / len(columns))
            self.edges = [edge + extra * index for index, edge in enumerate(self.edges)]

    @property
    def width(self) -> int:
        return (
            2 * self.edges[-1] if self.panel.is_two_sided else self.edges[-1] + self.tail + MARGIN
        )

    @property
    def bottom(self) -> int:
        rows = self.panel.rows
        if self.panel.is_two_sided and self.panel.ending.is_box:
            rows = max(rows, self.panel.ending.row + CHAMPION_DROP + 2)
        return round(self.top + HEADINGS + rows * self.row_height + MARGIN)

    def x(self, from_left: float, mirrored: bool) -> float:
        return self.width - from_left if mirrored else from_left

    def y(self, row: float) -> float:
        return self.top + HEADINGS + (row + 0.5) * self.row_height

    def _row_height(self) -> int:
        if any(card.team for card in self.panel.cards):
            return 76 if self.panel.rows <= 32 else 70
        if self.panel.rows <= 8:
            return 68
        return 56 if self.is_named and self.panel.rows <= 32 else 48

    def _card_width(self) -> int:
        cards = self.panel.cards
        if not cards:
            return 0
        if not self.is_named:
            return width(f"#{max(card.number or 0 for card in cards)}", LARGE) + 2 * PAD
        names = (width(fitted(card.name or "", LARGE, NAME_ROOM), LARGE) for card in cards)
        teams = (width(fitted(card.team or "", SMALL, NAME_ROOM), SMALL) for card in cards)
        return self.indent + max(*names, *teams, LARGE) + PAD

    def _column_width(self, column: int) -> int:
        heading = self.panel.headings[column - 1]
        branches = [branch for branch in self.panel.branches if branch.column == column]
        texts = [heading.round, heading.name, *(branch.badge for branch in branches)]
        hints = (width(branch.hint, SMALL) + 2 * JOINT_ROOM for branch in branches)
        least = NARROW_COLUMN
        if self.is_named and (column > 1 or not self.panel.cards):
            least = WRITING_COLUMN if self.panel.rows <= 32 else CROWDED_COLUMN
        return max(least, *hints, *(width(text, SMALL) + 2 * PAD for text in texts))

    def _tail_width(self) -> int:
        if self.panel.ending.is_box:
            return JOINT_ROOM + PAD + CHAMPION_BOX
        return 2 * JOINT_ROOM + width(self.panel.ending.hint, SMALL)
