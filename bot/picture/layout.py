"""From the list of matches to the shapes of a picture."""

from collections.abc import Container, Mapping
from dataclasses import replace
from statistics import mean

from bot.picture.scene import Scene
from bot.picture.shapes import Branch, Card, Ending, Heading, Joint, Layout, Panel
from bot.text.bracket import summary
from bot.text.phrases import ordinal, stage
from bot.text.wording import Wording
from core.bracket import Format
from core.matches import Round, Side, is_reset
from core.tournament import EMPTY

MAX_ONE_SIDED = 32
FINALIST_GAP = 2  # rows from the winners' champion down to the challenger


def lay_out(say: Wording, scene: Scene) -> Layout:
    plotter = _Plotter(say, scene)
    panels = [plotter.winners_side()]
    if (
        grand_final := scene.lookahead.matches.grand_final
    ) and scene.lookahead.numbering.losers_rounds:
        panels.append(plotter.losers_side(grand_final))
    if scene.lookahead.bracket.third_place:
        panels.append(plotter.third_place())
    return Layout(
        scene.title, summary(say, scene.lookahead, scene.shows_seeds), bool(scene.names), panels
    )


class _Plotter:
    def __init__(self, say: Wording, scene: Scene) -> None:
        self.say, self.names, self.lookahead = say, scene.names, scene.lookahead
        lookahead, self.shows_seeds = scene.lookahead, scene.shows_seeds
        self.numbering, self.matches, self.bracket = (
            lookahead.numbering,
            lookahead.matches,
            lookahead.bracket,
        )
        self.is_double = self.bracket.format == Format.DOUBLE
        marked = [
            it for it in dict.fromkeys(scene.routes) if it in self.numbering.player_on.values()
        ]
        self.routes = {player: scene.routes.index(player) for player in marked}
        self.meeting = None
        if len(marked) == 2 and not any(map(lookahead.finish, marked)):
            self.meeting = lookahead.meeting_match(*marked)
        self.route_of = {
            slot: route
            for player, route in self.routes.items()
            for slot in lookahead.trail(player, until=self.meeting)
        }
        self.holders = {slot: player for player, slot in lookahead.tournament.withdrawn.items()}
        self.holders |= {slot: player for slot, player in enumerate(lookahead.holders) if player}

    def winners_side(self) -> Panel:
        """Empty lines get no row, so a bye is a branch with no opposite number."""
        panel = Panel(self.say("picture.winners") if self.is_double else "")
        lines, half = sorted(self.numbering.player_on), 1 << (self.bracket.rounds - 1)
        sides = [[it for it in lines if it < half], [it for it in lines if it >= half]]
        panel.is_two_sided = len(lines) > MAX_ONE_SIDED and all(sides) and not self.is_double
        grown = [self._grow(side) for side in (sides if panel.is_two_sided else [lines])]
        # Shift the sides so that the finalists face each other.
        final_rows = [side[max(side)] for side in grown]
        rows = {
            slot: row + max(final_rows) - final_row
            for side, final_row in zip(grown, final_rows, strict=True)
            for slot, row in side.items()
        }
        mirrored = set(grown[1]) if panel.is_two_sided else set()

        for line in lines:
            panel.cards.append(self._card(line, rows[line], line in mirrored))
        for index in sorted({slot // 2 for slot in rows}):
            column = self.matches[index].stage
            slots = {slot: rows[slot] for slot in (2 * index, 2 * index + 1) if slot in rows}
            row = self._join(panel, index, column, slots, mirrored=mirrored)
        last = self.bracket.rounds
        panel.headings = [self._heading(Round(Side.WINNERS, it + 1, last)) for it in range(last)]
        if grand_final := self.matches.grand_final:
            row = self._add_finals(panel, grand_final, row)
        self._end(panel, row)
        return panel

    def _grow(self, lines: list[int]) -> dict[int, float]:
        """Each slot's row on the winners' side: midway between the slots that lead to it."""
        rows = level = {line: float(row) for row, line in enumerate(lines)}
        for _ in range(self.bracket.rounds - 1):
            feeders: dict[int, list[float]] = {}
            for slot, row in level.items():
                feeders.setdefault(self.matches.winner_to[slot // 2], []).append(row)
            level = {slot: mean(pair) for slot, pair in feeders.items()}
            rows = rows | level
        return rows

    def _add_finals(self, panel: Panel, grand_final: int, row: float) -> float:
        """The reset is drawn only once it is called for."""
        for index in (grand_final, grand_final + 1):
            if is_reset(self.matches[index]) and 2 * index + 1 not in self.holders:
                break
            panel.headings.append(self._heading(self.numbering.round_of(index)))
            slots = {2 * index: row, 2 * index + 1: row + FINALIST_GAP}
            row = self._join(panel, index, len(panel.headings), slots, loose={2 * index + 1})
        return row

    def _end(self, panel: Panel, row: float) -> None:
        champion = self.lookahead.tournament.champion
        # A lone route that is still alive runs on to the title.
        alive = [it for it in self.routes if not self.lookahead.is_out(it) and self.meeting is None]
        route = self.routes[alive[0]] if alive else None
        if not self.names:
            panel.ending = Ending(row, route)
            return
        name = self.names[champion].name if champion else ""
        panel.ending = Ending(row, route, self.say("picture.champion"), is_box=True, name=name)

    def losers_side(self, grand_final: int) -> Panel:
        panel, last = Panel(self.say("picture.losers")), len(self.numbering.losers_rounds)
        panel.headings = [self._heading(Round(Side.LOSERS, it + 1, last)) for it in range(last)]
        onward = 2 * grand_final + 1
        final = self.numbering.feeds[onward].source
        rows = self._stacked(final)
        for index in sorted({slot // 2 for slot in rows}):
            slots = {slot: rows[slot] for slot in (2 * index, 2 * index + 1)}
            starts = {
                slot: self.numbering.round_of(source).number
                for slot, source in self._survivors(index).items()
            }
            column, drops = self.numbering.round_of(index).number, slots.keys() - starts.keys()
            row = self._join(panel, index, column, slots, loose=drops, starts=starts)
        hint = self.say("picture.to", match=self.numbering.numbers[grand_final])
        panel.ending = Ending(row, self.route_of.get(onward), hint)
        return panel

    def third_place(self) -> Panel:
        panel, index = Panel(), len(self.matches) - 2
        panel.headings = [Heading(self.say("picture.third"), "", index == self.meeting)]
        slots = {2 * index: 0.0, 2 * index + 1: 1.0}
        row = self._join(panel, index, 1, slots, loose=slots)
        third = self.lookahead.tournament.third
        name = self.names[third].name if self.names and third else ""
        panel.ending = Ending(row, None, ordinal(self.say, 3), is_box=True, name=name)
        return panel

    def _survivors(self, index: int) -> dict[int, int]:
        """The slots of a losers' match that an earlier losers' match feeds, and that match."""
        feeds = {slot: self.numbering.feeds[slot] for slot in (2 * index, 2 * index + 1)}
        return {slot: feed.source for slot, feed in feeds.items() if feed.kind == "winner"}

    def _stacked(self, index: int) -> dict[int, float]:
        """The rows, from 0, of a losers' match's slots and of all that lead to them."""
        survivors = self._survivors(index)
        if not survivors:
            return {2 * index: 0, 2 * index + 1: 1}
        rows: dict[int, float] = {}
        for slot, source in survivors.items():
            top = max(rows.values(), default=-1) + 1
            rows |= {earlier: top + row for earlier, row in self._stacked(source).items()}
            rows[slot] = (rows[2 * source] + rows[2 * source + 1]) / 2
        if len(survivors) == 1:  # the player who drops in hangs just above the survivor
            rows[slot ^ 1] = rows[slot] - 1
        overhang = min(rows.values())
        return {slot: row - overhang for slot, row in rows.items()}

    def _join(
        self,
        panel: Panel,
        index: int,
        column: int,
        rows: dict[int, float],
        mirrored: Container[int] = (),
        loose: Container[int] = (),
        starts: Mapping[int, int] = {},
    ) -> float:
        """Adds a match's branches and its joint. `loose` slots are fed from elsewhere."""
        joint_row = mean(rows.values())
        for slot, row in rows.items():
            start = starts.get(slot, column - 1)
            route = self.route_of.get(slot)
            branch = Branch(start, column, row, joint_row, slot in mirrored, route, slot in loose)
            panel.branches.append(self._lettered(branch, slot))
        if len(rows) == 2:
            number = self.numbering.numbers[index] if self.names or self.is_double else None
            is_mirrored = all(slot in mirrored for slot in rows)
            panel.joints.append(
                Joint(column, joint_row, is_mirrored, number, index == self.meeting)
            )
        return joint_row

    def _lettered(self, branch: Branch, slot: int) -> Branch:
        is_line = self.matches.feeds[slot].kind == "line"  # its card has the name
        if self.names and not is_line and (player := self.holders.get(slot)):
            is_out = self.lookahead.is_out(player)
            return replace(branch, name=self.names[player].name, is_out=is_out)
        if branch.is_loose and self.lookahead.holders[slot] == EMPTY:
            return replace(branch, hint=self.say("picture.walkover"))
        if branch.is_loose:
            kind, source = self.numbering.feeds[slot]
            hint = self.say(f"picture.{kind}_of", match=self.numbering.numbers[source])
            return replace(branch, hint=hint)
        return replace(branch, badge=self._badge(branch, slot))

    def _badge(self, branch: Branch, slot: int) -> str:
        """A numbered player's position along their route, as /meet gives it; or just "bye"."""
        is_bye = slot ^ 1 not in self.numbering.feeds
        if self.names or branch.route is None or self.lookahead.side(slot) != Side.WINNERS:
            return self.say("picture.bye") if is_bye else ""
        (player,) = (player for player, route in self.routes.items() if route == branch.route)
        position = self.bracket.path(player, branch.column).positions[-1]
        return self.say("meet.bye", position=position) if is_bye else str(position)

    def _card(self, line: int, row: float, mirrored: bool) -> Card:
        number = self.numbering.player_on[line]
        name, team = (
            (self.names[number].name, self.names[number].team) if self.names else (None,) * 2
        )
        is_out = self.lookahead.is_out(number)
        return Card(
            number if self.shows_seeds else None,
            name,
            team,
            row,
            mirrored,
            self.routes.get(number),
            is_out,
        )

    def _heading(self, round_: Round) -> Heading:
        name = self.say(f"picture.{stage(round_, self.bracket.format)}")
        has_meeting = self.meeting is not None and self.numbering.round_of(self.meeting) == round_
        if round_.side == Side.FINAL:
            return Heading(
                name, self.say("picture.if_reset") if round_.number == 1 else "", has_meeting
            )
        return Heading(self.say("picture.round", round=round_.number), name, has_meeting)
