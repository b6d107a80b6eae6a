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
    word: Callable[[Draw, Draw, News], str]  # the reply, from the draw before and after
    saved: asyncio.Future[str] = field(default_factory=asyncio.Future)
    lost: asyncio.Future[bool] = field(default_factory=asyncio.Future)
    request: ChangeRequest | None = None
    news: News = field(default_factory=list)
    reply: str = ""
    doubtful_edits: int = 0  # that hold it, the one under way included
    goes_alone: bool = False  # after an edit that held several was refused
    is_missing: bool = False  # as of the last look
    watch_until: float = 0
