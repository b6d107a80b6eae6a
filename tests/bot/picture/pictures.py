"""Draws to picture, and ways to look at the result."""

import io
from itertools import combinations

from PIL import Image, ImageColor

from bot.picture.lettering import width
from bot.picture.marks import ROUTES, STAR, Text
from core import Pairing, Player
from core.bracket import Format
from core.draw import Draw


def marks(png):
    """Whether the picture has the first route, the second route and the meeting's star."""
    counts = {it: count for count, it in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}
    return [counts.get(ImageColor.getrgb(colour), 0) > 50 for colour in (*ROUTES, STAR)]


def event(size, format="single", results=0, name="p{}", **fields):
    """The better seed wins so many matches, in order."""
    players = tuple(Player(name.format(it + 1)) for it in range(size))
    draw = Draw(players, Pairing.SEEDED, Format(format), **fields)
    replay = draw.replay()
    while len(replay.changes) < results and (ready := replay.tournament.ready()):
        replay.make(replay.ready_result(min(next(iter(ready.values())))))
    return draw.after(replay)


def assert_texts_are_clear(painting):
    spots = [
        (
            it.left,
            it.middle - 0.4 * it.size,
            it.left + width(it.text, it.size),
            it.middle + 0.4 * it.size,
        )
        for it in painting.marks
        if isinstance(it, Text) and it.text
    ]
    assert all(
        0 < it[0] < it[2] < painting.width and 0 < it[1] < it[3] < painting.height for it in spots
    )
    for a, b in combinations(spots, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
