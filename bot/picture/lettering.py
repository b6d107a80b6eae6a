"""Shapes text in any script, each character in the first font that has it."""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import manimgx_fonts
import manimgx_fonts_cjk
import regex
import uharfbuzz
from bidi import algorithm as bidi

from core.players import without_sponsor

EM = 1000  # Glyphs are measured in thousandths of an em.
WEIGHT = 450
MIDDLE = 0.36  # The middle of a line lies this many ems above its baseline.
JAPANESE, CHINESE = 0, 2  # These faces of the CJK font draw some Han differently.
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_UNDRAWN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_NO_DIRECTION = regex.compile(r"(?!\u200e)[\p{C}\p{M}]")
_BETWEEN_PARTNERS, _BETWEEN_WORDS = regex.compile(r"(?<=.[/&]) ?(?=\S)"), regex.compile(" ")
Font = Any  # uharfbuzz has no types.


class Glyph(NamedTuple):
    font: Font
    id: int
    x: int
    y: int
    text: str  # The first glyph of a character carries that character's text.


class Shaped(NamedTuple):
    glyphs: tuple[Glyph, ...]  # They run from left to right.
    width: int


@cache
def _font(file: Path, face: int = 0) -> Font:
    font = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(file)), face))
    font.scale = EM, EM
    font.set_variations({"wght": WEIGHT})
    return font


@cache
def _fonts(cjk_face: int, is_emoji: bool) -> list[Font]:
    folder = Path(manimgx_fonts.__file__).parent
    plain, emoji = _font(folder / "NotoSans[wght].ttf"), _font(folder / "NotoEmoji[wght].ttf")
    scripts = map(_font, sorted(folder.glob("NotoSans[A-Z]*.ttf")))
    cjk = _font(next(Path(manimgx_fonts_cjk.__file__).parent.glob("*.ttc")), cjk_face)
    fonts = [plain, cjk, emoji, *scripts]
    return [emoji, *fonts] if is_emoji else fonts


def characters(text: str) -> list[str]:
    """Splits text as a reader would: a letter with its marks, or a flag, is one character."""
    return regex.findall(r"\X", text)


@lru_cache(maxsize=4096)
def _with_font(character: str, cjk_face: int) -> tuple[str, Font | None]:
    """A decorative letter that no font has gives way to its plain one."""
    fonts = _fonts(cjk_face, is_emoji="\ufe0f" in character or "\u200d" in character)
    for candidate in (character, unicodedata.normalize("NFKC", character), character[0]):
        needed = _UNDRAWN.sub("", candidate)
        for font in fonts:
            if all(font.get_nominal_glyph(ord(it)) for it in needed):
                return candidate, font
    return character, None


def _without_missing_ornaments(parts: list[str], cjk_face: int) -> list[str]:
    """An ornament that no font has is left out, unless nothing else would remain."""
    kept = [it for it in parts if it[0].isalnum() or _with_font(it, cjk_face)[1]]
    if len(kept) == len(parts):
        return parts
    return characters(" ".join("".join(kept).split())) or parts


def _left_to_right(parts: list[str]) -> list[tuple[int, bool]]:
    """Returns each character's index in the order shown, and whether it reads from the right."""
    if not _RIGHT_TO_LEFT.search("".join(parts)):
        return [(index, False) for index in range(len(parts))]
    bases = _NO_DIRECTION.sub("*", "".join(part[0] for part in parts))
    bases = "".join(it if unicodedata.bidirectional(it) else "*" for it in bases)
    level = bidi.get_base_level(bases)
    storage = bidi.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    bidi.get_embedding_levels(bases, storage)
    for index, char in enumerate(storage["chars"]):
        char["index"] = index
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(storage, False)
    return [(char["index"], char["level"] % 2 == 1) for char in storage["chars"]]


@lru_cache(maxsize=1024)
def shaped(text: str) -> Shaped:
    face = JAPANESE if _KANA.search(text) else CHINESE
    parts = _without_missing_ornaments(characters(text), face)
    shown = [(*_with_font(parts[index], face), is_rtl) for index, is_rtl in _left_to_right(parts)]
    glyphs, pen = [], 0
    for (found, is_rtl), run in groupby(shown, key=lambda part: part[1:]):
        font = found or _fonts(face, is_emoji=False)[0]  # It draws a box for what it lacks.
        letters = "".join([it[0] for it in run][:: -1 if is_rtl else 1])
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints(list(map(ord, letters)))
        buffer.direction = "rtl" if is_rtl else "ltr"
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        starts = sorted({info.cluster for info in buffer.glyph_infos})
        texts = {start: letters[start:end] for start, end in pairwise([*starts, len(letters)])}
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            stands_for = texts.pop(info.cluster, "")
            glyphs.append(Glyph(font, info.codepoint, pen + at.x_offset, at.y_offset, stands_for))
            pen += at.x_advance
    return Shaped(tuple(glyphs), pen)


def width(text: str, size: int) -> int:
    return -(-shaped(text).width * size // EM)


@lru_cache(maxsize=1024)
def fitted(text: str, size: int, room: int) -> str:
    """Cuts text between whole characters to fit. Returns "" if not even one would show."""
    if width(text, size) <= room:
        return text
    parts = characters(text)

    def cut(count: int) -> str:
        return "".join(parts[:count]).rstrip() + "…"

    count = bisect_right(range(1, len(parts)), room, key=lambda count: width(cut(count), size))
    return cut(count) if count else ""


def fitted_name(name: str, size: int, room: int) -> str:
    """Shortens a name to fit, dropping a sponsor's prefix before any of the name itself."""
    if width(name, size) > room:
        name = without_sponsor(name) or name
    return fitted(name, size, room) or "…"


def in_two_lines(name: str, size: int) -> tuple[str, ...]:
    """Breaks a name between two partners, or else at the space that leaves it narrowest."""
    for gap in (_BETWEEN_PARTNERS, _BETWEEN_WORDS):
        halves = [(name[: it.start()], name[it.end() :]) for it in gap.finditer(name)]
        if halves:
            return min(halves, key=lambda lines: max(width(it, size) for it in lines))
    return (name,)
