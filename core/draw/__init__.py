"""A draw is its entrants plus an ordered list of changes. All else is those changes replayed."""

from dataclasses import dataclass, field
from functools import cached_property

from core.bracket import Format, Pairing
from core.draw.event import Change, Event
from core.lot.teams import Clashes, clashes, lot_would_help
from core.outlook import Outlook
from core.players import Player
from core.roster import Reading


@dataclass(frozen=True)
class Lot:
    number: int
    is_random: bool  # or the organiser chose it
    protect: int


@dataclass(frozen=True)
class Draw:
    entrants: tuple[Player | None, ...]  # by number, as first drawn; None is a typed BYE
    pairing: Pairing
    format: Format = Format.SINGLE
    title: str | None = None
    lot: Lot | None = None
    reading: Reading = field(default_factory=Reading)
    author: int | None = None
    language: str | None = None  # of its post, whoever edits that later
    changes: tuple[Change, ...] = ()

    def replay(self) -> Event:
        event = Event(self.entrants, self.pairing, self.format)
        for change in self.changes:
            event.apply(change)
        return event

    @cached_property
    def event(self) -> Event:
        """To read only. An Editor changes a replay of its own."""
        return self.replay()

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.event.tournament)

    @property
    def clashes(self) -> Clashes | None:
        return clashes(self.outlook.bracket, self.event.players)

    @property
    def lot_would_help(self) -> bool:
        return not self.lot and lot_would_help(self.outlook.bracket, self.event.players)
