"""What a form asks for, tied to the people and matches that it showed.

The draw may have moved on by the time that it is carried out, or it may be carried out twice.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.draw.changes import Applied, Renamed, Switched, Withdrew, Won
from core.draw.draw import Draw
from core.draw.event import Effect, Event
from core.players import Player
from core.refusal import Refusal, Refusals


@dataclass
class Request:
    """Carried out in the order of these fields."""

    undo: int | None = None  # the id of the last submission
    reopen: list[Won] = field(default_factory=list)
    changes: list[Won | Withdrew | Renamed | Switched] = field(default_factory=list)
    add: list[Player] = field(default_factory=list)
    shown: dict[int, Player] = field(default_factory=dict)  # whom those numbers meant
    is_report: bool = False  # by one of the players, rather than an organiser

    def carry_out(self, draw: Draw, check_time: Callable[[], None] = lambda: None) -> Event:
        event, refusals = draw.replay(), Refusals()
        if self.undo is not None:
            last = draw.last_submission
            if not last or last.id != self.undo:
                raise Refusal("stale_form")
            event.undo(since=last.start)
        for number, player in self.shown.items():
            if event.players.get(number) != player:
                raise Refusal("player_changed", name=player.name)

        if any(result.match not in event.tournament.results for result in self.reopen):
            raise Refusal("stale_form")
        for result in self.reopen:
            check_time()
            if result.match in event.tournament.results:  # unless it went with another
                self._require_winner(event, result)
                event.reopen_result(result)
        for change in self.changes:
            with refusals.collected():
                self._record(event, change) if isinstance(change, Won) else event.make(change)
        for player in self.add:
            check_time()
            with refusals.collected():
                event.add(player.name, player.members)
        refusals.raise_any()
        return event

    def _record(self, event: Event, result: Won) -> None:
        winner, loser = self.shown[result.number], self.shown[result.loser]
        if result.match in event.tournament.results:
            self._require_winner(event, result)
            event.news.append((Effect.REPEATED, Applied(result, winner, loser)))
        elif event.is_ready(result):
            event.make(result)
        else:
            raise Refusal("match_changed", a=winner.name, b=loser.name)

    def _require_winner(self, event: Event, result: Won) -> None:
        recorded = event.tournament.results[result.match]
        if recorded != (result.number, result.loser):
            winner, loser = (event.players[number].name for number in recorded)
            raise Refusal("already_decided", winner=winner, loser=loser)
