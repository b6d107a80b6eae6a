"""The announcer keeps what a post's record says was told in step with what really was.

A message is first claimed, which notes it in the record that is about to be written. It is sent
once that record is seen in the post. So of two instances that edit at the same moment, only the
one whose edit survives speaks. A claim that was never sent is taken out of the record again.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace

from bot.posts.post import wording_of
from bot.text.channel import ChannelMessage, channel_messages, id_for_now
from bot.text.channel_lines import ChannelLine
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.draw import Announcement

Send = Callable[[Wording, ChannelMessage], Awaitable[bool]]


class Announcer:
    def __init__(self) -> None:
        self.claimed: list[ChannelMessage] = []
        self.sent: dict[Announcement, int] = {}  # Each has the time at which it went out.
        self.abandoned: set[int] = set()  # An edit that lands late may bring these claims back.
        self.is_paused = False  # After a failure or a flood, the rest waits for a new submission.

    def claim(self, draw: Draw, changes: Sequence[ChannelLine] = ()) -> Draw:
        """Returns the draw with a note of each message that the channel now needs."""
        self.claimed = [] if self.is_paused else channel_messages(wording_of(draw), draw, changes)
        claims = tuple(message.announcement for message in self.claimed)
        return replace(draw, announcements=draw.announcements + claims) if claims else draw

    async def send_claimed(self, posted: Draw, send: Send) -> bool:
        """Sends the claimed messages that the post holds. Returns whether any of them went."""
        has_sent, can_send = False, True
        for message in self.claimed:
            if can_send and message.announcement in posted.announcements:
                can_send = await send(wording_of(posted), message)
                self.is_paused = message.leaves_some_untold or not can_send
                if can_send:
                    self.sent[message.announcement] = id_for_now()
                    has_sent = True
                    continue
            self.abandoned.add(message.announcement.id)
        self.claimed = []
        return has_sent

    def corrected(self, draw: Draw) -> Draw:
        """Returns the draw with all that this announcer sent, and nothing that it only claimed."""
        recorded = {it for it in draw.announcements if it.id not in self.abandoned}
        true = recorded.union(self.sent, self._overtaken_by(recorded.difference(self.sent)))
        if true == set(draw.announcements):
            return draw
        return replace(draw, announcements=tuple(sorted(true, key=lambda told: told.id)))

    def _overtaken_by(self, others: set[Announcement]) -> Iterator[Announcement]:
        """Yields again each of our messages that reached the channel after a later-numbered one.

        The record orders messages by when they were claimed, but players go by the one that they
        saw last. So ours is noted a second time, at the moment when it was sent. At worst that
        repeats a line, which is better than leaving a match uncalled.
        """
        for told, sent_at in self.sent.items():
            if any(told.id < other.id < sent_at for other in others):
                yield Announcement(sent_at, told.called, told.results, told.closed, told.ending)
