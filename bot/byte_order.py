"""PowerShell writes UTF-16. Standard input and .env must take it without loading chardet."""

import codecs


def unicode_encoding(start: bytes) -> str:
    return "utf-16" if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
