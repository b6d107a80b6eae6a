"""Bytes, as editors and spreadsheets save them, to text."""

import codecs


def unicode_encoding(start: bytes) -> str:
    """UTF-16 or UTF-8, by the byte-order mark if there is one."""
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
