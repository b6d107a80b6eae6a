"""Bytes, as editors and spreadsheets save them, to text."""

import codecs
import re
from contextlib import suppress

from core.refusal import Refusal

# Zip (xlsx, ods, Numbers), old Office, PNG, JPEG, GIF, PDF, RTF, WebP, and HEIC or video.
_NOT_TEXT = re.compile(
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|\{\\rtf|RIFF.{4}WEBP"
    rb"|\x00.{3}ftyp",
    re.DOTALL,
)
# Western text can pass for CP949 ("Åsa" reads as "흎a"), but only as rare lone characters among
# Latin letters. Korean has runs, or a common syllable or symbol at the edge of a word.
_KOREAN_RUN = re.compile(r"[^\x00-\x7f]{2}")
_KOREAN_ALONE = re.compile(
    rb"(?<![A-Za-z])[\xa1-\xc8][\xa1-\xfe]|[\xa1-\xc8][\xa1-\xfe](?![A-Za-z])"
)
# Nearly any bytes pass for CP1252, but these are another script's, or UTF-8 with a fault in it.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\xc2\xc3][\x80-\xbf]")


def unicode_encoding(start: bytes) -> str:
    """UTF-16 or UTF-8, by the byte-order mark if there is one."""
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def decode(data: bytes) -> str:
    if _NOT_TEXT.match(data):
        raise Refusal("not_text")
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if encoding == "cp949" and not (_KOREAN_RUN.search(text) or _KOREAN_ALONE.search(data)):
                continue
            sample = text[:1000]  # exports leave a stray control character or two, but not many
            if len(re.findall(r"[\x00-\x08]", sample)) > 1 + len(sample) // 10:
                raise Refusal("not_text")
            return text
    raise Refusal("unknown_encoding")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [unicode_encoding(data)]
    # With no mark, UTF-16 shows in the zero bytes of its ASCII characters, all on one side.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > max(1, len(data) // 20):
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp949"] + ([] if _NOT_WESTERN.search(data) else ["cp1252"])
