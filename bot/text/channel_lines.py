"""Words each line for the channel: a result, a call, a match that is off, or another change."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from bot.text.changes import News, effect_line
from bot.text.phrases import label, mentions, round_title
from bot.text.wording import Wording
from core import Player
from core.draw import Draw
from core.draw.changes import Applied, Linked, Reopened, Won
from core.draw.channel import Untold, UntoldResult, accounts_to_ping
from core.draw.draw import Announcement, Call, ToldCall
from core.draw.player_table import PlayerId
from core.draw.state import Effect

Naming = Callable[[Player], str]


class ChannelLine(NamedTuple):
    text: str
    nameless: str = ""  # The same, with mentions in place of every name.
    tells: Announcement = Announcement(0)
    pings: Sequence[int] = ()


def untold_lines(
    say: Wording, draw: Draw, to_tell: Untold
) -> tuple[list[ChannelLine], list[ChannelLine]]:
    """Returns the lines about results, and then those that say what to play and what not to.

    They are worded from last to first, because a player is pinged only in their last line.
    """
    writer = _Writer(say, draw)
    calls = [writer.call(it) for it in to_tell.to_call]
    off = [*map(writer.off, to_tell.off), *map(writer.passed_on, to_tell.passed_on)]
    results = [writer.result(it, stands=True) for it in to_tell.results[::-1]]
    taken_back = [writer.result(it, stands=False) for it in to_tell.taken_back[::-1]]
    not_over = ChannelLine(say("call.not_over"), say("call.not_over"), Announcement(0, ending=""))
    if to_tell.ending == "":
        off.insert(0, not_over)
    return [*taken_back[::-1], *results[::-1]], [*off, *calls]


class _Writer:
    def __init__(self, say: Wording, draw: Draw) -> None:
        self.say, self.draw = say, draw
        self.pinged: set[int] = set()

    def call(self, told: ToldCall) -> ChannelLine:
        match, in_slot_order = told.call.match, self.draw.ready[told.call.match]

        def words(name: Naming) -> str:
            pairing = self._pairing(match, [self.draw.id_of(it) for it in in_slot_order], name)
            return pairing if told.members else self.say("call.no_reporter", match=pairing)

        return self._line(words, Announcement(0, called=(told,)), told.call.players)

    def passed_on(self, told: ToldCall) -> ChannelLine:
        """An account that now plays for somebody else has that call for its ping instead."""
        pings = self._claim_pings(told.members)
        text, nameless = (
            self.say("call.passed_on", who=mentions(told.members), match=match)
            for match in (
                self._pairing(told.call.match, told.call.players, partial(self._named, ())),
                self._pairing(told.call.match, told.call.players, _mentions),
            )
        )
        return ChannelLine(text, nameless, pings=pings)

    def off(self, call: Call) -> ChannelLine:
        def words(name: Naming) -> str:
            return self.say("call.off", match=self._pairing(call.match, call.players, name))

        return self._line(words, Announcement(0, closed=(call,)), call.players)

    def result(self, untold: UntoldResult, stands: bool) -> ChannelLine:
        say, (result, (effect, author), to_ping) = self.say, untold
        winner, loser = map(self.draw.player_of, (result.winner, result.loser))
        is_report = effect is Effect.MADE and author in (*winner.members, *loser.members)

        def words(name: Naming) -> str:
            won = say("change.won", player=name(winner), other=name(loser))
            line = say(f"effect.{effect}", change=self._in_round(result.call.match, won))
            # The wording with only mentions is for when Discord blocks a name. It has no
            # "reported by", which could hold that very name.
            if not author or name is _mentions:
                return line
            return _signed(say, self.draw, line, author, is_report)

        told = (
            Announcement(0, results=(result,)) if stands else Announcement(0, closed=(result.call,))
        )
        return self._line(words, told, to_ping)

    def _line(
        self, words: Callable[[Naming], str], tells: Announcement, to_ping: Sequence[PlayerId]
    ) -> ChannelLine:
        pings = self._claim_pings(accounts_to_ping(self.draw, to_ping))
        return ChannelLine(words(partial(self._named, pings)), words(_mentions), tells, pings)

    def _claim_pings(self, members: Sequence[int]) -> list[int]:
        """Returns the members whom no other line pings, and keeps them for this one."""
        pings = [member for member in members if member not in self.pinged]
        self.pinged.update(pings)
        return pings

    def _named(self, pings: Container[int], player: Player) -> str:
        """Mentions stand in for a name that is those members' own, with no guest in it."""
        name = self.say.quote(player.name)
        if not any(member in pings for member in player.members):
            return name
        is_their_own = not player.has_custom_name and player.name.count("/") < len(player.members)
        return _mentions(player) if is_their_own else f"{name} ({_mentions(player)})"

    def _pairing(self, match: int, players: Sequence[PlayerId], name: Naming) -> str:
        a, b = (name(self.draw.player_of(it)) for it in players)
        return self._in_round(match, self.say("call.pair", a=a, b=b))

    def _in_round(self, match: int, text: str) -> str:
        numbering = self.draw.numbering
        # Undoing a late entry removes their match, which then has no round to name.
        if match not in numbering.numbers:
            return text
        title = round_title(self.say, numbering.round_of(match), self.draw.format)
        return self.say("call.in_round", round=title, text=text)


def _mentions(player: Player) -> str:
    return mentions(player.members) or "?"


def _signed(say: Wording, draw: Draw, line: str, author: int, is_report: bool = False) -> str:
    """A player goes by name, and any other author by a silent mention."""
    number = draw.index.by_member.get(author)
    by = label(say, number, draw.players) if number else f"<@{author}>"
    return say("call.reported" if is_report else "call.entered", change=line, by=by)


def other_changes_told(say: Wording, draw: Draw, news: News, author: int) -> list[ChannelLine]:
    """Words a submission without its results, which are told from the record."""
    lines = []
    for effect, applied in news:
        if not isinstance(applied.change, Won | Reopened):
            text = effect_line(say, draw, effect, applied, with_number=False)
            pings = _gained_a_place(draw, effect, applied)
            lines.append(ChannelLine(_signed(say, draw, text, author), pings=pings))
    return lines


def _gained_a_place(draw: Draw, effect: Effect, applied: Applied) -> list[int]:
    """With no match to call them to, nothing else would tell these accounts that they play."""
    change, player, earlier = applied
    if not (isinstance(change, Linked) and player and earlier):
        return []
    now, before = (earlier, player) if effect is Effect.UNDONE else (player, earlier)
    if any(change.number in pair for pair in draw.ready.values()):
        return []
    gained = (it for it in now.members if it not in before.members)
    return [it for it in gained if draw.index.by_member.get(it) == change.number]
