"""Turns measured panels into marks."""

from collections.abc import Sequence

from bot.picture.grid import (
    CHAMPION_DROP,
    HEADING,
    NAME,
    PAD,
    PANEL_TITLE,
    ROW,
    SMALL,
    TINY,
    Grid,
    pill_width,
)
from bot.picture.lettering import fitted, width
from bot.picture.marks import (
    BAND,
    CARD,
    FADED,
    INK,
    LINE,
    MEETING,
    MUTED,
    PAPER,
    ROUTES,
    STAR,
    Box,
    Line,
    Painting,
    Point,
    Text,
)
from bot.picture.shapes import Branch, Card, Ending, Joint

MARGIN, GAP = 16, 20
TITLE_SIZE, TITLE_HEIGHT, SUMMARY_HEIGHT, TITLE_ROOM = 44, 64, 56, 1000
TALL = 2200  # Panels that would be taller than this stand side by side.
THIN, PLAYED, THICK = 3, 4, 9
ABOVE_LINE, BELOW_LINE, LEADING = 23, 18, 33


class Arrangement:
    """The panels' places under the title, and the size of it all."""

    def __init__(self, title: str | None, summary: str, grids: Sequence[Grid]) -> None:
        self.title, self.summary = fitted(title or "", TITLE_SIZE, TITLE_ROOM), summary
        self.top = MARGIN + (TITLE_HEIGHT if title else 0) + SUMMARY_HEIGHT
        is_tall = sum(grid.height for grid in grids) > TALL
        is_abreast = is_tall and not any(it.on_paper or it.panel.is_two_sided for it in grids)
        self.placed: list[tuple[Grid, int, int]] = []
        x, y = MARGIN, self.top
        for grid in grids:
            self.placed.append((grid, x, y))
            x, y = (x + grid.width + GAP, y) if is_abreast else (x, y + grid.height + GAP)
        self.right = max(x + grid.width for grid, x, _ in self.placed)
        words = MARGIN + max(width(self.title, TITLE_SIZE), width(summary, SMALL))
        self.width = max(self.right, words) + MARGIN
        self.height = max(y + grid.height for grid, _, y in self.placed) + MARGIN

    def paint(self) -> Painting:
        painting = Painting(self.width, self.height, [])
        for text, size, y in (
            (self.title, TITLE_SIZE, MARGIN + TITLE_HEIGHT / 2),
            (self.summary, SMALL, self.top - SUMMARY_HEIGHT / 2),
        ):
            painting.marks.append(Text((self.width - width(text, size)) / 2, y, text, size, INK))
        indent = (self.width - MARGIN - self.right) // 2
        for grid, x, y in self.placed:
            _PanelPainter(painting, grid, (x + indent, y)).paint()
        return painting


