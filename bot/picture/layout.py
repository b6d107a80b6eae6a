"""Lays out a window on the list of matches as panels."""

from dataclasses import replace
from itertools import count

from bot.picture.labels import Labels
from bot.picture.scene import Window
from bot.picture.shapes import Branch, Joint, Panel
from core.bracket import Format
from core.engine.matches import Side

MAX_ONE_SIDED = 32
MAX_HEADED = 4  # A part of a bracket with more columns than this gets short headings.
TREES = (Side.WINNERS, Side.LOSERS, Side.THIRD)


def lay_out(labels: Labels, window: Window) -> list[Panel]:
    is_part = len(window) < len(labels.whole) and not labels.pages
    by_tree = ([it for it in sorted(window) if labels.scene.tree_of(it) == tree] for tree in TREES)
    return [_Plotter(labels, matches, is_part).panel for matches in by_tree if matches]


class _Plotter:
    """Sets out the trees of one panel. Each card has a row, and each match lies between its two."""

    def __init__(self, labels: Labels, matches: Window, is_part: bool) -> None:
        self.labels, self.scene, self.is_part = labels, labels.scene, is_part
        self.rounds = {index: labels.numbering.round_of(index) for index in matches}
        self.columns = {
            round_: column for column, round_ in enumerate(dict.fromkeys(self.rounds.values()), 1)
        }
        is_double, tree = labels.bracket.format == Format.DOUBLE, self.scene.tree_of(matches[0])
        is_a_side = is_double and self.rounds[matches[0]].side != Side.FINAL
        self.panel = panel = Panel(labels.say(f"picture.{tree}") if is_a_side else "")
        is_short = is_part and len(self.columns) > MAX_HEADED
        panel.headings = [labels.heading(round_, is_short) for round_ in self.columns]
        is_large = len(matches) >= MAX_ONE_SIDED and not (is_part or labels.pages)
        panel.is_two_sided = is_large and not is_double

        self.free_rows = count(0.0)
        fed = {source for index in matches for source in self.scene.feeders(index).values()}
        for root in (index for index in matches if index not in fed):
            row = self._two_sides(root) if panel.is_two_sided else self._grow(root, False)
            panel.endings.append(labels.ending(root, self.columns[self.rounds[root]], row))

    def _two_sides(self, final: int) -> float:
        """Each side starts at the row that brings the finalists face to face."""
        slots, heights = (2 * final, 2 * final + 1), []
        panel, self.panel = self.panel, Panel()
        for slot in slots:  # A trial on a spare panel measures each side.
            self.free_rows = count(0.0)
            heights.append(self._arrive(slot, False)[0])
        self.panel, arrivals = panel, []
        for slot, height in zip(slots, heights, strict=True):
            self.free_rows = count(max(heights) - height)
            arrivals.append(self._arrive(slot, mirrored=slot == slots[1]))
        return self._join(final, arrivals, (False, True))

    def _grow(self, index: int, mirrored: bool) -> float:
        arrivals = [self._arrive(slot, mirrored) for slot in (2 * index, 2 * index + 1)]
        return self._join(index, arrivals, (mirrored, mirrored))

    def _arrive(self, slot: int, mirrored: bool) -> tuple[float, int]:
        """Adds whatever leads to a slot. Returns its row, and the edge where its line starts."""
        source = self.scene.feeders(slot // 2).get(slot)
        if source is not None and source in self.rounds:
            return self._grow(source, mirrored), self.columns[self.rounds[source]]
        card = self.labels.card(slot, names_candidates=self.is_part and bool(self.scene.routes))
        self.panel.cards.append(replace(card, row=next(self.free_rows), mirrored=mirrored))
        return self.panel.cards[-1].row, 0

    def _join(
        self, index: int, arrivals: list[tuple[float, int]], mirrored: tuple[bool, bool]
    ) -> float:
        labels, column = self.labels, self.columns[self.rounds[index]]
        is_live = labels.names is not None and not labels.pages
        is_played = is_live and index in labels.lookahead.tournament.results
        joint_row = (arrivals[0][0] + arrivals[1][0]) / 2
        for side, (row, start) in enumerate(arrivals):
            slot = 2 * index + side
            player = labels.occupant(slot) or 0
            route = labels.routes.get(player, labels.route_of.get(slot))
            # No name is written on a card's own line, or on a coloured route in a part.
            is_lettered = start and not (self.is_part and route is not None)
            name = labels.names[player].name if labels.names and player and is_lettered else ""
            is_out = labels.went_out(player, index)
            badges = {} if name else self._badges(slot, start, route)
            place = start, column, row, joint_row
            self.panel.branches.append(
                Branch(*place, route, name, is_out, is_played, badges, mirrored[side])
            )
        has_number = labels.names or labels.pages or labels.bracket.format == Format.DOUBLE
        number = labels.numbering.numbers[index] if has_number else None
        is_ready = is_live and bool(labels.lookahead.tournament.ready_pair(index))
        is_meeting = index == labels.meeting
        self.panel.joints.append(
            Joint(column, joint_row, number, is_meeting, is_ready, is_played, all(mirrored))
        )
        return joint_row

    def _badges(self, slot: int, start: int, route: int | None) -> dict[int, str]:
        """Returns the labels along a line: its byes, and a numbered player's positions."""
        labels, round_ = self.labels, self.rounds[slot // 2]
        has_come_from_afar = not start and labels.numbering.feeds[slot].kind != "line"
        if self.is_part or round_.side != Side.WINNERS or has_come_from_afar:
            return {}
        passed = [
            earlier
            for earlier, column in self.columns.items()
            if start < column < self.columns[round_]
        ]
        if route is None or labels.names:
            return {self.columns[it]: labels.say("picture.bye") for it in passed}
        positions = labels.bracket.path(self.scene.routes[route], round_.number).positions
        byes = {
            self.columns[earlier]: labels.say("meet.bye", position=positions[earlier.number - 1])
            for earlier in passed
        }
        return byes | {self.columns[round_]: str(positions[-1])}
