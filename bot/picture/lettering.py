"""The font, and text that it can draw in the room there is."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import pylopdf_fonts_ko
from PIL import Image, ImageDraw, ImageFont

MAX_UNDRAWABLE = 12  # in one text: each costs a rendering to find out, and takes up no room


class Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int  # from the middle of the line
    advance: float


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Basic layout needs no system library, so every host draws the same.
    path = pylopdf_fonts_ko.sans_path()
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def glyph(char: str, size: int) -> Glyph:
    """Rendering is the slow part of a picture, and the same few letters come again and again."""
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="lm"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), char, 255, font, "lm")
    # This font's middle lies a little above the middle of its letters.
    return Glyph(mask, left, top - round(size / 16), font.getlength(char))


def width(text: str, size: int) -> int:
    return round(sum(glyph(char, size).advance for char in text))


def fitted(text: str, size: int, room: int) -> str:
    """A user's text with no character that would show as a box, cut to fit the room."""
    kept, used, skipped = "", 0, 0
    for char in text:
        drawn = "" if char == " " and kept[-1:] in ("", " ") else _drawable(char, size)
        kept, used, skipped = kept + drawn, used + width(drawn, size), skipped + (not drawn)
        if used > room or skipped > MAX_UNDRAWABLE:
            while kept and width(kept + "…", size) > room:
                kept = kept[:-1]
            return kept.rstrip() + "…"
    return kept.rstrip()


def _drawable(char: str, size: int) -> str:
    """The character, or its plain letter (l for ł), or "?" for a letter, or nothing."""
    if unicodedata.category(char) in ("Cf", "Mn", "Me"):  # joiners and marks on an emoji
        return ""
    candidates = [char, unicodedata.normalize("NFKC", char)]
    if latin := re.match(r"LATIN (\w+) LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(char, "")):
        candidates.append(latin[2] if latin[1] == "CAPITAL" else latin[2].lower())
    box = glyph("\uffff", size).mask
    for candidate in candidates:
        if all(glyph(part, size).mask != box for part in candidate):
            return candidate
    return "?" if char.isalnum() else ""