class _PanelPainter:
    def __init__(self, painting: Painting, grid: Grid, corner: Point) -> None:
        self.marks, self.grid, self.panel = painting.marks, grid, grid.panel
        self.left, self.top = corner

    def paint(self) -> None:
        panel = self.panel
        self._text((0, PANEL_TITLE / 2), panel.title, NAME)
        for column in range(1, len(panel.headings) + 1):
            self._column(column)
        for branch in sorted(panel.branches, key=lambda branch: branch.route is not None):
            self._branch(branch)
        for ending in panel.endings:
            self._ending(ending)
        for joint in panel.joints:
            self._joint(joint)
        for card in panel.cards:
            self._card(card)

    def _text(self, at: Point, text: str, size: int, ink: str = INK, align: float = 0) -> None:
        """`align` is the share of the text that lies left of the point."""
        left = self.left + at[0] - align * width(text, size)
        self.marks.append(Text(left, self.top + at[1], text, size, ink))

    def _box(
        self,
        xs: Sequence[float],
        y: float,
        height: float,
        fill: str,
        radius: float = 8,
        rim: str | None = None,
    ) -> None:
        left, right, top = self.left + min(xs), self.left + max(xs), self.top + y - height / 2
        self.marks.append(Box(left, top, right, top + height, fill, radius, rim))

    def _pill(
        self, at: Point, text: str, size: int, fill: str, ink: str, rim: str | None = None
    ) -> None:
        (x, y), half = at, pill_width(text, size) / 2
        self._box((x - half, x + half), y, size + 8, fill, rim=rim)
        self._text(at, text, size, ink, align=0.5)

    def _line(self, points: list[Point], colour: str, thickness: int) -> None:
        self.marks.append(
            Line([(self.left + x, self.top + y) for x, y in points], colour, thickness)
        )

    def _way(self, points: list[Point], route: int | None, is_played: bool = False) -> None:
        if route is None:
            self._line(points, LINE, THIN)
        else:
            self._line(points, ROUTES[route], PLAYED if is_played else THICK)

    def _column(self, column: int) -> None:
        grid, heading = self.grid, self.panel.headings[column - 1]
        start, end = grid.edges[column - 1] if column > 1 else 0, grid.edges[column]
        spans = [(start, end)]
        if self.panel.is_two_sided and column == len(self.panel.headings):
            spans = [(start, grid.width - start)]
        elif self.panel.is_two_sided:
            spans.append((grid.width - end, grid.width - start))
        colour = MEETING if heading.has_meeting else BAND if column % 2 else PAPER
        for span in spans:
            self._box(span, (grid.top + grid.height) / 2, grid.height - grid.top, colour, radius=0)
            middle = sum(span) / 2
            self._text((middle, grid.top + 0.7 * HEADING), heading.round, SMALL, align=0.5)
            self._text((middle, grid.top + 1.6 * HEADING), heading.name, SMALL, MUTED, align=0.5)

    def _branch(self, branch: Branch) -> None:
        grid, y = self.grid, self.grid.y(branch.row)
        start, end = (
            grid.x(grid.edges[it], branch.mirrored) for it in (branch.start, branch.column)
        )
        points = [(start, y), (end, y), (end, grid.y(branch.joint_row))]
        self._way(points, branch.route, branch.is_played)
        colour = None if branch.route is None else ROUTES[branch.route]
        for column, badge in branch.badges.items():
            x = grid.x((grid.edges[column - 1] + grid.edges[column]) / 2, branch.mirrored)
            self._pill((x, y), badge, SMALL, colour or CARD, PAPER if colour else MUTED)
        x = start - grid.before_name if branch.mirrored else start + grid.before_name
        ink = FADED if branch.is_out else INK
        for text, rise in zip(
            grid.line_texts(branch.name), (ABOVE_LINE, -BELOW_LINE), strict=False
        ):
            self._text((x, y - rise), text, NAME, colour or ink, align=branch.mirrored)

    def _joint(self, joint: Joint) -> None:
        grid = self.grid
        x, y = grid.x(grid.edges[joint.column], joint.mirrored), grid.y(joint.row)
        if joint.is_meeting:
            self._box((x - 23, x + 23), y, 46, INK, radius=23)
            self._text((x, y), "★", NAME, STAR, align=0.5)
            beside = 25 + pill_width(joint.label, TINY) / 2
            x += beside if joint.mirrored else -beside
        if joint.is_played:
            self._pill((x, y), joint.label, TINY, CARD, MUTED)
        elif joint.number:
            fill, ink = (INK, PAPER) if joint.is_ready else (PAPER, INK)
            self._pill((x, y), joint.label, TINY, fill, ink, rim=LINE)

    def _ending(self, ending: Ending) -> None:
        grid = self.grid
        start, y = grid.edges[ending.start], grid.y(ending.row)
        if not self.panel.is_two_sided:
            self._way([(start, y), (grid.width - PAD, y)], ending.route)
            x, align = grid.edges[-1] + grid.before_name, 0.0
        elif ending.hint:
            self._way([(start, y), (start, y + (CHAMPION_DROP - 1) * grid.row)], ending.route)
            x, y, align = start, y + CHAMPION_DROP * grid.row, 0.5
        else:
            return
        lines, last = grid.line_texts(ending.name), y - ABOVE_LINE - 4 * ending.is_champion
        if ending.is_champion:
            wide, extra = max(width(it, NAME) for it in lines), LEADING * (len(lines) - 1)
            left = x - align * wide
            self._box((left - 8, left + wide + 8), last - extra / 2, NAME + 12 + extra, STAR)
        for higher, text in enumerate(reversed(lines)):
            self._text((x, last - higher * LEADING), text, NAME, align=align)
        self._text((x, y + ABOVE_LINE), ending.hint, SMALL, MUTED, align)

    def _card(self, card: Card) -> None:
        grid, y = self.grid, self.grid.y(card.row)
        xs = grid.x(PAD, card.mirrored), grid.x(grid.edges[0], card.mirrored)
        ground, ink, small_ink = STAR if card.is_champion else CARD, INK, MUTED
        if card.route is not None:
            ground, ink, small_ink = ROUTES[card.route], PAPER, PAPER
        elif card.is_blank:
            ground, ink, small_ink = PAPER, MUTED, INK
        elif card.is_out:
            ground, ink, small_ink = PAPER, FADED, FADED
        self._box(
            xs,
            y,
            grid.row - (8 if grid.row == ROW else 4),
            ground,
            rim=CARD if ground == PAPER else None,
        )

        left, (lines, size, aside, is_below) = min(xs) + grid.indent, grid.card_texts(card)
        self._text((left - PAD, y), card.prefix, SMALL, small_ink, align=1)
        first = y - (len(lines) + is_below - 1) / 2 * LEADING
        for number, text in enumerate(lines):
            middle, right = first + number * LEADING, left + width(text, size)
            self._text((left, middle), text, size, ink)
            if card.is_out:  # A line through the name shows in black and white too.
                self._line([(left, middle + 2), (right, middle + 2)], ink, 2)
        at = (left, middle + LEADING) if is_below else (right + PAD, middle + 2)
        self._text(at, aside, SMALL, small_ink)
