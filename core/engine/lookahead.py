"""Looking ahead from where a tournament stands: routes, possible opponents, where two meet."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import nsmallest

from core.bracket import Bracket
from core.engine.matches import Round, Side, is_reset
from core.engine.numbering import Numbering
from core.engine.projection import Projection
from core.engine.standings import FinalPlace, StandingsRule, standings
from core.engine.tournament import EMPTY, Tournament
from core.opponents import MAX_LISTED
from core.refusal import Refusal

MAX_NUMBERED = 1024


@dataclass(frozen=True, slots=True)
class Step:
    """One round ahead of a player: how many could be the opponent (0 is a bye), the lowest few."""

    round: Round
    count: int
    lowest: tuple[int, ...]
    drops_to: Round | None = None
    is_walkover: bool = False  # The count is then 0 because somebody withdrew.


@dataclass(frozen=True, slots=True)
class Finish:
    """How the event ended for a player."""

    player: int
    place: FinalPlace
    beaten_in: Round | None
    has_withdrawn: bool


class Lookahead:
    """Keeps what it works out, so the tournament must not change under it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.bracket = tournament, tournament.bracket
        self.matches, self.holders = tournament.matches, tournament.holders
        self.numbering = Numbering(self.bracket, tournament.player_on)
        self._rivals: dict[int, tuple[int, tuple[int, ...]]] = {}

    @cached_property
    def projection(self) -> Projection:
        return Projection(self.tournament)

    @cached_property
    def standings_rule(self) -> StandingsRule:
        return StandingsRule(self.numbering)

    @cached_property
    def missed(self) -> dict[int, int]:
        return self.tournament.missed()

    @cached_property
    def standings(self) -> dict[int, FinalPlace]:
        return standings(self.tournament, self.missed, self.standings_rule)

    def finish(self, player: int) -> Finish | None:
        if player not in self.standings:
            return None
        lost = self.tournament.beaten.get(player)
        beaten_in = None if lost is None else self.numbering.round_of(lost)
        return Finish(
            player, self.standings[player], beaten_in, player in self.tournament.withdrawn
        )

    def is_out(self, player: int) -> bool:
        return player not in self.tournament.arrivals

    def side(self, slot: int) -> Side:
        return self.matches[slot // 2].side

    def is_bye(self, slot: int) -> bool:
        return self.holders[slot ^ 1] == EMPTY

    def route(self, player: int) -> list[int]:
        """Returns the slots ahead of a player who keeps winning, from their last result on."""
        return self.matches.route(self.tournament.arrivals[player])

    def matches_ahead(self, player: int) -> tuple[int, ...]:
        return self.matches.matches_from(self.tournament.arrivals[player])

    def meeting_match(self, a: int, b: int) -> int | None:
        """Returns where two players who are still in meet if both keep winning."""
        return min(set(self.matches_ahead(a)).intersection(self.matches_ahead(b)), default=None)

    def trail(self, player: int, until: int | None) -> set[int]:
        """Returns the slots that a player has held, and those ahead up to the given match."""
        held = {slot for slot, holder in enumerate(self.holders) if holder == player}
        ahead = self.route(player) if player in self.tournament.arrivals else []
        return held | {slot for slot in ahead if until is None or slot // 2 <= until}

    def steps(self, player: int, before: int | None, rival: int | None = None) -> tuple[Step, ...]:
        """Returns the rounds ahead, short of the given match, if any rival keeps winning too.

        Only the winners' side counts its byes.
        """
        steps, rivals_route = [], self.route(rival) if rival else []
        for slot in self.route(player):
            if slot // 2 == before:
                break
            match = self.matches[slot // 2]
            may_not_happen = is_reset(match) and self.holders[slot] != player
            if not may_not_happen and (match.side == Side.WINNERS or not self.is_bye(slot)):
                steps.append(self._step(slot, rivals_route))
        return tuple(steps)

    def _step(self, slot: int, rivals_route: list[int]) -> Step:
        round_ = self.numbering.round_of(slot // 2)
        if round_.side != Side.WINNERS:
            return Step(round_, *_summed_up(self._reachers(slot ^ 1, rivals_route)))
        is_walkover = self.is_bye(slot) and slot // 2 in self.numbering.numbers
        return Step(round_, *self.who_can_reach(slot ^ 1), self._drops_to(slot // 2), is_walkover)

    def who_can_reach(self, slot: int) -> tuple[int, tuple[int, ...]]:
        """Returns how many players can reach a slot, and the lowest few. A crowd reuses this."""
        if slot not in self._rivals:
            self._rivals[slot] = _summed_up(self._reachers(slot))
        return self._rivals[slot]

    def _reachers(self, slot: int, not_through: Container[int] = ()) -> set[int]:
        players, pending, seen = set(), [slot], set()
        while pending:
            slot = pending.pop()
            if holder := self.holders[slot]:
                players.add(holder)
            elif holder is None and (feeder := self.matches.feeds[slot].source) not in seen:
                seen.add(feeder)
                pending += (it for it in (2 * feeder, 2 * feeder + 1) if it not in not_through)
        return players

    def drop_slot(self, index: int) -> int | None:
        """Returns where a winners' match sends its loser, if it will have one."""
        drop = self.matches.loser_to.get(index)
        if drop is None or self.holders[drop] == EMPTY:
            return None
        return drop if self.matches[index].side == Side.WINNERS else None

    def _drops_to(self, index: int) -> Round | None:
        if (drop := self.drop_slot(index)) is None:
            return None
        played = (slot // 2 for slot in self.matches.route(drop) if not self.is_bye(slot))
        return next(map(self.numbering.round_of, played), None)


def _summed_up(players: set[int]) -> tuple[int, tuple[int, ...]]:
    return len(players), tuple(nsmallest(MAX_LISTED, players))


@lru_cache(maxsize=16)
def numbered_lookahead(bracket: Bracket) -> Lookahead:
    if bracket.size < 2:
        raise Refusal("too_few_players", count=bracket.size)
    if bracket.size > MAX_NUMBERED:
        raise Refusal("too_big_to_list", limit=MAX_NUMBERED)
    return Lookahead(Tournament(bracket, range(1, bracket.size + 1)))
