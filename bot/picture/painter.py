"""Paints a laid-out bracket."""

from bot.picture.canvas import (
    BAND,
    CARD,
    INK,
    LINE,
    MEETING,
    MUTED,
    PAPER,
    ROUTES,
    STAR,
    Canvas,
    Point,
)
from bot.picture.grid import (
    CHAMPION_BOX,
    CHAMPION_DROP,
    JOINT_ROOM,
    LARGE,
    MARGIN,
    NAME_ROOM,
    PAD,
    PANEL_TITLE,
    SMALL,
    TINY,
    Grid,
)
from bot.picture.lettering import fitted, width
from bot.picture.shapes import Branch, Card, Joint, Layout

TITLE_SIZE, TITLE_HEIGHT, SUMMARY_HEIGHT = 44, 64, 84
THIN, THICK = 3, 9
ABOVE_LINE = 19


def paint(layout: Layout, file_type: str) -> bytes:
    top = SUMMARY_HEIGHT + (TITLE_HEIGHT if layout.title else 0)
    least_width = width(layout.summary, LARGE) + 2 * MARGIN
    grids: list[Grid] = []
    for panel in layout.panels:
        grids.append(Grid(panel, layout.is_named, grids[-1].bottom if grids else top, least_width))
    full_width = max(grid.width for grid in grids)

    canvas = Canvas((full_width, grids[-1].bottom))
    if layout.title:
        title = fitted(layout.title, TITLE_SIZE, full_width - 2 * MARGIN)
        canvas.text((full_width / 2, TITLE_HEIGHT - PAD), title, TITLE_SIZE)
    canvas.text((full_width / 2, top - SUMMARY_HEIGHT / 2), layout.summary, LARGE)
    for grid in grids:
        _PanelPainter(canvas, grid).paint()
    return canvas.saved(file_type)


