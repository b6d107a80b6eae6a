"""A submission on its way into a post, and what saving it needs of Discord."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from bot.posts.post import wording_of
from bot.text.changes import News
from bot.text.channel import ROOM, ChannelMessage, id_for_now
from bot.text.channel_lines import ChannelLine, other_changes_told
from bot.text.draw import title_lines
from bot.text.fitting import fit
from bot.text.wording import Wording
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest
from core.draw.channel import with_calls_forgotten
from core.draw.draw import Announcement

Result = TypeVar("Result")


class Unconfirmed(ConnectionError):
    """The edit may have been applied, or may be yet."""


class Outdated(Exception):
    """The post has changed since it was read, so the edit was not sent."""


class Access(Protocol):
    """The post, as one interaction can reach it."""

    @property
    def has_live_token(self) -> bool: ...
    def room(self) -> AbstractAsyncContextManager[None]: ...
    async def read(self) -> Draw: ...
    async def work(self, job: Callable[[Callable[[], None]], Result]) -> Result:
        """Runs the job off the event loop, giving it a check on the time to call."""

    async def write(self, draw: Draw) -> None:
        """Replaces what `read` last returned."""

    async def announce(self, say: Wording, message: ChannelMessage) -> bool: ...


@dataclass(eq=False)
class PendingSave:
    """One submission, from its form until the last look."""

    id: int
    author: int
    access: Access
    read_form: Callable[[Draw, Callable[[], None]], ChangeRequest]
    word: Callable[[Draw, Draw, News], str]  # It words the reply from the draw before and after.
    saved: asyncio.Future[None] = field(default_factory=asyncio.Future)
    # It is set after the saver's last look, when `is_missing` is final.
    watch_ended: asyncio.Future[None] = field(default_factory=asyncio.Future)
    request: ChangeRequest | None = None
    reply: str = ""
    channel_lines: list[ChannelLine] = field(default_factory=list)  # They leave out its results.
    say: Wording = field(default_factory=Wording)  # Those lines are in the post's language.
    title: list[str] = field(default_factory=list)  # It goes above them.
    is_told: bool = False  # Whether the channel has been told of this submission.
    has_unsent_messages: bool = False  # The record claims messages that nobody has tried to send.
    doubtful_edits: int = 0  # This many unconfirmed edits contain the submission.
    limited_edits: int = 0  # This many were refused because of a rate limit.
    goes_alone: bool = False  # It gets an edit of its own after a shared one was refused.
    is_missing: bool = False  # The last look did not find it in the post.
    watch_until: float = 0

    def is_in(self, draw: Draw) -> bool:
        return any(submission.id == self.id for submission in draw.log)

    def enter(self, draw: Draw, check_time: Callable[[], None]) -> Draw:
        self.request = self.request or self.read_form(draw, check_time)
        state = self.request.carry_out(draw, check_time)
        after = draw.after(state, self.id, self.author, even_if_empty=self.request.calls_again)
        self.reply = self.word(draw, after, state.news)
        return self._for_the_channel(draw, after, state.news)

    def enter_again(self, draw: Draw, check_time: Callable[[], None]) -> Draw:
        assert self.request
        state = self.request.without_repeats_since(draw, self.id).carry_out(draw, check_time)
        after = draw.after(state, self.id, self.author, even_if_empty=True)
        return after if self.is_told else self._for_the_channel(draw, after, state.news)

    def _for_the_channel(self, before: Draw, after: Draw, news: News) -> Draw:
        assert self.request
        self.say = wording_of(after)
        self.title = title_lines(self.say, after)
        lines = other_changes_told(self.say, after, news, self.author)
        self.channel_lines = lines if before.online or after.online else []
        if not self.request.calls_again:
            return after
        if not (after.online and after.ready):
            raise Refusal("nothing_to_call")
        return with_calls_forgotten(after, id_for_now())

    def fail(self, error: Exception) -> None:
        if isinstance(error, Refusal):
            error.drop_frames()
        if not self.saved.done():  # A stop cancels whoever waits for it.
            self.saved.set_exception(error)

    def finish(self) -> None:
        if not self.watch_ended.done():
            self.watch_ended.set_result(None)

    async def retract(self) -> None:
        """Tells the channel that a submission which it heard of has been lost."""
        if self.is_told and self.channel_lines:
            above = [*self.title, self.say("call.lost")]
            text = fit(self.say, above, [line.text for line in self.channel_lines], room=ROOM)
            nameless = f"{self.say('call.lost')}\n{self.say('call.blocked')}"
            await self.access.announce(self.say, ChannelMessage(Announcement(0), [text], nameless))
