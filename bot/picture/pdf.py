"""Paintings as A4 pages, with real lines and with text that can be searched."""

import io
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import pydyf
import uharfbuzz

from bot.picture.grid import NAME
from bot.picture.lettering import EM, MIDDLE, Glyph, shaped
from bot.picture.marks import Box, Line, Painting, Text, rgb
from bot.picture.signature import MAKER

A4, MARGIN = (595.28, 841.89), 30  # These are points. The margin is over 10 mm.
PRINTED = A4[0] - 2 * MARGIN, A4[1] - 2 * MARGIN
SMALLEST_NAME, LARGEST_NAME = 9.1, 16
# The largest painting that a page can hold has this size in pixels.
MAX_SIZE = tuple(int(side * NAME / SMALLEST_NAME) for side in PRINTED)
CODES = 256


def pdf(paintings: Sequence[Painting], title: str) -> bytes:
    """Returns a PDF with all pages at one scale, the largest at which each painting fits."""
    scale = min(
        LARGEST_NAME / NAME,
        *(min(PRINTED[0] / it.width, PRINTED[1] / it.height) for it in paintings),
    )
    document, codes = pydyf.PDF(), dict[tuple[Any, int, str], int]()
    document.info["Title"] = pydyf.String(title)
    document.info["Producer"] = pydyf.String(MAKER)
    fonts = pydyf.Dictionary()
    resources = pydyf.Dictionary({"Font": fonts})
    document.add_object(resources)
    for painting in paintings:
        content = _Page(painting, scale, codes).stream
        document.add_object(content)
        page = {"Type": "/Page", "Parent": document.pages.reference, "Contents": content.reference}
        page |= {"MediaBox": pydyf.Array([0, 0, *A4]), "Resources": resources.reference}
        document.add_page(pydyf.Dictionary(page))
    used = list(codes)
    for start in range(0, len(used), CODES):
        fonts[f"F{start // CODES}"] = _font(document, used[start : start + CODES])
    document.write(output := io.BytesIO())
    return output.getvalue()


