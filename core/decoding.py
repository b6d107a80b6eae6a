"""Turns a file's bytes into text."""

import codecs

from core.refusal import Refusal

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Offering chardet every code page would garble some Spanish and Turkish lists.
USUAL_CODE_PAGES = ("cp1252", "cp1251", "cp949", "cp932", "gb18030", "big5hkscs")
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape"}
# Windows saves in these code pages for these locales of Discord. The Chinese ones, CP936 and CP950,
# go by the supersets that chardet answers with.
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
    "gb18030": "zh-CN",
    "big5hkscs": "zh-TW",
    "cp949": "ko",
}


def decode(data: bytes, encoding: str | None = None, locale: str = "") -> tuple[str, str | None]:
    """Returns the text, and its code page if that was a guess."""
    if data.startswith(rb"{\rtf"):  # chardet knows other kinds of file, but takes this for text.
        raise Refusal("not_text")
    if encoding:
        return _decode_as(data, encoding), None
    import chardet  # It takes 32 MB, which a process that reads no file should not pay.

    # A few local letters among Latin tags are too little for chardet to tell code pages apart.
    local = [page for page, locales in CODE_PAGES.items() if locale in locales.split()]
    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # The only name that is not ASCII may be the last.
        include_encodings=[*UNICODE, *(local or USUAL_CODE_PAGES)],
        no_match_encoding="utf-8",  # Text that fits none then fails below, and None means no text.
        compat_names=False,
    )["encoding"]
    if not guess:
        raise Refusal("not_text")
    try:
        return data.decode(guess), None if guess in UNICODE else guess
    except UnicodeDecodeError:
        raise Refusal("unknown_encoding") from None


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES:
            return data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal("wrong_encoding", encoding=encoding) from None
    except (LookupError, ValueError):
        pass
    raise Refusal("no_such_encoding", encoding=encoding)
