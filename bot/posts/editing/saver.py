"""The saver puts submissions into one post, and sees to it that "Saved" stays true.

Discord has no conditional edit. A slow or repeated request, or another instance, can overwrite a
post with an older record. So each submission has an id, the saver looks again after saving, and
it enters once more whatever has gone missing. An undone submission stays in the log, so a missing
one was always lost.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.posts.announcing import Announcement
from bot.posts.editing.pending_save import Access, PendingSave, Unconfirmed
from core import Refusal
from core.draw import Draw
from core.draw.calls import call, newly_ready, pairings
from core.draw.state import Effect

LOOKS = (5, 15, 40, 60)  # After an edit, the post is read again after each of these pauses.
MAX_TRIES, RETRY_SECONDS = 3, 1  # An edit that Discord does not confirm is tried again.
WATCH_SECONDS = 10 * 60  # A form's token lasts 15 minutes, and its author may need telling.
log = logging.getLogger(__name__)


class Saver:
    def __init__(self, stopping: asyncio.Event) -> None:
        self.stopping, self.has_work = stopping, asyncio.Event()
        self.waiting: list[PendingSave] = []  # These are not yet in the post.
        self.watched: list[PendingSave] = []  # These were saved, and may yet be overwritten.
        self.looks: list[int] = []
        self.unsent: Announcement | None = None  # Its edit was not confirmed.
        self.announced: set[tuple[object, ...]] = set()  # Restoring must not call these again.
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
                await self._wait_for_next_look()
            batch = self._take_batch()
            access = (batch or self.watched)[-1].access  # The newest token lasts longest.
            try:
                async with access.room():
                    await self._update_post(access, batch)
            except Exception as error:
                await self._retry_or_fail(batch, error)
            self._stop_watching()

    async def _wait_for_next_look(self) -> None:
        """A new submission or a stop cuts the wait short."""
        self.has_work.clear()
        waits = [asyncio.create_task(it.wait()) for it in (self.has_work, self.stopping)]
        done, _ = await asyncio.wait(waits, timeout=self.looks[0], return_when="FIRST_COMPLETED")
        for wait in waits:
            wait.cancel()
        if not self.waiting:
            self.looks = [] if done else self.looks[1:]

    def _take_batch(self) -> list[PendingSave]:
        size = 1 if self.waiting and self.waiting[0].goes_alone else len(self.waiting)
        batch, self.waiting = self.waiting[:size], self.waiting[size:]
        return batch

    async def _update_post(self, access: Access, batch: list[PendingSave]) -> None:
        """Reads the post, and makes one edit for whatever was lost and whatever is new."""
        before = await access.read()
        new = [save for save in batch if not save.is_in(before)]
        has_landed = len(new) < len(batch)
        announcements = [self.unsent] if self.unsent and has_landed else []
        draw = await self._enter_new(new, await self._restore_lost(before))
        if draw is not before:
            entered = [save for save in new if not save.saved.done()]
            announcements.append(
                await access.work(lambda _: self._announcement(before, draw, entered))
            )
            await self._write(access, announcements[-1], entered)
        self.unsent = None
        self._confirm(batch, draw)
        for announcement in announcements:
            await self._announce(access, announcement)

    async def _restore_lost(self, draw: Draw) -> Draw:
        """A refused one is tried at every look, as another instance may restore what it needs."""
        for save in self.watched:
            save.is_missing = not save.is_in(draw)
            if save.is_missing:
                log.warning("Submission %d is missing from its post.", save.id)
                with suppress(Refusal):
                    draw = await save.access.work(partial(save.enter_again, draw))
        return draw

    async def _enter_new(self, saves: list[PendingSave], draw: Draw) -> Draw:
        for save in saves:
            try:
                draw = await save.access.work(partial(save.enter, draw))
            except Exception as error:  # One bad submission must not fail the others in its batch.
                save.fail(error)
        return draw

    def _announcement(self, before: Draw, after: Draw, saves: list[PendingSave]) -> Announcement:
        reports = [
            (save.author, applied)
            for save in saves
            for effect, applied in save.news
            if effect is Effect.MADE and save.request and save.request.is_report
        ]
        known = self.announced | (pairings(before) if before.online else set())
        after, calls = call(after, newly_ready(after, known) if after.online else [])
        has_ended = _ending(after) not in (None, _ending(before), self.ending)
        return Announcement(after, reports, calls, has_ended)

    async def _announce(self, access: Access, announcement: Announcement) -> None:
        self.announced = pairings(announcement.draw) if announcement.draw.online else set()
        self.ending = _ending(announcement.draw)
        await access.announce(announcement)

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

    def _confirm(self, batch: list[PendingSave], draw: Draw) -> None:
        for save in (it for it in batch if not it.saved.done()):
            save.saved.set_result(save.reply)
            save.watch_until = asyncio.get_running_loop().time() + WATCH_SECONDS
            if save.is_in(draw):
                self.watched.append(save)
                self.looks = self.looks or list(LOOKS)
            else:  # It changed nothing, so there is nothing to lose.
                save.finish()
        for save in self.watched:
            save.is_missing = not save.is_in(draw)

    async def _retry_or_fail(self, batch: list[PendingSave], error: Exception) -> None:
        log.warning("Could not save to a post, or look at it: %r", error)
        unanswered = [save for save in batch if not save.saved.done()]
        if isinstance(error, Unconfirmed):
            again = [save for save in unanswered if save.doubtful_edits < MAX_TRIES]
        else:  # Discord may object to only one of them, so each is tried alone.
            again = unanswered if len(unanswered) > 1 else []
        for save in unanswered:
            save.goes_alone = not isinstance(error, Unconfirmed)
            if save not in again:
                save.fail(error)
        self.waiting[:0] = again
        await asyncio.sleep(RETRY_SECONDS if again else 0)

    def _stop_watching(self) -> None:
        now = asyncio.get_running_loop().time()
        for save in [it for it in self.watched if not self.looks or now > it.watch_until]:
            self.watched.remove(save)
            save.finish()


def _ending(draw: Draw) -> object:
    return None if draw.ready else tuple(draw.standings.items())
