"""What a form asks for, tied to the people and matches that it showed.

The draw may have moved on by the time that it is carried out, or it may be carried out twice.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from core.draw.changes import Added, Linked, Renamed, Reopened, Switched, Withdrew, Won
from core.draw.draw import Draw
from core.draw.state import DrawState
from core.players import Player
from core.refusal import Refusal, Refusals


@dataclass
class ChangeRequest:
    """Its parts are carried out in the order of these fields."""

    undo: int | None = None  # This is the id of the submission to take back.
    reopen: list[Won] = field(default_factory=list)
    changes: list[Won | Withdrew | Renamed | Linked | Switched] = field(default_factory=list)
    add: list[Player] = field(default_factory=list)
    # The form showed these players by these numbers.
    shown: dict[int, Player] = field(default_factory=dict)
    calls_again: bool = False  # The ready matches are to be called once more.
    is_report: bool = False  # One of the players sent it, rather than an organiser.

    def carry_out(self, draw: Draw, check_time: Callable[[], None] = lambda: None) -> DrawState:
        if self.is_report:
            self._check_report(draw)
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
        state.reopen(self.reopen, check_time)
        for change in self.changes:
            with refusals.collected():
                self._record(state, change) if isinstance(change, Won) else state.make(change)
        for player in self.add:
            check_time()
            with refusals.collected():
                state.add(player.name, player.members, player.has_custom_name)
        refusals.raise_any()
        return state

    def without_repeats_since(self, draw: Draw, submission_id: int) -> "ChangeRequest":
        """Leaves out what a later submission has done too, since that may have been taken back."""
        later = {change for it in draw.log if it.id > submission_id for change in it.changes}
        all_changes = draw.changes
        reopened = {all_changes[it.positions[0]] for it in later if isinstance(it, Reopened)}
        added = {it.player for it in later if isinstance(it, Added)}
        return replace(
            self,
            reopen=[result for result in self.reopen if result not in reopened],
            changes=[change for change in self.changes if change not in later],
            add=[player for player in self.add if player not in added],
        )

    def _check_report(self, draw: Draw) -> None:
        """A player cannot correct anything, so their refusals give no advice on how to."""
        known = {**draw.lookahead.tournament.results, **draw.ready}
        for result in (it for it in self.changes if isinstance(it, Won)):
            pair = result.number, result.loser
            if set(known.get(result.match, ())) != set(pair):
                raise Refusal("call_is_off")
            if result.match not in draw.ready and known[result.match] != pair:
                raise already_reported(draw, result.match)

    def _record(self, state: DrawState, result: Won) -> None:
        if result.match in state.tournament.results:
            state.require_winner(result)
            state.repeat(result)
        elif state.is_ready(result):
            state.make(result)
        else:
            winner, loser = self.shown[result.number], self.shown[result.loser]
            raise Refusal("match_changed", a=winner.name, b=loser.name)


def already_reported(draw: Draw, match: int) -> Refusal:
    result = draw.result_of(match)
    winner, loser = (draw.players[it].name for it in (result.number, result.loser))
    return Refusal("already_reported", winner=winner, loser=loser, by=draw.author_of(result) or 0)
