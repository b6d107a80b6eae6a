"""This module reads what was ticked and typed in a form. It refuses every bad line at once."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from core.draw.change_request import ChangeRequest
from core.draw.changes import Renamed, Withdrew, Won
from core.draw.draw import Draw
from core.draw.player_table import as_name
from core.engine.matches import is_reset
from core.players import MAX_NAME
from core.refusal import Refusal, Refusals

_BEAT = re.compile(r"\s(?:beats?|defeated|def\.?|d\.)\s|>", re.IGNORECASE)
_BECOMES = re.compile(r"[-=]?>|[=→]")
_SCORE = re.compile(r"(?:[\s,(]++\d{1,3} ?[-–:] ?\d{1,3}\)?)++\.?$")
MAX_LINE = 3 * MAX_NAME


class FormReader:
    """Call its methods in the order that a ChangeRequest is carried out, then take `request()`."""

    def __init__(self, shown: Draw, check_time: Callable[[], None] = lambda: None) -> None:
        self.shown, self.check_time = shown, check_time
        self.state = shown.replay()  # It follows the lines, so that one can build on another.
        self.asked, self.refusals = ChangeRequest(), Refusals()

    def request(self) -> ChangeRequest:
        self.refusals.raise_any()
        return self.asked

    def undo(self) -> None:
        if not (last := self.shown.last_submission):
            raise Refusal("nothing_to_undo")
        self.asked.undo = last.id
        self.state.undo(since=last.start)

    def ticked(self, winners: Iterable[int]) -> None:
        by_match: dict[int, Won] = {}
        for result in map(self.state.ready_result, winners):
            self._note(result.number, result.loser)
            if by_match.setdefault(result.match, result) != result:
                a, b = (self.state.players[it].name for it in (result.loser, result.number))
                self.refusals.append(Refusal("two_winners", a=a, b=b))
        self.asked.changes += by_match.values()

    def reopen(self, text: str) -> None:
        for typed in re.findall(r"[^\s,]+", text):
            with self.refusals.collected():
                self.check_time()
                result = self.state.result_numbered(typed)
                self._note(result.number, result.loser)
                self.asked.reopen.append(result)
        for result in self.asked.reopen:
            if result.match in self.state.tournament.results:
                self.check_time()
                self.state.reopen_result(result)

    def results(self, text: str) -> None:
        for line in self._lines(text):
            with self.refusals.collected(line):
                result = self._result(*self._winner_and_loser(line))
                self._note(result.number, result.loser)
                self.asked.changes.append(result)

    def withdraw(self, text: str) -> None:
        """Reads one player a line, or several between commas if the line is nobody's name."""
        players = self.state.players
        for line in self._lines(text):
            names = [line] if players.index.named(line) else line.split(",")
            for name in filter(str.strip, names):
                with self.refusals.collected():
                    self.check_time()
                    self._ask_for(Withdrew(players.find(name)))

    def rename(self, text: str) -> None:
        for line in self._lines(text):
            with self.refusals.collected(line):
                if not (sides := self._split(line, _BECOMES)):
                    raise Refusal("rename_how")
                self._ask_for(Renamed(self.state.players.find(sides[0]), as_name(sides[1])))

    def _lines(self, text: str) -> Iterator[str]:
        for line in filter(None, map(str.strip, text.splitlines())):
            self.check_time()
            yield line

    def _note(self, *numbers: int) -> None:
        for number in numbers:
            self.asked.shown.setdefault(number, self.state.players[number])

    def _ask_for(self, change: Withdrew | Renamed) -> None:
        if change not in self.asked.changes:
            self._note(change.number)
            self.state.make(change)
            self.asked.changes.append(change)

    def _split(self, line: str, between: re.Pattern[str]) -> tuple[str, str] | None:
        """A name may have the separator in it, so the best cut is one after a whole name."""
        cuts = [(line[: it.start()], line[it.end() :]) for it in between.finditer(line[:MAX_LINE])]
        cuts = [(left.strip(), right.strip()) for left, right in cuts if left and right]
        return max(cuts, key=lambda cut: bool(self.state.players.index.named(cut[0])), default=None)

    def _winner_and_loser(self, line: str) -> tuple[int, int]:
        players = self.state.players
        if players.index.named(line) or not (sides := self._split(line, _BEAT)):
            with suppress(Refusal):
                meant = self.state.ready_result(players.find(line))
                winner, loser = players[meant.number].name, players[meant.loser].name
                self.refusals.append(Refusal("name_both", line=line, winner=winner, loser=loser))
                return meant.number, meant.loser
            raise Refusal("result_how")
        winner, loser = sides
        if not players.index.named(loser):
            loser = _SCORE.sub("", loser[:MAX_LINE])
        return players.find(winner), players.find(loser)

    def _result(self, winner: int, loser: int) -> Won:
        """Returns the result for the pair's ready match, or repeats their last one harmlessly."""
        tournament = self.state.tournament
        played = [index for index, pair in tournament.results.items() if {*pair} == {winner, loser}]
        with suppress(Refusal):
            result = self.state.ready_result(winner)
            # The grand final's line, typed twice, must not decide the reset as well.
            is_repeat = is_reset(tournament.matches[result.match]) and (
                tournament.results[result.match - 1] == (winner, loser)
            )
            if result.loser == loser and not is_repeat:
                self.state.make(result)
                return result
        a, b = self.state.players[winner].name, self.state.players[loser].name
        if not played:
            raise Refusal("not_opponents", a=a, b=b)
        if tournament.results[played[-1]] != (winner, loser):
            raise Refusal("already_decided", winner=b, loser=a)
        return Won(played[-1], winner, loser)
