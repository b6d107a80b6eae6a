"""Paints a laid-out bracket, on its own white ground so that it suits both of Discord's themes."""

import io
from collections.abc import Sequence
from math import ceil

from PIL import Image, ImageDraw

from bot.picture.layout import Branch, Layout
from bot.picture.lettering import fitted, font, width
from bot.text import stage
from bot.text.bracket import summary
from bot.text.wording import Wording
from core import Bracket, Player, meeting_round

PAPER, BAND, CARD, LINE, MUTED, INK = "white", "#f3f5f8", "#e2e7ee", "#8f9bab", "#556070", "#1b2430"
ROUTES = ("#0072b2", "#c85200")  # blue and vermilion stay apart with any common colour blindness
MEETING, STAR = "#fff2c4", "#ffd23f"
LARGE, SMALL = 30, 22  # font sizes; everything here is in pixels
MARGIN, PAD, TITLE, HEADINGS = 28, 12, 84, 84
NAME_ROOM = 310


class Painter:
    def __init__(
        self, language: str, bracket: Bracket, routes: Sequence[int], players: Sequence[Player]
    ) -> None:
        self.say = Wording(language, markdown=False)
        self.bracket, self.layout = bracket, Layout(bracket)
        self.colours = {it: ROUTES[routes.index(it)] for it in routes if it in bracket}
        self.meeting = 0
        if len(self.colours) == 2:
            self.meeting = meeting_round(bracket.size, routes[0], routes[1], bracket.pairing)
        self.names = [fitted(player.name, LARGE, NAME_ROOM) or "?" for player in players]
        self.teams = [fitted(player.team or "", SMALL, NAME_ROOM) for player in players]
        self._measure()
        self.image = Image.new("RGB", (self.width, self.height), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def _measure(self) -> None:
        size, rounds = self.bracket.size, self.bracket.rounds
        self.title = summary(self.say, self.bracket)
        self.row_height = 76 if any(self.teams) else 68 if size <= 8 else 48
        self.card = width(f"#{size}", LARGE) + 2 * PAD
        if self.names:
            self.indent = width(str(size), SMALL) + 2 * PAD
            widest_name = max(width(name, LARGE) for name in self.names)
            widest_team = max(width(team, SMALL) for team in self.teams)
            self.card = self.indent + max(widest_name, widest_team) + PAD
        labels = [text for round_ in range(1, rounds + 1) for text in self._heading(round_)]
        if self.colours and self.bracket.byes:
            labels.append(self.say("meet.bye", position=size))
        # A one-sided bracket ends in a stub for the winner, and stretches to fill its title.
        columns, cards = (2 * rounds, 2) if self.layout.two_sided else (rounds + 0.5, 1)
        stretched = ceil((width(self.title, LARGE) - cards * self.card) / columns)
        self.column = max(stretched, 108, *(width(text, SMALL) + 2 * PAD for text in labels))
        self.width = round(2 * MARGIN + cards * self.card + columns * self.column)
        self.height = round(TITLE + HEADINGS + self.layout.rows * self.row_height + MARGIN)

    def png(self) -> bytes:
        self._text(self.width / 2, TITLE / 2, self.title)
        for round_ in range(1, self.bracket.rounds + 1):
            self._column(round_)
        for branch in self.layout.branches.values():
            self.pen.line(self._points(branch), LINE, 3)
            if not self.layout.opposite(branch):
                self._badge(branch, self.say("picture.bye"), SMALL, CARD, MUTED)
        x, y = self._points(self.layout.branches[self.bracket.rounds, 1])[-1]
        self.pen.circle((x, y), 9, LINE)
        if not self.layout.two_sided:
            self.pen.line([(x, y), (self.width - MARGIN, y)], LINE, 3)
        for player, colour in self.colours.items():
            self._route(player, colour)
        for player in range(1, self.bracket.size + 1):
            self._card(player)
        output = io.BytesIO()
        self.image.save(output, "PNG", compress_level=3)
        return output.getvalue()

    def _x(self, from_edge: float, mirrored: bool) -> float:
        return self.width - MARGIN - from_edge if mirrored else MARGIN + from_edge

    def _points(self, branch: Branch) -> list[tuple[float, float]]:
        """Where the branch starts, where it turns, and its match."""
        start = self._x(self.card + (branch.round - 1) * self.column, branch.mirrored)
        end = self._x(self.card + branch.round * self.column, branch.mirrored)
        y = self._y(branch.row)
        return [(start, y), (end, y), (end, self._y(self.layout.match_row(branch)))]

    def _y(self, row: float) -> float:
        return TITLE + HEADINGS + (row + 0.5) * self.row_height

    def _text(
        self, x: float, y: float, text: str, size: int = LARGE, ink: str = INK, anchor: str = "mm"
    ) -> None:
        # This font's middle lies a little above the middle of its letters.
        self.pen.text((round(x), round(y - size / 16)), text, ink, font(size), anchor)

    def _box(self, xs: Sequence[float], y: float, height: float, colour: str) -> None:
        corners = (min(xs), y - height / 2, max(xs), y + height / 2)
        self.pen.rounded_rectangle([round(it) for it in corners], 8, colour)

    def _heading(self, round_: int) -> tuple[str, str]:
        name = self.say(f"picture.{stage(round_, self.bracket.rounds)}")
        return self.say("picture.round", round=round_), name

    def _column(self, round_: int) -> None:
        start = self.card + (round_ - 1) * self.column if round_ > 1 else -PAD
        end = self.card + round_ * self.column
        spans = [(self._x(start, False), self._x(end, False))]
        if self.layout.two_sided:
            spans.append((self._x(end, True), self._x(start, True)))
            if round_ == self.bracket.rounds:
                spans = [(spans[0][0], spans[1][1])]
        colour = MEETING if round_ == self.meeting else BAND if round_ % 2 else PAPER
        number, name = self._heading(round_)
        for left, right in spans:
            self.pen.rectangle((left, TITLE, right, self.height - PAD), colour)
            self._text((left + right) / 2, TITLE + 26, number, SMALL)
            self._text((left + right) / 2, TITLE + 56, name, SMALL, MUTED)

    def _badge(self, branch: Branch, text: str, size: int, colour: str, ink: str) -> None:
        (start, y), (end, _), _ = self._points(branch)
        x, half = (start + end) / 2, max(width(text, size) / 2 + 7, 20)
        self._box((x - half, x + half), y, size + 10, colour)
        self._text(x, y, text, size, ink)

    def _route(self, player: int, colour: str) -> None:
        path = self.bracket.path(player, self.meeting or self.bracket.rounds)
        branches = [self.layout.branches[key] for key in enumerate(path.positions, 1)]
        points = list(dict.fromkeys(point for it in branches for point in self._points(it)))
        self.pen.line(points, colour, 9, joint="curve")
        for branch in branches:
            text, size = str(branch.position), LARGE
            if branch.round in path.byes:
                text, size = self.say("meet.bye", position=text), SMALL
            self._badge(branch, text, size, colour, PAPER)
        self.pen.circle(points[-1], 23 if self.meeting else 11, INK if self.meeting else colour)
        if self.meeting:
            self._text(*points[-1], "★", LARGE, STAR)

    def _card(self, player: int) -> None:
        branch = self.layout.branches[1, self.bracket.line(player)]
        xs = self._x(0, branch.mirrored), self._x(self.card, branch.mirrored)
        left, y = min(xs), self._y(branch.row)
        self._box(xs, y, self.row_height - 8, self.colours.get(player, CARD))
        ink = PAPER if player in self.colours else INK
        if not self.names:
            self._text(left + self.card / 2, y, f"#{player}", ink=ink)
            return
        left += self.indent
        name, team = self.names[player - 1], self.teams[player - 1]
        self._text(left - PAD, y, str(player), SMALL, MUTED, "rm")
        self._text(left, y - 13 if team else y, name, LARGE, ink, "lm")
        self._text(left, y + 18, team, SMALL, MUTED, "lm")
