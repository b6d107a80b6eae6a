"""This module measures a panel's columns and rows in pixels."""

from itertools import accumulate

from bot.picture.lettering import fitted, fitted_name, width
from bot.picture.shapes import Card, Panel

# These are font sizes. In the widest picture, a name is 9 pixels high on a phone.
NAME, SMALL, TINY = 32, 26, 23
ROW, PAD, PANEL_TITLE = 56, 12, 52
HEADING = 34
CARD_ROOM, LINE_ROOM = 440, 230  # A name gets this room on a card, and along a line.
PAPER_ROOMS = 290, 190  # With these rooms, five columns fit A4.
LEAST_ASIDE = 90
NARROWEST = 52
JOINT_ROOM = 40  # This lies between a match's number and the winner's name.
CHAMPION_DROP = 2.5  # A two-sided panel names its champion this many rows below the final.


def pill_width(text: str, size: int) -> int:
    return max(width(text, size) + 14, size + 10)


class Grid:
    """On paper, every card and line has room to write a name."""

    def __init__(self, panel: Panel, on_paper: bool) -> None:
        self.panel, self.on_paper = panel, on_paper
        heading_lines = max((2 if it.name else 1 for it in panel.headings), default=0)
        self.top = PANEL_TITLE if panel.title else 0
        self.first_row = self.top + heading_lines * HEADING + PAD
        prefixes = max(width(card.prefix, SMALL) for card in panel.cards)
        self.indent = PAD + (prefixes + PAD if prefixes else 0)
        self.card_room, self.line_room = PAPER_ROOMS if on_paper else (CARD_ROOM, LINE_ROOM)
        widest = self.card_room if on_paper else max(map(self._text_width, panel.cards))
        columns = map(self._column_width, range(1, len(panel.headings) + 1))
        self.edges = list(accumulate(columns, initial=PAD + self.indent + widest + PAD))

        rows, self.width = panel.rows, self.edges[-1] + self._tail_width()
        if panel.is_two_sided:
            rows, self.width = (
                max(rows, panel.endings[0].row + CHAMPION_DROP + 2),
                2 * self.edges[-1],
            )
        self.height = round(self.first_row + rows * ROW + PAD)

    def x(self, from_left: float, mirrored: bool) -> float:
        return self.width - from_left if mirrored else from_left

    def y(self, row: float) -> float:
        return self.first_row + (row + 0.5) * ROW

    def card_texts(self, card: Card) -> tuple[str, int, str]:
        """Returns a card's main text, that text's size, and as much of its aside as fits."""
        size = SMALL if card.is_blank else NAME
        text = fitted_name(card.text, size, self.card_room)
        room = self.card_room - width(text, size) - PAD
        return text, size, fitted(card.aside, SMALL, room) if room >= LEAST_ASIDE else ""

    def line_text(self, name: str) -> str:
        return name and fitted_name(name, NAME, self.line_room)

    def _text_width(self, card: Card) -> int:
        text, size, aside = self.card_texts(card)
        return width(text, size) + (PAD + width(aside, SMALL) if aside else 0)

    def _name_width(self, name: str) -> int:
        return self.line_room if self.on_paper else width(self.line_text(name), NAME)

    def _column_width(self, column: int) -> int:
        panel, heading = self.panel, self.panel.headings[column - 1]
        # The first heading also has the room above the cards.
        texts = [heading.round, heading.name] if column > 1 else []
        texts += [it.badges[column] for it in panel.branches if column in it.badges]
        needs = [NARROWEST, *(width(text, SMALL) + 2 * PAD for text in texts)]
        needs += [
            pill_width(str(it.number), TINY) + 6 for it in panel.joints if it.column == column
        ]
        needs += [
            2 * JOINT_ROOM + 20 for it in panel.joints if it.column == column and it.is_meeting
        ]
        for branch in panel.branches:
            if branch.start == column - 1 > 0 and (branch.name or self.on_paper):
                needs.append(JOINT_ROOM + self._name_width(branch.name) + 2 * PAD)
        return max(needs)

    def _tail_width(self) -> int:
        needs = (max(self._name_width(it.name), width(it.hint, SMALL)) for it in self.panel.endings)
        return max((JOINT_ROOM + need + 2 * PAD for need in needs), default=0)
