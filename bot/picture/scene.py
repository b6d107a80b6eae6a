"""What a picture is to show, and the windows that it can open on the list of matches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.text.path import MAX_WORTH_NAMING
from bot.text.phrases import Names
from core import Bracket, Refusal
from core.answers import AfterLoss, meeting_after_loss
from core.bracket import Format
from core.draw import Draw
from core.draw.draw import Lot
from core.engine.lookahead import Lookahead, numbered_lookahead
from core.engine.matches import Side, is_reset

MAX_WHOLE = {Format.SINGLE: 128, Format.DOUBLE: 64}  # One picture holds this many players.
MAX_PRINTED = 256
Window = list[int]  # A window lists matches by their indexes.


@dataclass(frozen=True)
class Scene:
    lookahead: Lookahead
    routes: Sequence[int] = ()
    names: Names = None
    title: str | None = None
    lot: Lot | None = None

    @property
    def is_by_lot(self) -> bool:
        return self.lot is not None

    def whole(self) -> Window:
        """Returns every match. The reset is among them only once it is called for."""
        matches, holders = self.lookahead.matches, self.lookahead.holders
        listed = self.lookahead.numbering.numbers
        return [it for it in listed if not is_reset(matches[it]) or holders[2 * it + 1]]

    def undecided(self) -> Window:
        onward, holders = self.lookahead.matches.winner_to, self.lookahead.holders
        return [index for index in self.whole() if holders[onward[index]] is None]

    @property
    def _can_meet(self) -> bool:
        return len(set(self.routes)) == 2 and not any(map(self.lookahead.is_out, self.routes))

    @cached_property
    def after_loss(self) -> AfterLoss | None:
        return meeting_after_loss(self.lookahead, *self.routes) if self._can_meet else None

    @cached_property
    def meeting(self) -> int | None:
        """Returns the meeting that the answer's text leads with."""
        if self.after_loss:
            return self.after_loss.met_in
        return self.lookahead.meeting_match(*self.routes) if self._can_meet else None

    def slots(self, player: int) -> set[int]:
        """Returns the slots that a player has held, and those on their way to any meeting."""
        lookahead, sooner = self.lookahead, self.after_loss
        if not sooner or player != sooner.unbeaten:
            return lookahead.trail(player, until=self.meeting)
        dropped = lookahead.matches.route(lookahead.matches.loser_to[sooner.lost_in])
        to_the_meeting = {slot for slot in dropped if slot // 2 <= sooner.met_in}
        return lookahead.trail(player, until=sooner.lost_in) | to_the_meeting

    def way(self) -> list[Window]:
        """Returns the routes' matches ahead, those played, and those that decide their opponents.

        Each list starts with what matters most.
        """
        undecided = set(self.undecided())
        trails = {index for player in self.routes for index in self._trail(player)}
        ahead = sorted(trails & undecided)
        played = sorted(trails - undecided, reverse=True)
        feeders: Window = []
        for index in ahead:
            found = self.leading_to(index, undecided - trails)
            feeders += found if len(found) < MAX_WORTH_NAMING else []
        return [ahead, played, feeders]

    def _trail(self, player: int) -> Window:
        """Returns a player's matches on the side where they are now, and on to any meeting."""
        lookahead = self.lookahead
        reached = [
            slot // 2
            for slot, holder in enumerate(lookahead.holders[: 2 * len(lookahead.matches)])
            if holder == player
        ]
        here = lookahead.missed.get(player) or max(reached, default=0)
        trail = {here, *(slot // 2 for slot in self.slots(player))}
        shown = (index for index in self.whole() if index in trail)
        side, has_meeting = self.tree_of(here), self.meeting is not None
        return [it for it in shown if self.tree_of(it) == side or (has_meeting and it > here)]

    def leading_to(self, index: int, among: set[int]) -> Window:
        found = [index]
        for later in found:
            found += (it for it in self.feeders(later).values() if it in among)
        return found[1:]

    def tree_of(self, index: int) -> Side:
        """The grand final crowns the winners' side."""
        side = self.lookahead.matches[index].side
        return Side.WINNERS if side == Side.FINAL else side

    def feeders(self, index: int) -> dict[int, int]:
        """Maps each slot of a match to the match in the same tree whose winner comes to it."""
        feeds = {slot: self.lookahead.numbering.feeds[slot] for slot in (2 * index, 2 * index + 1)}
        return {
            slot: source
            for slot, (kind, source) in feeds.items()
            if kind == "winner" and self.tree_of(source) == self.tree_of(index)
        }


def bracket_scene(bracket: Bracket, routes: Sequence[int], on_paper: bool = False) -> Scene:
    limit = MAX_PRINTED if on_paper else MAX_WHOLE[bracket.format]
    if bracket.size > limit:
        raise Refusal("too_big_to_picture", limit=limit)
    return Scene(numbered_lookahead(bracket), routes)


def draw_scene(draw: Draw, routes: Sequence[int] = ()) -> Scene:
    return Scene(draw.lookahead, routes, draw.players, draw.title, draw.lot)
