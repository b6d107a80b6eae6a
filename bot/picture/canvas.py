"""Drawing, on a white ground that suits paper and both of Discord's themes."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageColor, ImageDraw

from bot.picture.lettering import glyph, width

PAPER, BAND, CARD, LINE, MUTED, INK = "white", "#f3f5f8", "#e2e7ee", "#8f9bab", "#556070", "#1b2430"
ROUTES = ("#0072b2", "#c85200")  # blue and vermilion stay apart with any common colour blindness
MEETING, STAR = "#fff2c4", "#ffd23f"
SHADES = 8  # between an ink and its ground, for the edges of letters
Point = tuple[float, float]


class Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", size, PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def text(self, at: Point, text: str, size: int, ink: str = INK, align: float = 0.5) -> None:
        """`align` is the share of the text that lies left of the point."""
        x, y = at[0] - align * width(text, size), round(at[1])
        colour = ImageColor.getrgb(ink)
        for char in text:
            mask, left, top, advance = glyph(char, size)
            if mask.width and mask.height:
                self.image.paste(colour, (round(x) + left, y + top), mask)
            x += advance

    def box(
        self, xs: Sequence[float], y: float, height: float, colour: str, rim: str | None = None
    ) -> None:
        corners = (min(xs), y - height / 2, max(xs), y + height / 2)
        self.pen.rounded_rectangle([round(it) for it in corners], 8, colour, rim, 2)

    def saved(self, file_type: str) -> bytes:
        output = io.BytesIO()
        if file_type == "PDF":
            self.image.save(output, "PDF", resolution=150, quality=95)
        else:  # a palette leaves one byte a pixel to compress, not three
            indexed = self.image.quantize(palette=_palette(), dither=Image.Dither.NONE)
            indexed.save(output, "PNG", compress_level=3)
        return output.getvalue()


@cache
def _palette() -> Image.Image:
    pairs = [(ink, ground) for ink in (INK, LINE, *ROUTES) for ground in (PAPER, MEETING)]
    pairs += [(INK, STAR), (MUTED, CARD), (BAND, BAND)]
    colours = {
        tuple(
            round(a + (b - a) * step / SHADES)
            for a, b in zip(ImageColor.getrgb(ink), ImageColor.getrgb(ground), strict=True)
        )
        for ink, ground in pairs
        for step in range(SHADES + 1)
    }
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in sorted(colours) for channel in colour])
    return palette
