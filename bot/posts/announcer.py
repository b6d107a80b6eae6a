"""The announcer keeps what a post's record says was told in step with what really was.

A message is first claimed, which notes it in the record that is about to be written. It is sent
once that record is seen in the post. So of two instances that edit at the same moment, only the
one whose edit survives speaks. A claim that was never sent is taken out of the record again.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.posts.post import wording_of
from bot.text.channel import ChannelMessage, channel_messages
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.draw import Announcement

Send = Callable[[Wording, ChannelMessage], Awaitable[bool]]


class Announcer:
    def __init__(self) -> None:
        self.claimed: list[ChannelMessage] = []
        self.sent: set[Announcement] = set()
        self.abandoned: set[int] = set()  # An edit that lands late may bring these claims back.
        self.is_paused = False  # After a failure or a flood, the rest waits for a new submission.

    def claim(self, draw: Draw, changes: Sequence[str] = ()) -> Draw:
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
                    self.sent.add(message.announcement)
                    has_sent = True
                    continue
            self.abandoned.add(message.announcement.id)
        self.claimed = []
        return has_sent

    def corrected(self, draw: Draw) -> Draw:
        """Returns the draw with all that this announcer sent, and nothing that it only claimed."""
        true = self.sent.union(it for it in draw.announcements if it.id not in self.abandoned)
        if true == set(draw.announcements):
            return draw
        return replace(draw, announcements=tuple(sorted(true, key=lambda told: told.id)))
