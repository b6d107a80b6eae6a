"""The font, and text that it can draw in the room there is."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache

import pylopdf_fonts_ko
from PIL import ImageFont


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # Basic layout needs no system library, so every host draws the same.
    path = pylopdf_fonts_ko.sans_path()
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


def fitted(text: str, size: int, room: int) -> str:
    """A user's text with no character that would show as a box, cut to fit the room."""
    text = " ".join("".join(map(_drawable, text)).split())
    if width(text, size) <= room:
        return text
    kept = bisect_right(range(len(text)), room, key=lambda end: width(text[:end] + "…", size)) - 1
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=4096)
def _drawable(char: str) -> str:
    """The character, or its plain letter (l for ł), or "?" for a letter, or nothing."""
    if unicodedata.category(char) in ("Cf", "Mn", "Me"):  # joiners and marks on an emoji
        return ""
    candidates = [char, unicodedata.normalize("NFKC", char)]
    if latin := re.match(r"LATIN (\w+) LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(char, "")):
        candidates.append(latin[2] if latin[1] == "CAPITAL" else latin[2].lower())
    box = _ink("\uffff")
    for candidate in candidates:
        if all(_ink(part) != box for part in candidate):
            return candidate
    return "?" if char.isalnum() else ""


def _ink(char: str) -> bytes:
    return bytes(font(24).getmask(char))
