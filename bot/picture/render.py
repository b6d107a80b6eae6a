"""Choosing what a picture has room for, and making the bytes of a picture or a print."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.picture.grid import ROW, TIGHT_ROW, Grid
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
from core.bracket import Format
from core.engine.matches import Side

PHONE = 1400, 1900  # A larger picture cannot be read on a phone.
MAX_MATCHES = 40  # More matches than this never fit a phone.


def picture(language: str, scene: Scene) -> bytes | None:
    """Returns the PNG, or None for a large draw's post until its last rounds fit."""
    arrangement = arrange(Wording(language, markdown=False), scene)
    return png(arrangement.paint()) if arrangement else None


def arrange(say: Wording, scene: Scene) -> Arrangement | None:
    chooser, whole, bracket = _Chooser(say, scene), scene.whole(), scene.lookahead.bracket
    if not scene.names:
        return chooser.arranged(whole)
    if scene.routes:
        if chooser.fits(whole):
            return chooser.arranged(whole)
        window: Window = []
        for matches in scene.way():
            window = chooser.grown(window, ([index] for index in matches))
        return chooser.arranged(window) if window else None
    if not scene.undecided():
        # In a tree, the losers' finalist would stand among the cards of some earlier round.
        finals = [it for it in whole if scene.lookahead.side(2 * it) == Side.FINAL]
        chooser.above = [chooser.labels.podium()]
        chooser.above += [lay_out(chooser.labels, [it])[0] for it in reversed(finals)]
        earlier = (it for it in reversed(whole) if it not in finals)
        rounds = groupby(earlier, key=scene.lookahead.numbering.round_of)
        return chooser.arranged(chooser.grown([], (list(matches) for _, matches in rounds)))
    for window in _windows_for_a_post(scene):
        for row in (ROW, TIGHT_ROW):
            if chooser.fits(window, row):
                return chooser.arranged(window, row)
    return chooser.arranged(whole) if bracket.size <= MAX_WHOLE[bracket.format] else None


def _windows_for_a_post(scene: Scene) -> Iterator[Window]:
    """Yields less and less of an event under way, down to the matches that are ready."""
    bracket, holders = scene.lookahead.bracket, scene.lookahead.holders
    yield scene.whole()
    yield (undecided := scene.undecided())
    if bracket.format == Format.DOUBLE and bracket.size <= MAX_WHOLE[Format.DOUBLE]:
        reached = [it for it in undecided if holders[2 * it] or holders[2 * it + 1]]
        on_the_winners_side = {
            it for it in undecided if scene.lookahead.side(2 * it) == Side.WINNERS
        }
        yield sorted({*reached, *on_the_winners_side})
        yield reached
        yield [it for it in reached if holders[2 * it] and holders[2 * it + 1]]


class _Chooser:
    def __init__(self, say: Wording, scene: Scene) -> None:
        self.labels, self.title = Labels(say, scene), scene.title
        self.summary = summary(say, scene.lookahead, scene.is_by_lot)
        self.above: list[Panel] = []

    def arranged(self, window: Window, row: int = ROW) -> Arrangement:
        panels = [*self.above, *lay_out(self.labels, window)]
        return Arrangement(self.title, self.summary, [Grid(it, row) for it in panels])

    def fits(self, window: Window, row: int = ROW) -> bool:
        if len(window) > MAX_MATCHES:
            return False
        arrangement = self.arranged(window, row)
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
    sheets, about = pages(say, scene), summary(say, scene.lookahead, scene.is_by_lot)
    if scene.lot:
        about = say("picture.lot", summary=about, lot=scene.lot.number)
    paintings = []
    for page, grids in enumerate(sheets, 1):
        line = say("picture.page", summary=about, page=page, pages=len(sheets))
        paintings.append(Arrangement(scene.title, line if sheets[1:] else about, grids).paint())
    return pdf(paintings, scene.title or about)
