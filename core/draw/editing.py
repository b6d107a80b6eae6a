"""Changing a draw. The original is never touched, so a batch applies whole or not at all."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from core.draw import Draw
from core.draw.event import Added, Change, Event, Withdrew, Won
from core.players import MAX_NAME, Player
from core.refusal import Refusal
from core.roster.cells import public_text
from core.roster.places import is_bye

MAX_CHANGES = 30_000


class Editor:
    def __init__(self, draw: Draw) -> None:
        self.original, self.changes = draw, list(draw.changes)

    @property
    def draw(self) -> Draw:
        return replace(self.original, changes=tuple(self.changes))

    @cached_property
    def event(self) -> Event:
        return self.draw.replay()

    def win(self, typed: str) -> None:
        self.apply(Won(self.event.find(typed)))

    def win_as_shown(self, shown: Draw, winners: Iterable[int]) -> None:
        """Only in the matches that were ready in an earlier state, between the same people."""
        then, now = shown.event, self.event
        decided_before = dict(now.tournament.results)
        for number in dict.fromkeys(winners):
            match, opponent = then.ready_match(number)
            a, b = then.players[number], then.players[opponent]
            if match in decided_before:
                winner = now.players[decided_before[match][0]]
                raise Refusal("already_decided", a=a.name, b=b.name, winner=winner.name)
            if match in now.tournament.results:
                raise Refusal("two_winners", a=a.name, b=b.name)
            holders = now.tournament.holders[2 * match : 2 * match + 2]
            if {now.players.get(holder or 0) for holder in holders} != {a, b}:
                raise Refusal("match_changed", a=a.name, b=b.name)
            self.apply(Won(number))

    def withdraw(self, typed: str) -> None:
        self.apply(Withdrew(self.event.find(typed)))

    def add(self, name: str, members: tuple[int, ...] = ()) -> None:
        name = public_text(name, 0)
        if not name or is_bye(name) or len(name) > MAX_NAME:
            raise Refusal("not_a_name", limit=MAX_NAME)
        event = self.event
        by_id = [event.index.by_member[it] for it in members if it in event.index.by_member]
        if not (known := by_id or event.index.named(name)):
            self.apply(Added(self._free_number(), Player(name, members=members)))
        elif not by_id and members:
            raise Refusal("already_entered", name=name)
        elif event.is_open(known[0]):  # they withdrew, and are back
            self.apply(Added(known[0], event.players[known[0]]))
        elif known[0] in event.tournament.withdrawn:
            raise Refusal("place_gone", name=event.players[known[0]].name)
        else:
            raise Refusal("already_entered", name=event.players[known[0]].name)

    def _free_number(self) -> int:
        event = self.event
        bracket, withdrawn = event.tournament.bracket, event.tournament.withdrawn
        typed_byes = [it for it in range(1, bracket.size) if it not in event.players]
        next_seed = bracket.size + 1
        for number in (*withdrawn, *typed_byes, next_seed):
            if event.is_open(number):
                return number
        if typed_byes or next_seed <= event.capacity:
            raise Refusal("bye_gone", seed=min(typed_byes, default=next_seed))
        raise Refusal("places_gone") if withdrawn else Refusal("bracket_full")

    def undo(self) -> None:
        if not self.changes:
            raise Refusal("nothing_to_undo")
        self.changes.pop()
        self.__dict__.pop("event", None)

    def apply(self, change: Change) -> None:
        if len(self.changes) >= MAX_CHANGES:
            raise Refusal("too_many_changes", limit=MAX_CHANGES)
        self.event.apply(change)
        self.changes.append(change)
