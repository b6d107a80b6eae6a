"""Reads a match or a result as somebody typed it, or as the bot printed it."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from core.accounts import MENTION
from core.draw.changes import Won
from core.draw.finding import unescaped
from core.draw.state import DrawState, Effect
from core.engine.matches import Round, Side, is_reset
from core.players import MAX_NAME, caseless, loosely
from core.refusal import Refusal

MAX_LINE = 4 * MAX_NAME
MAX_RAW_LINE = 2 * MAX_LINE  # Every character may be escaped.
MAX_WORDS = 10
_NUMBER = r"(?:match ?)?#?(\d++)(?: ?경기)?"
_ONLY_NUMBERS = re.compile(rf"(?:{_NUMBER}[\s,]*+)+", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"(?:match ?#?(\d+)|(\d+) ?경기) ?(?:\([^()]*\))?(?::\s*|$)", re.I)
_NUMBER_LAST = re.compile(r" ?\((?:match (\d+)|(\d+)경기)\)$", re.IGNORECASE)
_BETWEEN = re.compile(
    r"(?P<beat>\s(?:beats?|defeated|def\.?|d\.|승,)(?=\s)|>)|\s(?:vs?\.?|대)(?=\s)"
    r"|\s(?P<left>\d{1,3}) ?[-–:] ?(?P<right>\d{1,3})(?=\s)",
    re.IGNORECASE,
)
# These are taken off a name one at a time, until what is left is a player's whole name.
_SEED, _CUT_SHORT, _LABEL = r"^#\d+ ", "…$", r"^[^:]*: "
_SCORE = r"(?:[\s,(]++\d{1,3} ?[-–:] ?\d{1,3}\)?)+\.?$"
_ACCOUNTS = r" \(@.*\)$"  # These are a linked player's mentions, as a phone copies them.
_AROUND_FIRST = ("^• ", _LABEL, _LABEL, _SEED, _ACCOUNTS, _CUT_SHORT)
_AROUND_SECOND = (" · .*", " (?:패|was reopened|결과 취소)$", _SCORE, _SEED, _ACCOUNTS, _CUT_SHORT)
_MENTIONS = re.compile(rf"{MENTION.pattern}(?: / {MENTION.pattern})*")
_BRACKETED_MENTIONS = re.compile(rf" \({_MENTIONS.pattern}\)")
_BOLD_LABEL = re.compile(r"^\*\*([^*]+:)\*\*")
# For each pair with a typed result, this has the played matches that the result contradicts.
Corrections = dict[frozenset[int], list[int]]
RoundNames = Callable[[Round], Iterable[str]]  # It gives a round's name in every language.


class _Pair(NamedTuple):
    players: tuple[int, int]
    has_winner: bool  # The winner is then the first player.


class MatchReader:
    def __init__(
        self,
        state: DrawState,
        round_names: RoundNames = lambda _: (),
        member_called: Callable[[str], int | None] = lambda _: None,
    ) -> None:
        self.state, self.round_names, self.member_called = state, round_names, member_called

    def find_player(self, typed: str) -> int:
        return self.state.players.find(typed, self.member_called(typed))

    def to_reopen(self, line: str, corrections: Corrections | None = None) -> list[Won]:
        """Returns the results of the numbered matches, or that of a pair's match.

        A pair who met twice means the match that their correction contradicts. The terminal has no
        corrections, and means the latest.
        """
        if _ONLY_NUMBERS.fullmatch(line):
            return [self.state.result_numbered(it) for it in re.findall(r"\d+", line)]
        number, names = _number_apart(line := self._as_shown(line))
        if number and not names:
            return [self.state.result_numbered(number)]
        if not (pair := self._pair(names)):
            raise Refusal("reopen_how")
        results = self.state.tournament.results
        played = [index for index in self._meant(line, number, pair) if index in results]
        if not played:
            a, b = (self.state.players[it].name for it in pair.players)
            raise Refusal("not_played", a=a, b=b)
        if corrections is not None:
            contradicted = corrections.get(frozenset(pair.players), ())
            played = [it for it in played if it in contradicted] or played
            as_written = [it for it in played if pair.has_winner and results[it] == pair.players]
            self._require_one(played := as_written or played)
        return [self.state.result_of(played[-1])]

    def corrections(self, lines: Iterable[str]) -> Corrections:
        """Reads typed results before anything is reopened. Bad lines are refused later."""
        found: Corrections = {}
        for line in lines:
            with suppress(Refusal):
                pair, meant = self._typed_result(line)
                found.setdefault(frozenset(pair), self._contradicted(pair, meant))
        return found

    def result(self, line: str, reopened: Container[int] = ()) -> Won:
        """Returns the result of a pair's latest match, which may be one that is already in."""
        pair, meant = self._typed_result(line)
        index, tournament = meant[-1], self.state.tournament
        # The grand final's line, typed twice, must not decide the reset as well.
        is_open_reset = is_reset(tournament.matches[index]) and index not in tournament.results
        repeats_the_final = index - 1 in meant and tournament.results.get(index - 1) == pair
        if is_open_reset and repeats_the_final and index not in reopened:
            index -= 1
        if tournament.results.get(index, pair) != pair:
            self._require_one(self._contradicted(pair, meant))
            raise self.state.already_decided(index)
        return Won(index, *pair)

    def is_bare_name(self, line: str) -> bool:
        """A name, or a part of one, may itself hold a separator, as "Spy vs Spy" does.

        A line that names two players is meant as a result, even with no separator that we know.
        """
        index = self.state.players.index
        if any(loosely(line) in name for name in index.loose.values()):
            return True
        if _BETWEEN.search(line):
            return False
        found = map(index.with_words, line.split()[:MAX_WORDS])
        return len({it[0] for it in found if len(it) == 1}) < 2 or bool(index.all_found(line))

    def _typed_result(self, line: str) -> tuple[tuple[int, int], list[int]]:
        """Returns the winner and the loser, and the matches that the line could mean."""
        number, names = _number_apart(line := self._as_shown(line))
        pair = None if self.state.players.index.named(names) else self._pair(names)
        if not (pair and pair.has_winner):
            raise self._how_to_write(names)
        if not (meant := self._meant(line, number, pair)):
            a, b = (self.state.players[it].name for it in pair.players)
            raise Refusal("not_opponents", a=a, b=b)
        return pair.players, meant

    def _contradicted(self, pair: tuple[int, int], matches: list[int]) -> list[int]:
        return [it for it in matches if self.state.tournament.results.get(it, pair) != pair]

    def _require_one(self, matches: list[int]) -> None:
        if matches[1:]:
            a, b = (self.state.players[it].name for it in self.state.tournament.results[matches[0]])
            refusal = Refusal("which_meeting", a=a, b=b)
            refusal.also = list(map(self._offer, matches))
            raise refusal

    def _offer(self, index: int) -> Refusal:
        """Only double elimination lets a pair meet twice."""
        numbering = self.state.numbering()
        match, (side, round_, _) = numbering.numbers[index], numbering.round_of(index)
        winner, loser = (self.state.players[it].name for it in self.state.tournament.results[index])
        if side == Side.WINNERS:
            return Refusal(
                "met_on_winners_side", match=match, round=round_, winner=winner, loser=loser
            )
        if side == Side.LOSERS:
            return Refusal(
                "met_on_losers_side", match=match, round=round_, winner=winner, loser=loser
            )
        if round_ == 1:
            return Refusal("met_in_grand_final", match=match, winner=winner, loser=loser)
        return Refusal("met_in_reset", match=match, winner=winner, loser=loser)

    def _as_shown(self, line: str) -> str:
        """Turns a line that was copied raw into what it showed: no Markdown, and no mentions."""
        players = self.state.players

        def name(mentions: re.Match[str]) -> str:
            number = players.by_member.get(int(mentions[1]))
            return players[number].name if number else f"@{mentions[1]}"

        line = _BOLD_LABEL.sub(r"\1", _BRACKETED_MENTIONS.sub("", line[:MAX_RAW_LINE]))
        if "\\" in line and not any("\\" in it.name and it.name in line for it in players.values()):
            line = unescaped(line)
        return _MENTIONS.sub(name, line)

    def _how_to_write(self, names: str) -> Refusal:
        try:
            meant = self.state.ready_result(self.find_player(names))
        except Refusal:
            return Refusal("result_how")
        winner, loser = (self.state.players[it].name for it in (meant.number, meant.loser))
        return Refusal("name_both", winner=winner, loser=loser)

    def _meant(self, line: str, number: str | None, pair: _Pair) -> list[int]:
        """Returns the pair's played and ready matches, narrowed by any number or round named."""
        tournament, players = self.state.tournament, set(pair.players)
        theirs = [index for index, result in tournament.results.items() if {*result} == players]
        with suppress(Refusal):
            if (ready := self.state.ready_result(pair.players[0])).loser == pair.players[1]:
                theirs.append(ready.match)
        if number:
            if (index := self.state.match_numbered(number)) not in theirs:
                raise Refusal("other_players", match=int(number))
            return [index]
        named = [index for index in theirs if theirs[1:] and self._names_round(line, index)]
        return named or theirs

    def _names_round(self, line: str, index: int) -> bool:
        names = self.round_names(self.state.numbering().round_of(index))
        return any(caseless(f"{name}:") in caseless(line) for name in names)

    def _pair(self, text: str) -> _Pair | None:
        """A name may hold a separator, so the best cut is the one between two whole names."""
        players = self.state.players
        cuts = [cut for cut in self._cuts(text[:MAX_LINE]) if cut[0] and cut[1]]
        if not cuts:
            return None
        first, second, has_winner = max(
            cuts, key=lambda cut: sum(bool(players.index.named(name)) for name in cut[:2])
        )
        return _Pair((self.find_player(first), self.find_player(second)), has_winner)

    def _cuts(self, text: str) -> Iterator[tuple[str, str, bool]]:
        separators = sorted(_BETWEEN.finditer(text), key=lambda between: not between["beat"])
        for between in separators:
            first = self._bare_name(text[: between.start()], _AROUND_FIRST)
            second = self._bare_name(text[between.end() :], _AROUND_SECOND)
            lead = int(between["left"]) - int(between["right"]) if between["left"] else 0
            yield (
                (second, first, True)
                if lead < 0
                else (first, second, bool(lead or between["beat"]))
            )

    def _bare_name(self, text: str, around: Iterable[str]) -> str:
        text = text.strip()
        for pattern in around:
            if not self.state.players.index.named(text):
                text = re.sub(pattern, "", text, count=1)
        return text


def _number_apart(line: str) -> tuple[str | None, str]:
    if found := _NUMBER_FIRST.match(line) or _NUMBER_LAST.search(line):
        return found[1] or found[2], line[: found.start()] + line[found.end() :]
    return None, line


def reopen(state: DrawState, line: str) -> None:
    state.reopen(MatchReader(state).to_reopen(line.strip()))


def enter_result(state: DrawState, line: str, round_names: RoundNames = lambda _: ()) -> None:
    """A bare name wins the match that they have ready. Any other line is read as in a form."""
    reader, line = MatchReader(state, round_names), line.strip()
    if reader.is_bare_name(line):
        state.win(line)
        return
    taken_back = [it.change for effect, it in state.news if effect == Effect.REOPENED]
    result = reader.result(line, {it.match for it in taken_back if isinstance(it, Won)})
    if result.match in state.tournament.results:
        state.repeat(result)
    else:
        state.make(result)
