"""Named players: how a name is tidied and compared."""

import re
import unicodedata
from dataclasses import dataclass, field

MAX_PLAYERS = 10_000
MAX_NAME = 100
MAX_GROWTH = 40
# This finds terminal colours, controls, and marks that hide or reverse text, but no emoji joiner.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|\x1b|[\x00-\x08\x0e-\x1a\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]+"
)
# Hangul's fillers and empty Braille show as nothing.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_STRAIGHT_QUOTES = str.maketrans("‘’‚ʼ“”„", "''''\"\"\"")
_UNMARKED = str.maketrans("łøđðħı", "loddhi")  # Unicode does not decompose these letters.


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    team: str | None = None
    members: tuple[int, ...] = ()  # These are the ids of the users who play under this name.
    # The name was given by the organiser, so a mention of those users cannot stand in for it.
    has_custom_name: bool = field(default=False, compare=False, repr=False)

    @property
    def team_beside_name(self) -> str | None:
        """Returns the team to show, unless the name has it already, as a namesake's does."""
        return None if self.name.endswith(f"({self.team})") else self.team


def stripped(text: str) -> str:
    """Returns the text on one line, with single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy(text: str) -> str:
    """Returns the text stripped and in NFC, or "" if it would show as nothing."""
    text = stripped(text)
    return unicodedata.normalize("NFC", text) if any(map(_shows, text)) else ""


def _shows(char: str) -> bool:
    return unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs") and char not in _BLANK_LETTERS


def caseless(text: str) -> str:
    if not unicodedata.is_normalized("NFKC", text) and _growth(text) <= MAX_GROWTH:
        text = unicodedata.normalize("NFKC", text)
    return text.casefold()


def _growth(text: str) -> int:
    """Counts the letters that spelling out ligatures adds. An 18-fold growth would be slow."""
    return len(unicodedata.normalize("NFKD", text)) - len(unicodedata.normalize("NFD", text))


def as_compared(text: str) -> str:
    """Returns the text caseless, and with straight quotes for the curly ones that a phone types."""
    return caseless(text).translate(_STRAIGHT_QUOTES)


def loosely(text: str) -> str:
    """Returns the text as compared, and without its spaces."""
    return "".join(as_compared(text).split())


def unaccented(text: str) -> str:
    """Returns the text as compared, and without the accents of Latin, Greek and Cyrillic."""
    letters = unicodedata.normalize("NFD", as_compared(text))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]+", "", letters)).translate(
        _UNMARKED
    )


def without_sponsor(name: str) -> str:
    return name.rpartition("|")[2].strip()


def team_key(team: str) -> str:
    """Returns a key that is the same for "Red Star" and "REDSTAR.", but not "C" and "C++"."""
    key = loosely(team)
    return key.rstrip(".,;:!?。、") or key
