"""A bracket as a list of matches, and what feeds each. The formats differ in how it is built.

The list is padded to a power of two and is in a playable order. Match i has the slots 2i and
2i + 1, so the first slots are the bracket's lines; after the last come the champion's slot,
and that of a third-place match's winner.
"""

from enum import StrEnum
from functools import cache
from typing import Literal, NamedTuple

from core.bracket import Format


class Side(StrEnum):
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"  # Round 1 is the grand final, and round 2 its reset.
    THIRD = "third_place"


class Round(NamedTuple):
    side: Side
    number: int
    last: int  # This is the number of that side's last round.


class Feed(NamedTuple):
    """Where a slot's player comes from: a line, or the match at this place in the list."""

    kind: Literal["line", "winner", "loser"]
    source: int


class Match(NamedTuple):
    side: Side
    stage: int  # This is its round on that side, before byes are removed.
    feeds: tuple[Feed, Feed]


class MatchList(list[Match]):
    """The matches for a number of rounds, whoever plays in them."""

    def __init__(self, rounds: int, format: Format, third_place: bool = False) -> None:
        self.grand_final: int | None = None  # This is an index, and the reset has the next.
        lines = [Feed("line", line) for line in range(1 << rounds)]
        if format == Format.SINGLE:
            self._add_single(lines, rounds, third_place)
        else:
            self._add_double(lines, rounds)
        self.feeds = [feed for match in self for feed in match.feeds]
        self.champion_slot = len(self.feeds)
        self.feeds.append(Feed("winner", len(self) - 1))
        if third_place:
            self.feeds.append(Feed("winner", len(self) - 2))
        # These map each match to its winner's next slot, and to its loser's unless they are out.
        self.winner_to = self._slots_fed_by("winner")
        self.loser_to = self._slots_fed_by("loser")
        self._matches_from: dict[int, tuple[int, ...]] = {}

    def _slots_fed_by(self, kind: str) -> dict[int, int]:
        return {feed.source: slot for slot, feed in enumerate(self.feeds) if feed.kind == kind}

    def _add(self, side: Side, stage: int, upper: list[Feed], lower: list[Feed]) -> list[Feed]:
        """Adds a round of matches. Returns their winners."""
        first = len(self)
        self.extend(Match(side, stage, feeds) for feeds in zip(upper, lower, strict=True))
        return [Feed("winner", index) for index in range(first, len(self))]

    def _add_neighbours(self, side: Side, stage: int, field: list[Feed]) -> list[Feed]:
        return self._add(side, stage, field[::2], field[1::2])

    def _add_single(self, field: list[Feed], rounds: int, third_place: bool) -> None:
        for round_ in range(1, rounds + 1):
            if third_place and round_ == rounds:
                self._add_neighbours(Side.THIRD, 1, _losers_of(field))
            field = self._add_neighbours(Side.WINNERS, round_, field)

    def _add_double(self, lines: list[Feed], rounds: int) -> None:
        unbeaten = self._add_neighbours(Side.WINNERS, 1, lines)
        survivors = _losers_of(unbeaten)
        for round_ in range(2, rounds + 1):
            survivors = self._add_neighbours(Side.LOSERS, 2 * round_ - 3, survivors)
            unbeaten = self._add_neighbours(Side.WINNERS, round_, unbeaten)
            dropping = _in_drop_order(_losers_of(unbeaten), round_)
            survivors = self._add(Side.LOSERS, 2 * round_ - 2, dropping, survivors)
        self.grand_final = len(self)
        final = self._add(Side.FINAL, 1, unbeaten, survivors)
        self._add(Side.FINAL, 2, final, _losers_of(final))

    def route(self, slot: int) -> list[int]:
        """Returns the slots of whoever keeps winning from this slot, short of the champion's."""
        slots = []
        while slot < self.champion_slot:
            slots.append(slot)
            slot = self.winner_to[slot // 2]
        return slots

    def matches_from(self, slot: int) -> tuple[int, ...]:
        """Returns the matches on a slot's route, cached because one question asks for a dozen."""
        if slot not in self._matches_from:
            self._matches_from[slot] = tuple(it // 2 for it in self.route(slot))
        return self._matches_from[slot]


def _losers_of(winners: list[Feed]) -> list[Feed]:
    return [Feed("loser", winner.source) for winner in winners]


def _in_drop_order(losers: list[Feed], round_: int) -> list[Feed]:
    """Orders the losers as start.gg and Challonge do to put off rematches, in a cycle of four."""
    half = len(losers) // 2
    upper, lower = losers[:half], losers[half:]
    orders = {2: losers[::-1], 3: upper[::-1] + lower[::-1], 0: lower + upper, 1: losers}
    return orders[round_ % 4]


match_list = cache(MatchList)


def is_reset(match: Match) -> bool:
    return match.side == Side.FINAL and match.stage == 2
