"""Named players: how a name is tidied, compared and found."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from heapq import nlargest

from core.refusal import Refusal

MAX_CANDIDATES = 5
# Terminal colours, controls, and marks that hide in text or reverse it. Emoji keep their joiners.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    r"\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    team: str | None = None


def tidy(text: str) -> str:
    """One line of NFC, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def caseless(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def loosely(text: str) -> str:
    """What is left to compare when case and spacing are ignored."""
    return "".join(caseless(text).split())


def find_player(names: Sequence[str], typed: str) -> int:
    """The number of the one player meant. Never guesses: a refusal lists the candidates."""
    typed = tidy(typed)
    if typed in names:
        return names.index(typed) + 1
    wanted = loosely(typed)
    keys = {number: loosely(name) for number, name in enumerate(names, 1)}
    found = (
        [number for number in keys if keys[number] == wanted]
        or [number for number in keys if str(number) == wanted.removeprefix("#")]
        or [number for number in keys if keys[number].startswith(wanted)]
    )
    if len(found) == 1:
        return found[0]
    numbers = found[:MAX_CANDIDATES] or _nearest(keys, wanted)
    candidates = tuple(f"#{number} {names[number - 1]}" for number in numbers)
    if found:
        raise Refusal("several_players", typed=typed, count=len(found), candidates=candidates)
    raise Refusal("unknown_player", typed=typed, candidates=candidates)


def _nearest(keys: dict[int, str], wanted: str) -> list[int]:
    matcher = SequenceMatcher(b=wanted)

    def compared(number: int) -> SequenceMatcher[str]:
        matcher.set_seq1(keys[number])
        return matcher

    # The exact ratio is too slow for thousands of long names, so it only ranks a shortlist.
    shortlist = nlargest(50, keys, key=lambda number: compared(number).quick_ratio())
    return nlargest(3, shortlist, key=lambda number: compared(number).ratio())
