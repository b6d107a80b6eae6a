"""This module reads what was ticked and typed in a form. It refuses every bad line at once."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from core.accounts import MENTION, marked_accounts
from core.draw.change_request import ChangeRequest
from core.draw.changes import Change, Linked, Renamed, Withdrew, Won
from core.draw.draw import Draw
from core.draw.player_table import as_name
from core.draw.typed_matches import MAX_LINE, MatchReader, RoundNames
from core.refusal import Refusal, Refusals

_BECOMES = re.compile(rf"{MENTION.pattern}|(?P<becomes>[-=]?>|[=→])")  # A mention has a ">" too.


class Accounts(Protocol):
    """Knows whose the mentions and usernames in a form are."""

    def known_in(self, text: str) -> tuple[int, ...]: ...
    def members_in(self, text: str) -> tuple[int, ...]:
        """Returns the members that the text stands for, if it is accounts. All must be known."""


class FormReader:
    """Call its methods in the order that a ChangeRequest is carried out, then take `request()`."""

    def __init__(
        self,
        shown: Draw,
        check_time: Callable[[], None] = lambda: None,
        round_names: RoundNames = lambda _: (),
        accounts: Accounts | None = None,
    ) -> None:
        self.shown, self.check_time, self.accounts = shown, check_time, accounts
        self.state = shown.replay()  # It follows the lines, so that one can build on another.
        self.matches = MatchReader(self.state, round_names)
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

    def reopen(self, text: str, corrected_to: str = "") -> None:
        """`corrected_to` has the form's typed results, which tell a pair's meetings apart."""
        corrections = self.matches.corrections(self._lines(corrected_to)) if text else {}
        for line in self._lines(text):
            with self.refusals.collected(line):
                self.asked.reopen += self.matches.to_reopen(line, corrections)
        for result in self.asked.reopen:
            self._note(result.number, result.loser)
            if result.match in self.state.tournament.results:
                self.check_time()
                self.state.reopen_result(result)

    def results(self, text: str) -> None:
        for ticked in self.asked.changes:  # A typed result may follow on from a ticked one.
            self._follow(ticked)
        if any(refusal.code == "which_meeting" for refusal in self.refusals):
            return  # Its correction would be refused with the same offer.
        reopened = {result.match for result in self.asked.reopen}
        for line in self._lines(text):
            with self.refusals.collected(line):
                result = self.matches.result(line, reopened)
                self._follow(result)
                self._note(result.number, result.loser)
                self.asked.changes.append(result)

    def _follow(self, change: Change) -> None:
        if isinstance(change, Won) and self.state.is_ready(change):
            self.state.make(change)

    def withdraw(self, text: str) -> None:
        """Reads one player a line, or several between commas if the line is nobody's name."""
        players = self.state.players
        for line in self._lines(text):
            names = [line] if players.index.named(line) else line.split(",")
            for name in filter(str.strip, names):
                with self.refusals.collected():
                    self.check_time()
                    self._ask_for(Withdrew(self._find(name)))

    def rename(self, text: str) -> None:
        """A new name that is made of accounts passes the player's place to those instead."""
        for line in self._lines(text):
            with self.refusals.collected(line):
                old, new = self._old_and_new(line)
                number = self._find(old)
                if members := self.accounts and self.accounts.members_in(new):
                    self._ask_for(Linked(number, members))
                elif MENTION.search(new):
                    raise Refusal("name_then_link")
                else:
                    self._ask_for(Renamed(number, as_name(without_a_link(new))))

    def _find(self, typed: str) -> int:
        """A username means its account's player, though another player's name may be like it."""
        players, known = self.state.players, self.accounts.known_in(typed) if self.accounts else ()
        linked = (players.by_member[it] for it in known if it in players.by_member)
        return next(linked, None) or players.find(typed)

    def _lines(self, text: str) -> Iterator[str]:
        for line in filter(None, map(str.strip, text.splitlines())):
            self.check_time()
            yield line

    def _note(self, *numbers: int) -> None:
        for number in numbers:
            self.asked.shown.setdefault(number, self.state.players[number])

    def _ask_for(self, change: Withdrew | Renamed | Linked) -> None:
        if change not in self.asked.changes:
            self._note(change.number)
            self.state.make(change)
            self.asked.changes.append(change)

    def _old_and_new(self, line: str) -> tuple[str, str]:
        """A name may have the separator in it, so the best cut is one after a whole name."""
        if not (cuts := old_and_new_names(line)):
            raise Refusal("rename_how")
        return max(cuts, key=lambda cut: bool(self.state.players.index.named(cut[0])))


def old_and_new_names(line: str) -> list[tuple[str, str]]:
    """Returns each way to cut a line such as "Ida > Ida Berg" in two."""
    signs = (it for it in _BECOMES.finditer(line[:MAX_LINE]) if it["becomes"])
    cuts = ((line[: sign.start()].strip(), line[sign.end() :].strip()) for sign in signs)
    return [(old, new) for old, new in cuts if old and new]


def without_a_link(name: str) -> str:
    """Refuses a name such as "Ida > @ida_b", whose account would otherwise be saved as text."""
    if any(marked_accounts(new) for _, new in old_and_new_names(name)):
        raise Refusal("name_then_link")
    return name
