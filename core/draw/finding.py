"""Finds a player by what somebody typed. It never picks between several."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from heapq import nlargest

from core.accounts import MENTION
from core.players import MAX_NAME, Player, loosely, stripped, tidy, unaccented, without_sponsor
from core.refusal import Refusal

MAX_CANDIDATES = 5
COMPARED_LENGTH = 32  # Only this much of each name is compared to find the nearest.


class NameIndex:
    """Each form of the names is made when it is first needed, and then kept."""

    def __init__(self, players: Mapping[int, Player]) -> None:
        self.players = dict(sorted(players.items()))
        self.by_member = {
            id_: number for number, player in players.items() for id_ in player.members
        }

    @cached_property
    def loose(self) -> dict[int, str]:
        return {number: loosely(player.name) for number, player in self.players.items()}

    @cached_property
    def plain(self) -> dict[int, str]:
        return {number: _plain(player.name) for number, player in self.players.items()}

    @cached_property
    def by_loose(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for number, key in self.loose.items():
            numbers.setdefault(key, []).append(number)
        return numbers

    @cached_property
    def unsponsored(self) -> dict[int, str]:
        return {number: _letters(without_sponsor(name)) for number, name in self.plain.items()}

    def named(self, name: str) -> list[int]:
        """Returns the players whose whole name this is: exactly, or but for case and spacing."""
        alike = self.by_loose.get(loosely(name), [])
        return [number for number in alike if self.players[number].name == name] or alike

    def find(self, typed: str) -> int:
        typed = tidy(stripped(typed)[: 3 * MAX_NAME])
        found = self.all_found(typed)
        if len(found) == 1:
            return found[0]
        numbers = found[:MAX_CANDIDATES] or self._nearest(loosely(typed))
        candidates = tuple((number, self.players[number].name) for number in numbers)
        if found:
            raise Refusal("several_players", typed=typed, count=len(found), candidates=candidates)
        raise Refusal("unknown_player", typed=typed, candidates=candidates)

    def all_found(self, typed: str) -> list[int]:
        """Returns the players whom the strictest rule finds, of the rules that find any."""
        return next(filter(None, self._matches(typed)), [])

    def with_words(self, typed: str) -> list[int]:
        """As `all_found`, but a part of a word finds nobody: "Cat" is not Cato."""
        return next(filter(None, self._matches(typed, whole_words=True)), [])

    def _matches(self, typed: str, whole_words: bool = False) -> Iterator[list[int]]:
        """Yields the players that each rule finds, starting with the strictest rule."""
        wanted = loosely(typed)
        yield self.named(typed) or self.named(unescaped(typed))
        if re.fullmatch(r"#?[1-9][0-9]{0,4}", wanted):
            yield list(self.players.keys() & {int(wanted.removeprefix("#"))})
        if (mention := MENTION.fullmatch(typed)) and int(mention[1]) in self.by_member:
            yield [self.by_member[int(mention[1])]]
        whole, keys = _plain(typed), () if whole_words else self.loose.items()
        starting = [number for number, key in keys if key.startswith(wanted)]
        yield self._spelled_otherwise(whole, starting)
        yield starting and sorted({*starting, *self._as_likely_as_a_start(whole)})
        for part in filter(None, dict.fromkeys([whole, without_sponsor(whole)])):
            squeezed = part.replace(" ", "")
            some = {
                number: name
                for number, name in self.plain.items()
                if squeezed in name.replace(" ", "")
            }
            word = _as_word(part)
            yield [number for number, name in some.items() if word.search(name)]
            if not whole_words:
                yield list(some)

    def _spelled_otherwise(self, plain: str, starting: list[int]) -> list[int]:
        """Returns those whose whole name this is but for accents, hyphens or a sponsor."""
        own_name = _letters(without_sponsor(plain))
        alike = [it for it, name in self.unsponsored.items() if name and name == own_name]
        if not (alike and "|" in plain):
            return alike
        # "GEN | Kai" could as well mean GEN's Kaito as another sponsor's Kai.
        same_sponsor = [it for it in alike if _letters(self.plain[it]) == _letters(plain)]
        return same_sponsor or sorted({*alike, *starting})

    def _as_likely_as_a_start(self, plain: str) -> Iterator[int]:
        """Yields whoever has the text as a word, or as the start of their name after a sponsor."""
        word, start = _as_word(plain), _letters(plain)
        for number, name in self.plain.items() if start else ():
            follows_sponsor = "|" in name and self.unsponsored[number].startswith(start)
            if follows_sponsor or (plain in name and word.search(name)):
                yield number

    def _nearest(self, wanted: str) -> list[int]:
        letters = set(wanted)
        matcher = SequenceMatcher(b=wanted[:COMPARED_LENGTH])

        def shared_letters(number: int) -> float:
            name = self.loose[number][:COMPARED_LENGTH]
            return len(letters.intersection(name)) / (len(name) + len(wanted) + 1)

        def likeness(number: int) -> float:
            matcher.set_seq1(self.loose[number][:COMPARED_LENGTH])
            return matcher.ratio()

        # The exact ratio is too slow for thousands of names, so it only ranks a shortlist.
        return nlargest(3, nlargest(200, self.loose, key=shared_letters), key=likeness)


def unescaped(text: str) -> str:
    """Removes the backslashes that a name has when it is copied raw from a message."""
    return re.sub(r"\\([\W_])", r"\1", text)


def _plain(name: str) -> str:
    return unaccented(name).replace("@", "").strip()


def _letters(plain: str) -> str:
    return re.sub(r"[ ‐–-]", "", plain)


def _as_word(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){re.escape(text)}(?![^\W_])")
