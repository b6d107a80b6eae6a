"""This module words what the channel is told: what changed, who is to play, and how it ended."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import NamedTuple

from bot.text.changes import News, change_line
from bot.text.draw import standings_lines, title_lines
from bot.text.fitting import MAX_MESSAGE, discord_length, fit
from bot.text.phrases import label, round_title
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.changes import Won
from core.draw.channel import Untold, untold
from core.draw.draw import Announcement, Call
from core.draw.state import Effect

MAX_MESSAGES = 4  # An app that is installed to a user gets five follow-ups, and one says "Saved".
ROOM = MAX_MESSAGE - 250  # The rest is for a heading, a count of what is left, and the post's link.
MAX_MENTIONS = 10  # One player's mentions must leave room on their line.


@dataclass
class ChannelMessage:
    announcement: Announcement
    lines: list[str]
    pings: Sequence[int] = ()
    leaves_some_untold: bool = False


class _Line(NamedTuple):
    text: str
    called: Call | None = None
    pings: Sequence[int] = ()
    off: Call | None = None


def id_for_now() -> int:
    """Announcements' ids are times, so that those from two instances sort into one order."""
    return time.time_ns() // 1000


def channel_messages(say: Wording, draw: Draw, changes: Sequence[str]) -> list[ChannelMessage]:
    """Returns the messages that bring the channel up to date, as far as a few messages can."""
    news = untold(draw)
    lines = [*_change_lines(say, changes), *_untold_lines(say, draw, news)]
    pages = _paged(lines)
    ids = count(max([id_for_now(), *(it.id + 1 for it in draw.announcements)]))
    messages = [_message(say, page, next(ids)) for page in pages[:MAX_MESSAGES]]
    if left_out := sum(map(len, pages[MAX_MESSAGES:])):
        messages[-1].lines.append(say("call.more", more=left_out))
        messages[-1].leaves_some_untold = True
    if messages:  # That a called match was played needs no line of its own.
        first = messages[0].announcement
        closed, finished = (*first.closed, *news.played), tuple(news.finished)
        retraction = "" if news.ending == "" else None
        messages[0].announcement = Announcement(
            first.id, first.called, closed, finished, retraction
        )
    if news.ending:
        above = [say("call.corrected")] * news.corrects_an_ending + title_lines(say, draw)
        standings = fit(say, above, standings_lines(say, draw), room=ROOM)
        messages.append(ChannelMessage(Announcement(next(ids), ending=news.ending), [standings]))
    return messages


def _change_lines(say: Wording, changes: Sequence[str]) -> list[_Line]:
    """The changes get about two messages at most, so that they never crowd out the calls."""
    shown = sum(end < 2 * ROOM for end in accumulate(discord_length(it) + 1 for it in changes))
    more = [say("post.more", more=len(changes) - shown)] if changes[shown:] else []
    return [_Line(text) for text in (*changes[:shown], *more)]


def _untold_lines(say: Wording, draw: Draw, news: Untold) -> Iterator[_Line]:
    if news.ending == "":
        yield _Line(say("call.not_over"))
    for call in news.off:
        a, b = (say.quote(draw.name_of(id_)) for id_ in (call.a, call.b))
        match = _in_round(say, draw, call.match, say("call.pair", a=a, b=b))
        yield _Line(say("call.off", match=match), off=call)
    for call, to_ping in news.to_call.items():
        a, b = (_called(say, draw, player, player in to_ping) for player in draw.ready[call.match])
        pings = [it for player in to_ping for it in draw.players[player].members[:MAX_MENTIONS]]
        yield _Line(_in_round(say, draw, call.match, say("call.pair", a=a, b=b)), call, pings)


def _called(say: Wording, draw: Draw, number: int, is_pinged: bool) -> str:
    """Mentions stand in for a name, unless the name also has a partner who is not a member."""
    player, name = draw.players[number], label(say, number, draw.players)
    if not (is_pinged and player.members):
        return name
    mentions = " / ".join(f"<@{member}>" for member in player.members[:MAX_MENTIONS])
    return mentions if player.name.count("/") < len(player.members) else f"{name} ({mentions})"


def _in_round(say: Wording, draw: Draw, match: int, text: str) -> str:
    if match not in draw.numbering.numbers:  # It went when a late entry was undone.
        return text
    title = round_title(say, draw.numbering.round_of(match), draw.format)
    return say("call.in_round", round=title, text=text)


def _paged(lines: list[_Line]) -> list[list[_Line]]:
    pages: list[list[_Line]] = []
    room = 0
    for line in lines:
        if (length := discord_length(line.text) + 1) > room:
            pages.append([])
            room = ROOM
        pages[-1].append(line)
        room -= length
    return pages


def _message(say: Wording, page: list[_Line], id_: int) -> ChannelMessage:
    called = tuple(line.called for line in page if line.called)
    off = tuple(line.off for line in page if line.off)
    texts = [line.text for line in page]
    if called:
        texts.insert(-len(called), say("call.heading"))
    pings = [member for line in page for member in line.pings]
    return ChannelMessage(Announcement(id_, called, off), texts, pings)


def changes_told(say: Wording, draw: Draw, news: News, author: int, is_report: bool) -> list[str]:
    """Words one submission. A player goes by name, and any other author by a silent mention."""
    number = draw.index.by_member.get(author)
    by = label(say, number, draw.players) if number else f"<@{author}>"
    lines = []
    for effect, applied in news:
        line = change_line(say, draw, applied, with_number=False)
        if isinstance(applied.change, Won):
            line = _in_round(say, draw, applied.change.match, line)
        line = say(f"effect.{effect}", change=line)
        if effect is not Effect.REPEATED:
            lines.append(say("call.reported" if is_report else "call.entered", change=line, by=by))
    return lines
