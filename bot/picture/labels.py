"""What each card, heading and ending of a scene says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.picture.scene import Scene
from bot.picture.shapes import Card, Ending, Heading, Panel
from bot.text.path import MAX_WORTH_NAMING
from bot.text.phrases import ordinal, place_label, stage
from bot.text.wording import Wording
from core.draw.channel import TOP_PLACES
from core.draw.draw import is_seed
from core.engine.matches import Round, Side
from core.engine.tournament import EMPTY

_DIGIT = re.compile(r"\d")
MAX_CANDIDATES = 2  # A blank card names at most this many players.


@dataclass
class Labels:
    say: Wording
    scene: Scene
    pages: Mapping[int, int] = field(default_factory=dict)  # This gives each match's page.

    def __post_init__(self) -> None:
        scene, self.lookahead = self.scene, self.scene.lookahead
        self.numbering, self.matches = self.lookahead.numbering, self.lookahead.matches
        self.names, self.bracket = scene.names, self.lookahead.bracket
        self.meeting, self.whole = scene.meeting, set(scene.whole())
        entered = [it for it in scene.routes if it in self.numbering.player_on.values()]
        self.routes = {player: scene.routes.index(player) for player in entered}
        self.route_of = {
            slot: route for player, route in self.routes.items() for slot in scene.slots(player)
        }
        # This maps each match to the next that its winner plays, looking through byes.
        self.onward = {
            source: slot // 2
            for slot, (kind, source) in self.numbering.feeds.items()
            if kind == "winner" and slot // 2 in self.numbering.numbers
        }

    def podium(self) -> Panel:
        top = [it for it in self.lookahead.standings.items() if it[1].number <= TOP_PLACES]
        cards = [
            replace(
                self.player_card(player),
                row=row,
                prefix=place_label(self.say, place),
                is_champion=place.number == 1,
            )
            for row, (player, place) in enumerate(top[: 2 * TOP_PLACES])
        ]
        return Panel(cards=cards)

    def occupant(self, slot: int) -> int | None:
        """Returns who has come to a slot, even if they then withdrew, or EMPTY if nobody will."""
        kind, source = self.numbering.feeds[slot]
        if kind == "line":
            return self.numbering.player_on[source]
        if result := self.lookahead.tournament.results.get(source):
            return result[kind == "loser"]
        goes_to = self.matches.winner_to if kind == "winner" else self.matches.loser_to
        return self.lookahead.holders[goes_to[source]]

    def went_out(self, player: int, index: int) -> bool:
        beaten, missed = self.lookahead.tournament.beaten, self.lookahead.missed
        return index == beaten.get(player, missed.get(player))

    def player_card(self, number: int) -> Card:
        route = self.routes.get(number)
        if not self.names:
            return Card(f"#{number}", route=route)
        player, lot = self.names[number], self.scene.lot
        seed = str(number) if is_seed(number, lot) else ""
        team = player.team_beside_name or ""
        # A class such as "1" or "2-3" would look like a score.
        return Card(player.name, 0, seed, f"({team})" if _DIGIT.search(team) else team, route)

    def card(self, slot: int, names_candidates: bool) -> Card:
        if player := self.occupant(slot):
            return replace(self.player_card(player), is_out=self.went_out(player, slot // 2))
        if player == EMPTY:
            return Card(self.say("picture.walkover"), is_blank=True)
        kind, source = self.numbering.feeds[slot]
        text = self.say(f"picture.{kind}_of", match=self.numbering.numbers[source])
        aside = self._candidates(slot) if names_candidates else ""
        return Card(text, aside=aside, route=self.route_of.get(slot), is_blank=True)

    def _candidates(self, slot: int) -> str:
        assert self.names
        total, lowest = self.lookahead.who_can_reach(slot)
        if total > MAX_WORTH_NAMING:
            return ""
        # The marks keep the list left to right, whichever way each name reads.
        names = [f"\u200e{self.names[it].name}\u200e" for it in lowest[:MAX_CANDIDATES]]
        return " / ".join(names) if total <= MAX_CANDIDATES else f"{names[0]} +{total - 1}"

    def heading(self, round_: Round, is_short: bool) -> Heading:
        has_meeting = self.meeting is not None and self.numbering.round_of(self.meeting) == round_
        key = stage(round_, self.bracket.format)
        name = self.say(f"picture.{key}")
        if key == "grand" and is_short:
            return Heading(self.say("picture.final"), "", has_meeting)
        if round_.side in (Side.FINAL, Side.THIRD):
            may_be_reset = key == "grand" and self.matches.grand_final in self.scene.undecided()
            return Heading(name, self.say("picture.if_reset") if may_be_reset else "", has_meeting)
        if is_short:
            return Heading(self.say("picture.short_round", round=round_.number), "", has_meeting)
        return Heading(self.say("picture.round", round=round_.number), name, has_meeting)

    def ending(self, index: int, column: int, row: float) -> Ending:
        slot = self.matches.winner_to[index]
        winner, onward = self.lookahead.holders[slot], self.onward.get(index, -1)
        name = self.names[winner].name if self.names and winner else ""
        route = self.routes.get(winner or 0)
        must_lose = self.scene.after_loss and self.scene.after_loss.lost_in
        if winner is None and index not in (self.meeting, must_lose):
            route = self.route_of.get(2 * index, self.route_of.get(2 * index + 1))
        if self.matches[index].side == Side.THIRD:
            return Ending(column, row, route, ordinal(self.say, 3), name, False)
        if onward not in self.whole:  # A reset is not shown until it is called for.
            hint = self.say("picture.champion") if self.names else ""
            return Ending(column, row, route, hint, name, is_champion=bool(name))
        key = "picture.to_page" if self.pages.get(onward) != self.pages.get(index) else "picture.to"
        hint = self.say(key, match=self.numbering.numbers[onward], page=self.pages.get(onward))
        return Ending(column, row, route, hint, name, False)
