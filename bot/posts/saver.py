"""Saving submissions to one post, so that "Saved" stays true.

Discord has no conditional edit. A slow or repeated request, or another instance, can overwrite a
post with an older record. So each submission has an id, the saver looks again after saving, and
it enters once more whatever has gone missing. An undone submission stays in the log, so a missing
one was always lost.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.posts.tickets import Access, Notice, Result, Ticket, Unconfirmed
from core import Refusal
from core.draw import Draw
from core.draw.calls import call, newly_ready, pairings
from core.draw.event import Effect

LOOKS = (5, 15, 40, 60)  # the seconds before each look that follows an edit
MAX_TRIES, RETRY_SECONDS = 3, 1  # of an edit that Discord does not confirm
WATCH_SECONDS = 10 * 60  # at most, so that the author can still be told
log = logging.getLogger(__name__)


class Saver:
    def __init__(self, stopping: asyncio.Event) -> None:
        self.stopping, self.has_work = stopping, asyncio.Event()
        self.waiting: list[Ticket] = []
        self.watched: list[Ticket] = []  # confirmed, oldest first
        self.looks: list[int] = []
        self.unsent: Notice | None = None  # of an edit in doubt
        self.announced: set[tuple[object, ...]] = set()  # so that restoring repeats no call
        self.ending: object = None
        self.task: asyncio.Task[None] | None = None

    def submit(self, ticket: Ticket) -> None:
        self.waiting.append(ticket)
        self.has_work.set()
        if not self.task or self.task.done():
            self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self.waiting or self.watched:
            if not self.waiting:
                await self._pause()
            size = 1 if self.waiting and self.waiting[0].goes_alone else len(self.waiting)
            batch, self.waiting = self.waiting[:size], self.waiting[size:]
            access = (batch or self.watched)[-1].access  # whose token has longest to run
            try:
                async with access.room():
                    await self._edit(access, batch)
            except Exception as error:
                await self._failed(batch, error)
            self._release()

    async def _pause(self) -> None:
        """Until the next look, a new submission or a stop."""
        self.has_work.clear()
        waits = [asyncio.create_task(it.wait()) for it in (self.has_work, self.stopping)]
        done, _ = await asyncio.wait(waits, timeout=self.looks[0], return_when="FIRST_COMPLETED")
        for wait in waits:
            wait.cancel()
        if not self.waiting:
            self.looks = [] if done else self.looks[1:]

    async def _edit(self, access: Access, batch: list[Ticket]) -> None:
        """One edit for everything: what was lost, and then what is new."""
        before = draw = await access.read()
        present = {submission.id for submission in before.log}
        for ticket in self.watched:
            ticket.is_missing = ticket.id not in present
            if ticket.is_missing:
                draw = await self._restore(ticket, draw)
        for ticket in (it for it in batch if it.id not in present):
            try:
                draw = await self._enter(ticket, draw)
            except Exception as error:  # which sinks nobody else
                _fail(ticket, error)
        accepted = [ticket for ticket in batch if not ticket.saved.done()]
        notices = [self.unsent] if self.unsent and present & {it.id for it in accepted} else []

        if draw is not before:
            new = [ticket for ticket in accepted if ticket.id not in present]
            notices.append(await access.work(lambda _: self._notice(before, draw, new)))
            await self._write(access, notices[-1], new)
        self.unsent = None
        self._confirm(accepted, draw)
        for notice in notices:
            self.announced = pairings(notice.draw) if notice.draw.online else set()
            self.ending = _ending(notice.draw)
            await access.announce(notice)

    async def _restore(self, ticket: Ticket, draw: Draw) -> Draw:
        """One that is refused is tried at each look: another instance may restore what it needs."""
        log.warning("Submission %d is missing from its post.", ticket.id)

        def job(check_time: Callable[[], None]) -> Draw:
            assert ticket.request
            event = ticket.request.carry_out(draw, check_time)
            return draw.after(event, ticket.id, ticket.author, even_if_empty=True)

        with suppress(Refusal):
            return await ticket.access.work(job)
        return draw

    async def _enter(self, ticket: Ticket, draw: Draw) -> Draw:
        def job(check_time: Callable[[], None]) -> Draw:
            ticket.request = ticket.request or ticket.read_form(draw, check_time)
            event = ticket.request.carry_out(draw, check_time)
            after = draw.after(event, ticket.id, ticket.author)
            ticket.news, ticket.reply = event.news, ticket.word(draw, after, event.news)
            return after

        return await ticket.access.work(job)

    def _notice(self, before: Draw, after: Draw, tickets: list[Ticket]) -> Notice:
        reports = [
            (ticket.author, applied)
            for ticket in tickets
            for effect, applied in ticket.news
            if effect is Effect.MADE and ticket.request and ticket.request.is_report
        ]
        known = self.announced | (pairings(before) if before.online else set())
        after, calls = call(after, newly_ready(after, known) if after.online else [])
        return Notice(
            after, reports, calls, _ending(after) not in (None, _ending(before), self.ending)
        )

    async def _write(self, access: Access, notice: Notice, tickets: list[Ticket]) -> None:
        for ticket in tickets:
            ticket.doubtful_edits += 1
        try:
            await access.write(notice.draw)
        except Unconfirmed:
            self.unsent, self.looks = notice, list(LOOKS)
            raise
        except Exception:
            for ticket in tickets:
                ticket.doubtful_edits -= 1
            raise
        self.looks = list(LOOKS)

    def _confirm(self, tickets: list[Ticket], draw: Draw) -> None:
        present = {submission.id for submission in draw.log}
        for ticket in tickets:
            _resolve(ticket.saved, ticket.reply)
            ticket.watch_until = asyncio.get_running_loop().time() + WATCH_SECONDS
            if ticket.id in present:
                self.watched.append(ticket)
                self.looks = self.looks or list(LOOKS)
            else:  # it changed nothing
                _resolve(ticket.lost, False)
        for ticket in self.watched:
            ticket.is_missing = ticket.id not in present

    async def _failed(self, batch: list[Ticket], error: Exception) -> None:
        log.warning("Could not save to a post, or look at it: %r", error)
        unanswered = [ticket for ticket in batch if not ticket.saved.done()]
        if isinstance(error, Unconfirmed):
            again = [ticket for ticket in unanswered if ticket.doubtful_edits < MAX_TRIES]
        else:  # Discord may object to only one of them
            again = unanswered if len(unanswered) > 1 else []
        for ticket in unanswered:
            ticket.goes_alone = not isinstance(error, Unconfirmed)
            if ticket not in again:
                _fail(ticket, error)
        self.waiting[:0] = again
        await asyncio.sleep(RETRY_SECONDS if again else 0)

    def _release(self) -> None:
        now = asyncio.get_running_loop().time()
        for ticket in [it for it in self.watched if not self.looks or now > it.watch_until]:
            self.watched.remove(ticket)
            _resolve(ticket.lost, ticket.is_missing)


def _ending(draw: Draw) -> object:
    return None if draw.ready else tuple(draw.standings.items())


def _resolve(future: asyncio.Future[Result], value: Result) -> None:
    if not future.done():  # a stop cancels whoever waits for it
        future.set_result(value)


def _fail(ticket: Ticket, error: Exception) -> None:
    if not ticket.saved.done():
        ticket.saved.set_exception(error)
