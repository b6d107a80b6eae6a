"""This module finds a player by what somebody typed. It never picks between several."""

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

    def named(self, name: str) -> list[int]:
        """Returns the players whose whole name this is, ignoring case and spacing."""
        return self.by_loose.get(loosely(name), [])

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
        yield [number for number, player in self.players.items() if player.name == typed]
        yield self.named(typed) or self.named(unescaped(typed))
        if re.fullmatch(r"#?[1-9][0-9]{0,4}", wanted):
            yield list(self.players.keys() & {int(wanted.removeprefix("#"))})
        if (mention := MENTION.fullmatch(typed)) and int(mention[1]) in self.by_member:
            yield [self.by_member[int(mention[1])]]
        if not whole_words:
            yield [number for number, key in self.loose.items() if key.startswith(wanted)]
        whole = _plain(typed)
        for part in filter(None, dict.fromkeys([whole, without_sponsor(whole)])):
            squeezed = part.replace(" ", "")
            some = {
                number: name
                for number, name in self.plain.items()
                if squeezed in name.replace(" ", "")
            }
            word = re.compile(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])")
            yield [number for number, name in some.items() if without_sponsor(name) == part]
            yield [number for number, name in some.items() if word.search(name)]
            if not whole_words:
                yield list(some)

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
