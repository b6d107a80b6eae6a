"""Who stands where in the list of matches, as results come in. Players are their numbers."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace

from core.bracket import Bracket
from core.engine.matches import Match, Side, match_list

EMPTY = 0  # A bye, a typed BYE or a withdrawal leaves a slot empty, and its match is not played.
Holder = int | None  # A slot holds a player, EMPTY, or None until an earlier match is decided.


def unplayed_outcome(upper: Holder, lower: Holder) -> tuple[Holder, Holder]:
    """Returns the winner and the loser of a match that has no result."""
    if upper == EMPTY:
        return lower, EMPTY
    return (upper, EMPTY) if lower == EMPTY else (None, None)


def ends_the_event(match: Match, winning_slot: int) -> bool:
    """The grand final has no reset if the winners' side, in its upper slot, wins it."""
    return match.side == Side.FINAL and winning_slot % 2 == 0


class Tournament:
    def __init__(self, bracket: Bracket, players: Iterable[int]) -> None:
        self.bracket = bracket
        self.matches = matches = match_list(bracket.rounds, bracket.format, bracket.third_place)
        # Each player still in has a slot here: their line, or where their last result sent them.
        self.arrivals = {player: bracket.line(player) - 1 for player in players}
        self.player_on = {line: player for player, line in self.arrivals.items()}
        self.results: dict[int, tuple[int, int]] = {}  # Each played match has its winner and loser.
        self.beaten: dict[int, int] = {}  # Each beaten player has the match that put them out.
        self.withdrawn: dict[int, int] = {}  # Each withdrawn player has the slot that they left.
        self.left_after: dict[int, int] = {}  # Each also has the number of results by then.
        self.newcomers: dict[int, int] = {}  # Late entrants are counted from 1 in order of entry.
        self.holders: list[Holder] = [EMPTY] * len(matches.feeds)
        for player, line in self.arrivals.items():
            self.holders[line] = player
        for index in range(len(matches)):
            winner, loser = unplayed_outcome(self.holders[2 * index], self.holders[2 * index + 1])
            self.holders[matches.winner_to[index]] = winner
            if index in matches.loser_to:
                self.holders[matches.loser_to[index]] = loser

    @property
    def champion(self) -> int | None:
        return self.holders[self.matches.champion_slot] or None

    @property
    def third(self) -> int | None:
        return (self.holders[-1] or None) if self.bracket.third_place else None

    def ready_pair(self, index: int) -> tuple[int, ...]:
        """Returns the match's two players if it can be played now, and otherwise nobody."""
        upper, lower = self.holders[2 * index], self.holders[2 * index + 1]
        is_match = index < len(self.matches) and index not in self.results
        return (upper, lower) if upper and lower and is_match else ()

    def ready(self) -> dict[int, tuple[int, ...]]:
        return {
            index: pair for index in range(len(self.matches)) if (pair := self.ready_pair(index))
        }

    def is_favourite(self, player: int, rival: int) -> bool:
        """A late entrant is the weakest, whichever seed's place they took."""
        return (self.newcomers.get(player, 0), player) < (self.newcomers.get(rival, 0), rival)

    def slot_of(self, player: int) -> int:
        """Returns where a player who is still in waits, past any byes."""
        slot = self.arrivals[player]
        while slot < self.matches.champion_slot and self.holders[slot ^ 1] == EMPTY:
            slot = self.matches.winner_to[slot // 2]
        return slot

    def win(self, player: int) -> None:
        slot = self.slot_of(player)
        index, loser = slot // 2, self.holders[slot ^ 1]
        assert loser, "the match is not ready"
        self.results[index] = player, loser
        self._send(player, self.matches.winner_to[index])
        drop = self.matches.loser_to.get(index)
        if drop is not None and not ends_the_event(self.matches[index], slot):
            self._send(loser, drop)
            return
        del self.arrivals[loser]
        self.beaten[loser] = index
        if drop is not None:
            self._put(EMPTY, drop)
            self.arrivals[player] = self.matches.champion_slot

    def withdraw(self, player: int) -> None:
        self.withdrawn[player] = self.arrivals.pop(player)
        self.left_after[player] = len(self.results)
        self._put(EMPTY, self.withdrawn[player])

    def missed(self) -> dict[int, int]:
        """Returns the first match that each withdrawn player missed.

        The withdrawals are gone through again, since a return or a late entry takes a walkover
        away. Opponents who withdrew together both missed their match: neither had a walkover.
        """
        rerun, missed, given_up = copy(self), {}, set()
        rerun.holders = list(self.holders)
        for player, slot in self.withdrawn.items():
            rerun._put(player, slot)
        for player, slot in self.withdrawn.items():
            route, moment = self.matches.route(slot), self.left_after[player]
            contested = (
                it for it in route if rerun.holders[it ^ 1] != EMPTY or (it ^ 1, moment) in given_up
            )
            first_contested = next(contested, route[-1])
            missed[player] = first_contested // 2
            given_up.add((first_contested, moment))
            rerun._put(EMPTY, slot)
        return missed

    def is_open(self, player: int) -> bool:
        """Says whether this number's line is empty, and filling it would undo no played match."""
        line = self.bracket.line(player) - 1
        return self.holders[line] == EMPTY and not self.played_without(player, line)

    def played_without(self, player: int, slot: int) -> list[int]:
        """Returns the played matches that a player in this empty slot would alter, latest first."""
        return sorted(self.altered_by(player, slot) & self.results.keys(), reverse=True)

    def altered_by(self, player: int, slot: int) -> set[int]:
        return {moved // 2 for moved in self._knock_on(player, slot, {})}

    def come_back(self, player: int) -> None:
        self._send(player, self.withdrawn.pop(player))

    def enter(self, player: int) -> None:
        for earlier in (self.withdrawn, self.newcomers):
            earlier.pop(player, None)
        self.newcomers[player] = next(reversed(self.newcomers.values()), 0) + 1
        self.bracket = replace(self.bracket, size=max(self.bracket.size, player))
        line = self.bracket.line(player) - 1
        self.player_on[line] = player
        self._send(player, line)

    def _send(self, player: int, slot: int) -> None:
        self.arrivals[player] = slot
        self._put(player, slot)

    def _put(self, holder: Holder, slot: int) -> None:
        for changed, new_holder in self._knock_on(holder, slot, {}).items():
            self.holders[changed] = new_holder

    def _knock_on(self, holder: Holder, slot: int, moves: dict[int, Holder]) -> dict[int, Holder]:
        """Returns every slot that would change with this one, as walkovers come and go."""
        if moves.get(slot, self.holders[slot]) == holder:
            return moves
        moves[slot] = holder
        if slot < self.matches.champion_slot and slot // 2 not in self.results:
            winner, loser = unplayed_outcome(holder, moves.get(slot ^ 1, self.holders[slot ^ 1]))
            self._knock_on(winner, self.matches.winner_to[slot // 2], moves)
            if slot // 2 in self.matches.loser_to:
                self._knock_on(loser, self.matches.loser_to[slot // 2], moves)
        return moves
