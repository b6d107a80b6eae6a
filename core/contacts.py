"""Finds the email addresses and phone numbers that people type beside a name."""

import re

from core.players import tidy

_EMAIL = r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+"
_YEAR = r"(?:19|20)\d\d"
_SEASON = rf"{_YEAR}[-–]{_YEAR}(?!\d)"
_DASHES = r"\-‐‑‒–"
_NOT_A_TAG = r"(?<!\w)(?!(?<=\w#)\d{9})"  # Digits that are joined to a name, or by #, are its own.
# Each shape of phone number, with an example.
_LONG = (  # 555-123-4567
    rf"{_NOT_A_TAG}(?!\(?{_SEASON})(?=[+(]|0[1-9]|\d+[-. ]\d)"
    r"[+(]{0,2}\d(?:[-. ()]{0,2}\d){8,14}(?:x\d{1,5})?(?!\w)"
)
_PREFIXED = (  # +49 171/1234567 and 0171 - 1234567, whose starts allow looser separators
    rf"{_NOT_A_TAG}(?:\+\d(?:[{_DASHES}. ()/]{{0,3}}\d){{8,14}}"
    rf"|0[1-9]\d(?:[{_DASHES}. ]{{0,3}}\d){{6,12}})(?!\w)"
)
_SLASHED = (  # 0171/1234567
    rf"(?<!\w)(?<!\d/)0[1-9](?:\d{{1,3}} ?/ ?\d|(?!/{_YEAR}\b) ?/ ?\d\d(?=\d))"
    r"(?:[-. ]?\d){5,9}(?!\w)"
)
_DASHED = (  # (555) 123-4567, with a typographer's dashes
    rf"(?<!\w)(?:1[{_DASHES}])?(?:\(\d{{3}}\) ?|\d{{3}}[{_DASHES} ])"
    rf"\d{{3}}[{_DASHES}]\d{{4}}(?!\w)"
)
_KOREAN = r"(?:0|\+82[-– ]?0?)(?:(?:50|[1-9])\d[-–. ]?|2[-–.]?)\d{3,4}[-–. ]?\d{4}"  # 01012345678
_JOINED = (  # Koreans often leave no space between a name and its number.
    rf"(?<=[가-힣])_?{_KOREAN}(?!\d)|(?<![\w#]){_KOREAN}_?(?=[가-힣])"
    r"|(?<!\d)01\d[-.]\d{4}[-.]\d{4}(?!\w)"
)
# Eight digits are a phone number in some countries, unless they are two years or a date.
_YEARS_OR_DATE = rf"{_YEAR}[- ]{_YEAR}|{_YEAR}[-. ]\d\d[-. ]|\d\d[-. ]\d\d[-. ]{_YEAR}"
_SHORT = rf"(?!{_YEARS_OR_DATE})\d(?:[-. ]?\d){{7}}"
_LABEL = r"(?i:tel|tlf|mob|ph|phone)\."
_BARE = rf"(?<![\w@#!&.])(?:{_LABEL})?(?:\d{{9,15}}|{_SHORT})\.?+(?!\w)"
_CONTACT, BARE_DIGITS = (
    re.compile(rf"[ :/|–-]{{0,3}}+[<(\[]?(?:{pattern})[>)\]]?")
    for pattern in ("|".join([_EMAIL, _PREFIXED, _LONG, _SLASHED, _DASHED, _JOINED]), _BARE)
)
_MAY_HAVE_CONTACT = re.compile(rf"@|\d(?:[{_DASHES}./ ()]{{0,3}}\d){{7}}")
_MENTION_OR_EMOJI = re.compile(r"<(?:@[!&]?|a?:\w+:)\d+>")


def without_contacts(text: str) -> str:
    if not _MAY_HAVE_CONTACT.search(text):
        return text
    text = tidy(_CONTACT.sub(" ", text))
    beside = tidy(BARE_DIGITS.sub(" ", text))
    has_name = any(map(str.isalpha, beside)) or "<@" in beside
    return beside if has_name else text  # Digits alone may be a gamer tag.


def has_long_number(name: str) -> bool:
    """No pattern finds every phone number, so nine digits in a row deserve a look."""
    return bool(re.search(r"\d{9}", _MENTION_OR_EMOJI.sub(" ", name)))
