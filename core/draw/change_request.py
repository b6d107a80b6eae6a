"""What a form asks for, tied to the people and matches that it showed.

The draw may have moved on by the time that it is carried out, or it may be carried out twice.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from core.draw.changes import Applied, Renamed, Switched, Withdrew, Won
from core.draw.draw import Draw
from core.draw.state import DrawState, Effect
from core.players import Player
from core.refusal import Refusal, Refusals


@dataclass
class ChangeRequest:
    """Its parts are carried out in the order of these fields."""

    undo: int | None = None  # This is the id of the submission to take back.
    reopen: list[Won] = field(default_factory=list)
    changes: list[Won | Withdrew | Renamed | Switched] = field(default_factory=list)
    add: list[Player] = field(default_factory=list)
    # The form showed these players by these numbers.
    shown: dict[int, Player] = field(default_factory=dict)
    is_report: bool = False  # One of the players sent it, rather than an organiser.

    def carry_out(self, draw: Draw, check_time: Callable[[], None] = lambda: None) -> DrawState:
        state, refusals = draw.replay(), Refusals()
        if self.undo is not None:
            last = draw.last_submission
            if not last or last.id != self.undo:
                raise Refusal("stale_form")
            state.undo(since=last.start)
        for number, player in self.shown.items():
            if state.players.get(number) != player:
                raise Refusal("player_changed", name=player.name)

        if any(result.match not in state.tournament.results for result in self.reopen):
            raise Refusal("stale_form")
        for result in self.reopen:
            check_time()
            # Another reopening may have taken it along.
            if result.match in state.tournament.results:
                self._require_winner(state, result)
                state.reopen_result(result)
        for change in self.changes:
            with refusals.collected():
                self._record(state, change) if isinstance(change, Won) else state.make(change)
        for player in self.add:
            check_time()
            with refusals.collected():
                state.add(player.name, player.members)
        refusals.raise_any()
        return state

    def _record(self, state: DrawState, result: Won) -> None:
        winner, loser = self.shown[result.number], self.shown[result.loser]
        if result.match in state.tournament.results:
            self._require_winner(state, result)
            state.news.append((Effect.REPEATED, Applied(result, winner, loser)))
        elif state.is_ready(result):
            state.make(result)
        else:
            raise Refusal("match_changed", a=winner.name, b=loser.name)

    def _require_winner(self, state: DrawState, result: Won) -> None:
        recorded = state.tournament.results[result.match]
        if recorded != (result.number, result.loser):
            winner, loser = (state.players[number].name for number in recorded)
            raise Refusal("already_decided", winner=winner, loser=loser)
