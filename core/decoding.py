"""Turns a file's bytes into text."""

import codecs
import re

from core.refusal import Refusal

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
USUAL_CODE_PAGES = ("cp949", "cp1252")
# chardet takes up to a third of short lists in these for CP1252, so it is not offered both.
LIKE_WESTERN = ("cp1254", "cp1257", "cp1258")
# This finds a control character amid text. It looks behind last, which is ten times as fast.
_STRAY_CONTROL = re.compile(
    rb"[\x00-\x08\x0e-\x1f](?<!PNG\r\n\x1a)"
    rb"(?:(?<=[^\x00-\x08]{3}[^\x00])|(?<=[\t-~]{3}\x00)|(?<=[^\x00-\x08]{3}\x00)\Z)"
)
_ASCII_PAIRS = re.compile(rb"(?<=.{5}[\t-\x7f])(?:[\t-\x7f]{2}(?=[\t-\x7f]))++", re.DOTALL)
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape"}
# Windows saves in these code pages for these locales of Discord. The usual ones are tried too.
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
    "cp949": "ko",
}


def decode(data: bytes, encoding: str | None = None, locale: str = "") -> tuple[str, str | None]:
    """Returns the text, and its code page if that was a guess."""
    if data.startswith(rb"{\rtf"):  # chardet knows other kinds of file, but takes this for text.
        raise Refusal("not_text")
    if encoding:
        return _decode_as(data, encoding), None
    import chardet  # It takes 32 MB, which a process that reads no file should not pay.

    local = [page for page, locales in CODE_PAGES.items() if locale in locales.split()]
    pages = [*local, *USUAL_CODE_PAGES]
    if pages[0] in LIKE_WESTERN:
        pages.remove("cp1252")
    guess = chardet.detect(
        _evidence(data),
        include_encodings=[*UNICODE, *pages],
        compat_names=False,
        no_match_encoding=pages[0],
    )["encoding"]
    if not guess:
        raise Refusal("not_text")
    # chardet may answer with a superset of the locale's code page, under another name.
    page = None if guess in UNICODE else guess if guess in pages else pages[0]
    try:
        return data.decode(page or guess), page
    except UnicodeDecodeError:
        raise Refusal("unknown_encoding") from None


def _evidence(data: bytes) -> bytes:
    """Returns the bytes that tell one encoding from another.

    chardet judges by proportions. It would overlook one Korean name among sixteen English ones, and
    take a stray control character for a binary file. ASCII is dropped in pairs of bytes, which
    keeps UTF-16 in step. The first six bytes stay, because they tell a file's type.
    """
    return _ASCII_PAIRS.sub(b"", _STRAY_CONTROL.sub(b" ", data))


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES:
            return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("wrong_encoding", encoding=encoding) from None
    except (LookupError, ValueError):
        pass
    raise Refusal("no_such_encoding", encoding=encoding)
