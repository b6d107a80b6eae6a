"""Words what the channel is told: what changed, who is to play, and how it ended."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from bot.text.channel_lines import ChannelLine, untold_lines
from bot.text.draw import standings_lines, title_lines
from bot.text.fitting import MAX_MESSAGE, discord_length, fit
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.channel import next_announcement_id, untold
from core.draw.draw import Announcement

MAX_MESSAGES = 4  # An app that is installed to a user gets five follow-ups, and one says "Saved".
ROOM = MAX_MESSAGE - 250  # The rest is for a heading, a count of what is left, and the post's link.


@dataclass
class ChannelMessage:
    announcement: Announcement
    lines: list[str]
    nameless: str  # It has no user's text, and goes instead if Discord blocks the lines.
    pings: Sequence[int] = ()
    leaves_some_untold: bool = False


def id_for_now() -> int:
    """Announcements' ids are times, so that those from two instances sort into one order."""
    return time.time_ns() // 1000


def channel_messages(
    say: Wording, draw: Draw, changes: Sequence[ChannelLine]
) -> list[ChannelMessage]:
    """Returns the messages that bring the channel up to date, as far as a few messages can."""
    to_tell = untold(draw)
    reports, orders = untold_lines(say, draw, to_tell)
    title = title_lines(say, draw)  # A channel may have two events.
    room = ROOM - sum(discord_length(line) + 1 for line in title)
    pages = _paged([*_cut_short(say, [*changes, *reports], room), *orders], room)
    ids = count(next_announcement_id(draw, id_for_now()))
    messages = [_message(say, title, page, next(ids)) for page in pages[:MAX_MESSAGES]]
    if left_out := sum(map(len, pages[MAX_MESSAGES:])):
        messages[-1].lines.append(say("call.more", more=left_out))
        messages[-1].leaves_some_untold = True
    if to_tell.ending:
        above = [say("call.corrected"), *title] if to_tell.corrects_an_ending else title
        standings = fit(say, above, standings_lines(say, draw), room=ROOM)
        ending = Announcement(next(ids), ending=to_tell.ending)
        messages.append(ChannelMessage(ending, [standings], nameless=say("call.blocked_ending")))
    return messages


def _cut_short(say: Wording, lines: list[ChannelLine], room: int) -> Iterator[ChannelLine]:
    """Past two messages, lines that ping nobody are only counted, to leave room for the calls."""
    length, counted = 0, list[ChannelLine]()
    for line in lines:
        length += discord_length(line.text) + 1
        if length < 2 * room or line.pings:
            yield line
        else:
            counted.append(line)
    if counted:
        more = say("post.more", more=len(counted))
        yield ChannelLine(more, more, _summed_up(counted))


def _paged(lines: list[ChannelLine], room: int) -> list[list[ChannelLine]]:
    pages: list[list[ChannelLine]] = []
    left = 0
    for line in lines:
        if (length := discord_length(line.text) + 1) > left:
            pages.append([])
            left = room
        pages[-1].append(line)
        left -= length
    return pages


def _summed_up(lines: list[ChannelLine], id_: int = 0) -> Announcement:
    return Announcement(
        id_,
        called=tuple(call for line in lines for call in line.tells.called),
        results=tuple(result for line in lines for result in line.tells.results),
        closed=tuple(call for line in lines for call in line.tells.closed),
        ending="" if any(line.tells.ending == "" for line in lines) else None,
    )


def _message(say: Wording, title: list[str], page: list[ChannelLine], id_: int) -> ChannelMessage:
    announcement = _summed_up(page, id_)
    calls = [line for line in page if line.tells.called]
    others = [line for line in page if not line.tells.called]
    heading = [say("call.heading")] if calls else []
    texts = [*title, *(it.text for it in others), *heading, *(it.text for it in calls)]
    nameless = fit(
        say,
        above=[say("call.blocked")],
        listed=[it.nameless for it in others if it.nameless],
        below=[*heading, *(it.nameless for it in calls)],
        room=ROOM + 100,  # Its first line takes the place of a count of what is left.
    )
    pings = list(dict.fromkeys(member for line in page for member in line.pings))
    return ChannelMessage(announcement, texts, nameless, pings)