class _Page:
    def __init__(
        self, painting: Painting, scale: float, codes: dict[tuple[Any, int, str], int]
    ) -> None:
        self.stream, self.scale, self.codes = pydyf.Stream(compress=True), scale, codes
        self.left = (A4[0] - painting.width * scale) / 2
        self.stream.set_line_join(1)
        for mark in painting.marks:
            if isinstance(mark, Box):
                self._box(mark)
            elif isinstance(mark, Line):
                self._path(mark.points, mark.colour, mark.width)
                self.stream.stroke()
            else:
                self._text(mark)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return round(self.left + x * self.scale, 2), round(A4[1] - MARGIN - y * self.scale, 2)

    def _colour(self, colour: str, stroke: bool) -> None:
        self.stream.set_color_rgb(*(round(it / 255, 3) for it in rgb(colour)), stroke=stroke)

    def _path(self, points: Sequence[tuple[float, float]], colour: str, width: float) -> None:
        self._colour(colour, stroke=True)
        self.stream.set_line_width(width * self.scale)
        self.stream.move_to(*self._point(*points[0]))
        for point in points[1:]:
            self.stream.line_to(*self._point(*point))

    def _box(self, box: Box) -> None:
        """A thick outline with round joins gives the rounded corners."""
        for colour, inset in ((box.rim, 0), (box.fill, 2 if box.rim else 0)):
            if colour:
                radius = max(box.radius - inset, 0)
                left, top = box.left + inset + radius, box.top + inset + radius
                right, bottom = box.right - inset - radius, box.bottom - inset - radius
                self._colour(colour, stroke=False)
                corners = [(left, top), (right + 0.1, top), (right + 0.1, bottom), (left, bottom)]
                self._path(corners, colour, 2 * radius)
                self.stream.fill_stroke_and_close()

    def _text(self, mark: Text) -> None:
        """A viewer takes glyphs that are shown one by one for separate words, so runs go whole."""
        stream, size = self.stream, mark.size
        self._colour(mark.ink, stroke=False)
        stream.begin_text()
        runs = groupby(shaped(mark.text).glyphs, lambda it: (self._code(it) // CODES, it.y))
        for (font, rise), run in runs:
            glyphs = list(run)
            pen, steps = glyphs[0].x, []
            left, baseline = mark.left + pen * size / EM, mark.middle + (MIDDLE - rise / EM) * size
            for glyph in glyphs:
                kerning = pen - glyph.x
                steps.append(f"{kerning or ''}<{self._code(glyph) % CODES:02x}>")
                pen = glyph.x + glyph.font.get_glyph_h_advance(glyph.id)
            stream.set_font_size(f"F{font}", round(size * self.scale, 2))
            stream.set_text_matrix(1, 0, 0, 1, *self._point(left, baseline))
            stream.show_text("".join(steps))
        stream.end_text()

    def _code(self, glyph: Glyph) -> int:
        return self.codes.setdefault((glyph.font, glyph.id, glyph.text), len(self.codes))


def _font(document: Any, glyphs: list[tuple[Any, int, str]]) -> Any:
    """Adds a Type 3 font that holds just these glyphs' outlines. Returns its reference."""
    outlines, widths, meanings = pydyf.Dictionary(), [], []
    for code, (font, id_, text) in enumerate(glyphs):
        widths.append(font.get_glyph_h_advance(id_))
        outline = _outline(font, id_, widths[-1])
        document.add_object(outline)
        outlines[f"g{code}"] = outline.reference
        meaning = (text or "\u200b").encode("utf-16-be").hex()
        meanings.append(f"1 beginbfchar <{code:02x}> <{meaning}> endbfchar")
    start = "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapType 2 def"
    end = "endcmap CMapName currentdict /CMap defineresource pop end end"
    space = "/CMapName /Names def 1 begincodespacerange <00> <ff> endcodespacerange"
    to_unicode = pydyf.Stream([start, space, *meanings, end], compress=True)
    document.add_object(to_unicode)
    lefts, bottoms, rights, tops = zip(*(_box(font, id_) for font, id_, _ in glyphs), strict=True)
    names = pydyf.Array([0, *(f"/{name}" for name in outlines)])
    font = pydyf.Dictionary(
        {
            "Type": "/Font",
            "Subtype": "/Type3",
            "FontBBox": pydyf.Array([min(lefts), min(bottoms), max(rights), max(tops)]),
            "FontMatrix": pydyf.Array([1 / EM, 0, 0, 1 / EM, 0, 0]),
            "CharProcs": outlines,
            "Encoding": pydyf.Dictionary({"Differences": names}),
            "FirstChar": 0,
            "LastChar": len(glyphs) - 1,
            "Widths": pydyf.Array(widths),
            "ToUnicode": to_unicode.reference,
        }
    )
    document.add_object(font)
    return font.reference


def _box(font: Any, glyph: int) -> tuple[int, int, int, int]:
    left, top, width, height = font.get_glyph_extents(glyph)
    return left, top + height, left + width, top


def _outline(font: Any, glyph: int, advance: int) -> Any:
    steps = ["{} 0 {} {} {} {} d1".format(advance, *_box(font, glyph))]
    pen = uharfbuzz.DrawFuncs()  # It turns quadratic curves into cubic ones.
    for set_step, operator in (
        (pen.set_move_to_func, "m"),
        (pen.set_line_to_func, "l"),
        (pen.set_cubic_to_func, "c"),
        (pen.set_close_path_func, "h"),
    ):
        set_step(
            lambda *args, op=operator: steps.append(
                " ".join([*(f"{it:.0f}" for it in args[:-1]), op])
            )
        )
    font.draw_glyph(glyph, pen, None)
    return pydyf.Stream([*steps, "f"] if steps[1:] else steps, compress=True)
