"""A painting as pixels."""

import io
from functools import cache, lru_cache

import uharfbuzz
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from bot.picture.lettering import EM, MIDDLE, Font, shaped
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
    Text,
    rgb,
)
from bot.picture.signature import MAKER

MAX_PIXELS = 5_000_000  # A larger painting is scaled down, as a pixel takes 5 bytes to make.
SHADES = 10  # The edges of letters get this many shades between an ink and its ground.


def png(painting: Painting) -> bytes:
    scale = min(1, int(16 * (MAX_PIXELS / painting.width / painting.height) ** 0.5) / 16)
    image = Image.new("RGB", (round(painting.width * scale), round(painting.height * scale)), PAPER)
    pen = ImageDraw.Draw(image)
    for mark in painting.marks:
        if isinstance(mark, Box):
            corners = [round(it * scale) for it in (mark.left, mark.top, mark.right, mark.bottom)]
            pen.rounded_rectangle(corners, mark.radius * scale, mark.fill, mark.rim, 2)
        elif isinstance(mark, Line):
            points = [(round(x * scale), round(y * scale)) for x, y in mark.points]
            pen.line(points, mark.colour, round(mark.width * scale), joint="curve")
        else:
            _write(image, mark, scale)
    output = io.BytesIO()
    # A palette leaves one byte a pixel to compress, not three.
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    metadata = PngInfo()
    metadata.add_text("Software", MAKER)
    indexed.save(output, "PNG", compress_level=3, pnginfo=metadata)
    return output.getvalue()


def _write(image: Image.Image, mark: Text, scale: float) -> None:
    size, ink = mark.size * scale, rgb(mark.ink)
    left, baseline = mark.left * scale, mark.middle * scale + MIDDLE * size
    for glyph in shaped(mark.text).glyphs:
        if drawn := _mask(glyph.font, glyph.id, size):
            mask, x, y = drawn
            x += round(left + glyph.x * size / EM)
            y += round(baseline - glyph.y * size / EM)
            image.paste(ink, (x, y), mask)


@lru_cache(maxsize=4096)
def _mask(font: Font, glyph: int, size: float) -> tuple[Image.Image, int, int] | None:
    """Returns a glyph's pixels, and their corner's offset from the baseline."""
    raster = uharfbuzz.RasterDraw()
    raster.transform = size / EM, 0, 0, -size / EM, 0, 0
    raster.draw_glyph(font, glyph)
    drawn = raster.render()
    x, y, width, height, stride = drawn.extents
    if not width * height:
        return None
    return Image.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride), x, y


@cache
def _palette() -> Image.Image:
    pairs = [(ink, ground) for ink in (INK, FADED, *ROUTES) for ground in (PAPER, MEETING)]
    pairs += [(INK, STAR), (MUTED, STAR), (MUTED, CARD), (INK, CARD), (BAND, BAND), (LINE, LINE)]
    colours = {
        tuple(
            round(a + (b - a) * step / SHADES) for a, b in zip(rgb(ink), rgb(ground), strict=True)
        )
        for ink, ground in pairs
        for step in range(SHADES + 1)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in sorted(colours) for channel in colour])
    return palette
