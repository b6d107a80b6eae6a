"""A submission on its way into a post, and what saving it needs of Discord."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from bot.posts.announcing import Announcement
from bot.text.changes import News
from core.draw import Draw
from core.draw.change_request import ChangeRequest

Result = TypeVar("Result")


class Unconfirmed(Exception):
    """The edit may have been applied, or may be yet. Its cause says what went wrong."""


class Access(Protocol):
    """The post, as one interaction can reach it."""

    def room(self) -> AbstractAsyncContextManager[None]: ...
    async def read(self) -> Draw: ...
    async def work(self, job: Callable[[Callable[[], None]], Result]) -> Result:
        """Runs the job off the event loop, giving it a check on the time to call."""

    async def write(self, draw: Draw) -> None: ...
    async def announce(self, announcement: Announcement) -> None: ...


@dataclass(eq=False)
class PendingSave:
    """One submission, from its form until the last look."""

    id: int
    author: int
    access: Access
    read_form: Callable[[Draw, Callable[[], None]], ChangeRequest]
    word: Callable[[Draw, Draw, News], str]  # It words the reply from the draw before and after.
    saved: asyncio.Future[str] = field(default_factory=asyncio.Future)
    lost: asyncio.Future[bool] = field(default_factory=asyncio.Future)
    request: ChangeRequest | None = None
    news: News = field(default_factory=list)
    reply: str = ""
    doubtful_edits: int = 0  # This many unconfirmed edits contain the submission.
    goes_alone: bool = False  # It gets an edit of its own after a shared one was refused.
    is_missing: bool = False  # The last look did not find it in the post.
    watch_until: float = 0

    def is_in(self, draw: Draw) -> bool:
        return any(submission.id == self.id for submission in draw.log)

    def enter(self, draw: Draw, check_time: Callable[[], None]) -> Draw:
        self.request = self.request or self.read_form(draw, check_time)
        state = self.request.carry_out(draw, check_time)
        after = draw.after(state, self.id, self.author)
        self.news, self.reply = state.news, self.word(draw, after, state.news)
        return after

    def enter_again(self, draw: Draw, check_time: Callable[[], None]) -> Draw:
        assert self.request
        state = self.request.carry_out(draw, check_time)
        return draw.after(state, self.id, self.author, even_if_empty=True)

    def fail(self, error: Exception) -> None:
        if not self.saved.done():  # A stop cancels whoever waits for it.
            self.saved.set_exception(error)

    def finish(self) -> None:
        if not self.lost.done():
            self.lost.set_result(self.is_missing)