class _PanelPainter:
    def __init__(self, canvas: Canvas, grid: Grid) -> None:
        self.canvas, self.pen, self.grid, self.panel = canvas, canvas.pen, grid, grid.panel

    def paint(self) -> None:
        """From the back to the front."""
        panel = self.panel
        self.canvas.text(
            (MARGIN - PAD, self.grid.top - PANEL_TITLE / 2), panel.title, LARGE, align=0
        )
        for column in range(1, len(panel.headings) + 1):
            self._column(column)
        for branch in sorted(panel.branches, key=lambda it: it.route is not None):
            self._line(self._points(branch), branch.route)
        self._ending()
        for branch in panel.branches:
            self._lettering(branch)
        for joint in panel.joints:
            self._joint(joint)
        for card in panel.cards:
            self._card(card)

    def _column(self, column: int) -> None:
        grid, heading = self.grid, self.panel.headings[column - 1]
        start, end = grid.edges[column - 1] if column > 1 else MARGIN - PAD, grid.edges[column]
        spans = [(start, end)]
        if self.panel.is_two_sided and column == len(self.panel.headings):
            spans = [(start, grid.width - start)]
        elif self.panel.is_two_sided:
            spans.append((grid.width - end, grid.width - start))
        colour = MEETING if heading.has_meeting else BAND if column % 2 else PAPER
        for left, right in spans:
            self.pen.rectangle((left, grid.top, right, grid.bottom - PAD), colour)
            self.canvas.text(((left + right) / 2, grid.top + 26), heading.round, SMALL)
            self.canvas.text(((left + right) / 2, grid.top + 56), heading.name, SMALL, MUTED)

    def _points(self, branch: Branch) -> list[Point]:
        """Where the branch starts, where it turns, and its match."""
        grid = self.grid
        start, end = (
            grid.x(grid.edges[it], branch.mirrored) for it in (branch.start, branch.column)
        )
        start += JOINT_ROOM if branch.is_loose and branch.start else 0
        y = grid.y(branch.row)
        return list(dict.fromkeys([(start, y), (end, y), (end, grid.y(branch.joint_row))]))

    def _line(self, points: list[Point], route: int | None) -> None:
        if route is None:
            self.pen.line(points, LINE, THIN)
            return
        self.pen.line(points, ROUTES[route], THICK)
        for point in points:
            self.pen.circle(point, THICK // 2, ROUTES[route])

    def _lettering(self, branch: Branch) -> None:
        (start, y), (end, _), *_ = self._points(branch)
        colour = None if branch.route is None else ROUTES[branch.route]
        if branch.badge:
            size = LARGE if branch.badge.isdigit() else SMALL
            x, half = (start + end) / 2, max(width(branch.badge, size) / 2 + 7, 20)
            self.canvas.box((x - half, x + half), y, size + 10, colour or CARD)
            self.canvas.text((x, y), branch.badge, size, PAPER if colour else MUTED)
        text, ink, indent = branch.hint, MUTED, 2 if branch.is_loose else JOINT_ROOM
        if branch.name:
            text = fitted(branch.name, SMALL, int(abs(end - start)) - indent - 2 * PAD) or "?"
            ink = LINE if branch.is_out else colour or INK
        x = start - indent if branch.mirrored else start + indent
        self.canvas.text((x, y - ABOVE_LINE), text, SMALL, ink, align=branch.mirrored)

    def _joint(self, joint: Joint) -> None:
        grid = self.grid
        x, y = grid.x(grid.edges[joint.column], joint.mirrored), grid.y(joint.row)
        if joint.is_meeting:
            self.pen.circle((x, y), 23, INK)
            self.canvas.text((x, y), "★", LARGE, STAR)
            x += 44 if joint.mirrored else -44  # its number stands beside the star
        if joint.number:
            half = max(width(str(joint.number), TINY) / 2 + 5, 14)
            self.canvas.box((x - half, x + half), y, TINY + 8, PAPER, rim=LINE)
            self.canvas.text((x, y), str(joint.number), TINY)

    def _ending(self) -> None:
        grid, ending = self.grid, self.panel.ending
        x, y = grid.edges[-1], grid.y(ending.row)
        if not self.panel.is_two_sided:
            self._line([(x, y), (x + grid.tail, y)], ending.route)
        self.pen.circle((x, y), 9, LINE if ending.route is None else ROUTES[ending.route])
        if not ending.is_box:
            self.canvas.text((x + JOINT_ROOM, y - ABOVE_LINE), ending.hint, SMALL, MUTED, align=0)
            return
        middle: float = x + grid.tail - CHAMPION_BOX / 2
        if self.panel.is_two_sided:
            middle, y = x, grid.y(ending.row + CHAMPION_DROP)
        xs = middle - CHAMPION_BOX / 2, middle + CHAMPION_BOX / 2
        self.canvas.box(xs, y, 64, STAR if ending.name else PAPER, rim=INK)
        self.canvas.text((middle, y - 52), ending.hint, SMALL)
        name = ending.name and (fitted(ending.name, LARGE, CHAMPION_BOX - 2 * PAD) or "?")
        self.canvas.text((middle, y), name, LARGE)

    def _card(self, card: Card) -> None:
        grid, canvas = self.grid, self.canvas
        xs = grid.x(MARGIN, card.mirrored), grid.x(MARGIN + grid.card, card.mirrored)
        left, y = min(xs), grid.y(card.row)
        ground, ink, small_ink = CARD, INK, MUTED
        if card.route is not None:
            ground, ink, small_ink = ROUTES[card.route], PAPER, PAPER
        elif card.is_out:
            ground, ink, small_ink = PAPER, LINE, LINE
        canvas.box(xs, y, grid.row_height - 8, ground)
        if card.name is None:
            canvas.text((left + grid.card / 2, y), f"#{card.number}", LARGE, ink)
            return
        left += grid.indent
        name = fitted(card.name, LARGE, NAME_ROOM) or "?"
        team = fitted(card.team or "", SMALL, NAME_ROOM)
        name_y = y - 13 if team else y
        canvas.text((left - PAD, y), str(card.number or ""), SMALL, small_ink, align=1)
        canvas.text((left, name_y), name, LARGE, ink, align=0)
        canvas.text((left, y + 18), team, SMALL, small_ink, align=0)
        if card.is_out:  # so that it shows in black and white too
            self.pen.line([(left, name_y + 1), (left + width(name, LARGE), name_y + 1)], ink, 2)
