"""Reads what was ticked and typed in a form. It refuses every bad line at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from core.accounts import MAX_ACCOUNTS, MENTION
from core.draw.change_request import ChangeRequest
from core.draw.changes import Change, Linked, Renamed, Withdrew, Won
from core.draw.draw import Draw
from core.draw.player_table import as_name
from core.draw.typed_matches import MatchReader, RoundNames
from core.refusal import Refusal, Refusals
from core.renaming import link_apart, old_and_new_names


class Accounts(Protocol):
    """Knows whose the mentions and usernames in a form are."""

    def member_called(self, text: str) -> int | None: ...
    def members_in(self, accounts: str) -> tuple[int, ...]:
        """Returns the members to link. It refuses unless every account is a person's."""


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
        self.matches = MatchReader(self.state, round_names, self._member_called)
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
        self.state.reopen(self.asked.reopen, self.check_time)

    def results(self, text: str) -> None:
        for ticked in self.asked.changes:  # A typed result may follow on from a ticked one.
            self._follow(ticked)
        if any(refusal.code == "which_meeting" for refusal in self.refusals):
            # The organiser is already being asked which match to reopen. Reading the corrected
            # result would only ask that again.
            return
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
                    self._ask_for(Withdrew(self.matches.find_player(name)))

    def rename(self, text: str) -> None:
        """A line gives a player a new name, other accounts, or both."""
        for line in self._lines(text):
            with self.refusals.collected(line):
                names, accounts = link_apart(line)
                old, new = self._old_and_new(names, has_accounts=bool(accounts))
                number = self.matches.find_player(old)
                if MENTION.search(new):
                    raise Refusal("mention_in_name")
                if new:
                    self._ask_for(Renamed(number, as_name(new)))
                if accounts:
                    self._ask_for(Linked(number, self._members_after(number, old, accounts)))

    def _members_after(self, number: int, typed: str, accounts: str) -> tuple[int, ...]:
        """Named by one of its accounts, a team keeps the others."""
        assert self.accounts
        new, members = self.accounts.members_in(accounts), self.state.players[number].members
        if (old := self._member_called(typed)) not in members:
            return new
        at = members.index(old)
        after = tuple(dict.fromkeys([*members[:at], *new, *members[at + 1 :]]))
        if len(after) > MAX_ACCOUNTS:
            raise Refusal("too_many_accounts", limit=MAX_ACCOUNTS)
        return after

    def _member_called(self, typed: str) -> int | None:
        return self.accounts.member_called(typed) if self.accounts else None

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

    def _old_and_new(self, names: str, has_accounts: bool) -> tuple[str, str]:
        """A name may have the separator in it, so the best cut is one after a whole name."""
        cuts, named = old_and_new_names(names), self.state.players.index.named
        if has_accounts and (named(names) or not cuts):
            return names, ""
        if not cuts:
            raise Refusal("rename_how")
        return max(cuts, key=lambda cut: bool(named(cut[0])))
