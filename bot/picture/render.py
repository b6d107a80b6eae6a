"""Choosing what a picture or a print has room for, and making its bytes."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.picture.grid import Grid
from bot.picture.labels import Labels
from bot.picture.layout import lay_out
from bot.picture.pages import pages
from bot.picture.painter import Arrangement
from bot.picture.pdf import pdf
from bot.picture.png import png
from bot.picture.scene import MAX_PRINTED, MAX_WHOLE, Scene, Window
from bot.picture.shapes import Panel
from bot.text.bracket import summary
from bot.text.wording import Wording

PHONE = 1400, 1900  # A larger picture cannot be read on a phone.
MAX_MATCHES = 32  # More matches than this never fit a phone.


def picture(language: str, scene: Scene) -> bytes | None:
    """Returns the PNG, or None for a large draw's post until its last rounds fit."""
    arrangement = arrange(Wording(language, markdown=False), scene)
    return png(arrangement.paint()) if arrangement else None


def arrange(say: Wording, scene: Scene) -> Arrangement | None:
    chooser, whole, bracket = _Chooser(say, scene), scene.whole(), scene.lookahead.bracket
    if not scene.names:
        return chooser.arranged(whole)
    undecided = scene.undecided()
    if not undecided and not scene.routes:
        chooser.above = [chooser.labels.podium()]
        rounds = groupby(reversed(whole), key=scene.lookahead.numbering.round_of)
        return chooser.arranged(chooser.grown([], (list(matches) for _, matches in rounds)))
    if chooser.fits(whole):
        return chooser.arranged(whole)
    if scene.routes:
        window: Window = []
        for matches in scene.way():
            window = chooser.grown(window, ([index] for index in matches))
        return chooser.arranged(window) if window else None
    if len(undecided) < len(whole) and chooser.fits(undecided):
        return chooser.arranged(undecided)
    return chooser.arranged(whole) if bracket.size <= MAX_WHOLE[bracket.format] else None


class _Chooser:
    def __init__(self, say: Wording, scene: Scene) -> None:
        self.labels, self.title = Labels(say, scene), scene.title
        self.summary = summary(say, scene.lookahead, scene.shows_seeds)
        self.above: list[Panel] = []

    def arranged(self, window: Window) -> Arrangement:
        panels = [*self.above, *lay_out(self.labels, window)]
        return Arrangement(self.title, self.summary, [Grid(it, on_paper=False) for it in panels])

    def fits(self, window: Window) -> bool:
        if len(window) > MAX_MATCHES:
            return False
        arrangement = self.arranged(window)
        return arrangement.width <= PHONE[0] and arrangement.height <= PHONE[1]

    def grown(self, window: Window, additions: Iterable[Window]) -> Window:
        """Returns the window with as many of the first additions as fit a phone."""
        for addition in additions:
            if not self.fits(window + addition):
                break
            window = window + addition
        return window


def printout(language: str, scene: Scene) -> bytes | None:
    """Returns the whole bracket as a PDF, unless it is too large."""
    if scene.lookahead.bracket.size > MAX_PRINTED:
        return None
    say = Wording(language, markdown=False)
    sheets = arrange_pages(say, scene)
    return pdf([it.paint() for it in sheets], scene.title or sheets[0].summary)


def arrange_pages(say: Wording, scene: Scene) -> Sequence[Arrangement]:
    sheets = pages(scene)
    page_of = {it: page for page, sheet in enumerate(sheets, 1) for panel in sheet for it in panel}
    labels, about = Labels(say, scene, page_of), summary(say, scene.lookahead, scene.shows_seeds)
    arrangements = []
    for page, sheet in enumerate(sheets, 1):
        grids = [
            Grid(panel, on_paper=True) for window in sheet for panel in lay_out(labels, window)
        ]
        line = say("picture.page", summary=about, page=page, pages=len(sheets))
        arrangements.append(Arrangement(scene.title, line if sheets[1:] else about, grids))
    return arrangements
