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
_NOT_HANGUL = re.compile(r"[^\x00-\x7f가-힣]")
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape"}
# What Windows saves in, for each of Discord's locales. The two that name none are always tried.
CODE_PAGES = {
    "cp1252": "",
    "cp1250": "cs hr hu pl ro",
    "cp1251": "bg ru uk",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1257": "lt",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp936": "zh-CN",
    "cp950": "zh-TW",
    "cp949": "",
}


def unicode_encoding(start: bytes) -> str:
    """UTF-16 or UTF-8, by the byte-order mark if there is one."""
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"


def decode(data: bytes, encoding: str | None = None, locale: str = "") -> tuple[str, str | None]:
    """The text, and its code page if that was a guess. The user's locale informs the guess."""
    if _NOT_TEXT.match(data):
        raise Refusal("not_text")
    if encoding:
        return _decode_as(data, encoding), None
    for encoding in _likely_encodings(data, locale):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if encoding == "cp949" and not (_KOREAN_RUN.search(text) or _KOREAN_ALONE.search(data)):
                continue
            sample = text[:1000]  # exports leave a stray control character or two, but not many
            if len(re.findall(r"[\x00-\x08]", sample)) > 1 + len(sample) // 10:
                raise Refusal("not_text")
            is_plainly_korean = encoding == "cp949" and not _NOT_HANGUL.search(text)
            return text, None if encoding.startswith("utf") or is_plainly_korean else encoding
    raise Refusal("unknown_encoding")


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES:
            return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("wrong_encoding", encoding=encoding) from None
    except (LookupError, ValueError):
        pass
    raise Refusal("no_such_encoding", encoding=encoding)


def _likely_encodings(data: bytes, locale: str) -> list[str]:
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [unicode_encoding(data)]
    # With no mark, UTF-16 shows in the zero bytes of its ASCII characters, all on one side.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > max(1, len(data) // 20):
        return ["utf-16-be" if even > odd else "utf-16-le"]
    local = [page for page, locales in CODE_PAGES.items() if locale in locales.split()]
    return ["utf-8", *local, "cp949"] + ([] if _NOT_WESTERN.search(data) else ["cp1252"])
