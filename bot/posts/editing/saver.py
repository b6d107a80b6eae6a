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

from bot.posts.announcing import Announcement
from bot.posts.editing.pending_save import Access, PendingSave, Result, Unconfirmed
from core import Refusal
from core.draw import Draw
from core.draw.calls import call, newly_ready, pairings
from core.draw.state import Effect

LOOKS = (5, 15, 40, 60)  # the seconds before each look that follows an edit
MAX_TRIES, RETRY_SECONDS = 3, 1  # of an edit that Discord does not confirm
WATCH_SECONDS = 10 * 60  # at most, so that the author can still be told
log = logging.getLogger(__name__)


class Saver:
    def __init__(self, stopping: asyncio.Event) -> None:
        self.stopping, self.has_work = stopping, asyncio.Event()
        self.waiting: list[PendingSave] = []
        self.watched: list[PendingSave] = []  # confirmed, oldest first
        self.looks: list[int] = []
        self.unsent: Announcement | None = None  # of an edit in doubt
        self.announced: set[tuple[object, ...]] = set()  # so that restoring repeats no call
        self.ending: object = None
        self.task: asyncio.Task[None] | None = None

    def submit(self, save: PendingSave) -> None:
        self.waiting.append(save)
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

    async def _edit(self, access: Access, batch: list[PendingSave]) -> None:
        """One edit for everything: what was lost, and then what is new."""
        before = draw = await access.read()
        present = {submission.id for submission in before.log}
        for save in self.watched:
            save.is_missing = save.id not in present
            if save.is_missing:
                draw = await self._restore(save, draw)
        for save in (it for it in batch if it.id not in present):
            try:
                draw = await self._enter(save, draw)
            except Exception as error:  # which sinks nobody else
                _fail(save, error)
        accepted = [save for save in batch if not save.saved.done()]
        announcements = (
            [self.unsent] if self.unsent and present & {it.id for it in accepted} else []
        )

        if draw is not before:
            new = [save for save in accepted if save.id not in present]
            announcements.append(await access.work(lambda _: self._announcement(before, draw, new)))
            await self._write(access, announcements[-1], new)
        self.unsent = None
        self._confirm(accepted, draw)
        for announcement in announcements:
            self.announced = pairings(announcement.draw) if announcement.draw.online else set()
            self.ending = _ending(announcement.draw)
            await access.announce(announcement)

    async def _restore(self, save: PendingSave, draw: Draw) -> Draw:
        """One that is refused is tried at each look: another instance may restore what it needs."""
        log.warning("Submission %d is missing from its post.", save.id)

        def job(check_time: Callable[[], None]) -> Draw:
            assert save.request
            state = save.request.carry_out(draw, check_time)
            return draw.after(state, save.id, save.author, even_if_empty=True)

        with suppress(Refusal):
            return await save.access.work(job)
        return draw

    async def _enter(self, save: PendingSave, draw: Draw) -> Draw:
        def job(check_time: Callable[[], None]) -> Draw:
            save.request = save.request or save.read_form(draw, check_time)
            state = save.request.carry_out(draw, check_time)
            after = draw.after(state, save.id, save.author)
            save.news, save.reply = state.news, save.word(draw, after, state.news)
            return after

        return await save.access.work(job)

    def _announcement(self, before: Draw, after: Draw, saves: list[PendingSave]) -> Announcement:
        reports = [
            (save.author, applied)
            for save in saves
            for effect, applied in save.news
            if effect is Effect.MADE and save.request and save.request.is_report
        ]
        known = self.announced | (pairings(before) if before.online else set())
        after, calls = call(after, newly_ready(after, known) if after.online else [])
        return Announcement(
            after, reports, calls, _ending(after) not in (None, _ending(before), self.ending)
        )

    async def _write(
        self, access: Access, announcement: Announcement, saves: list[PendingSave]
    ) -> None:
        for save in saves:
            save.doubtful_edits += 1
        try:
            await access.write(announcement.draw)
        except Unconfirmed:
            self.unsent, self.looks = announcement, list(LOOKS)
            raise
        except Exception:
            for save in saves:
                save.doubtful_edits -= 1
            raise
        self.looks = list(LOOKS)

    def _confirm(self, saves: list[PendingSave], draw: Draw) -> None:
        present = {submission.id for submission in draw.log}
        for save in saves:
            _resolve(save.saved, save.reply)
            save.watch_until = asyncio.get_running_loop().time() + WATCH_SECONDS
            if save.id in present:
                self.watched.append(save)
                self.looks = self.looks or list(LOOKS)
            else:  # it changed nothing
                _resolve(save.lost, False)
        for save in self.watched:
            save.is_missing = save.id not in present

    async def _failed(self, batch: list[PendingSave], error: Exception) -> None:
        log.warning("Could not save to a post, or look at it: %r", error)
        unanswered = [save for save in batch if not save.saved.done()]
        if isinstance(error, Unconfirmed):
            again = [save for save in unanswered if save.doubtful_edits < MAX_TRIES]
        else:  # Discord may object to only one of them
            again = unanswered if len(unanswered) > 1 else []
        for save in unanswered:
            save.goes_alone = not isinstance(error, Unconfirmed)
            if save not in again:
                _fail(save, error)
        self.waiting[:0] = again
        await asyncio.sleep(RETRY_SECONDS if again else 0)

    def _release(self) -> None:
        now = asyncio.get_running_loop().time()
        for save in [it for it in self.watched if not self.looks or now > it.watch_until]:
            self.watched.remove(save)
            _resolve(save.lost, save.is_missing)


def _ending(draw: Draw) -> object:
    return None if draw.ready else tuple(draw.standings.items())


def _resolve(future: asyncio.Future[Result], value: Result) -> None:
    if not future.done():  # a stop cancels whoever waits for it
        future.set_result(value)


def _fail(save: PendingSave, error: Exception) -> None:
    if not save.saved.done():
        save.saved.set_exception(error)
