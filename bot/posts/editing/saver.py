"""The saver puts submissions into one post, and sees to it that "Saved" stays true.

Discord has no conditional edit. A slow or repeated request, or another instance, can overwrite a
post with an older record. So each submission has an id, the saver looks again after saving, and
it enters once more whatever has gone missing. An undone submission stays in the log, so a missing
one was always lost.
"""

import asyncio
import logging
import math
from contextlib import suppress
from functools import partial

from discord import RateLimited

from bot.interactions.in_flight import InFlight
from bot.interactions.sending import in_one_line
from bot.posts.announcer import Announcer
from bot.posts.editing.pending_save import Access, Outdated, PendingSave, Unconfirmed
from core import Refusal
from core.draw import Draw

LOOKS = (5, 20, 60, 120)  # The post is read again this many seconds after an edit.
SETTLE_SECONDS = 1  # An edit that the channel must hear of gets an extra look this soon.
# These take their place during a stop, when the process that takes over is editing too.
STOP_LOOKS = (1, 5, 12)
REPAIR_SECONDS = 3  # A stop's last look leaves this long to enter again whatever it finds lost.
LATE_SECONDS = 120  # An edit that Discord did not confirm may land this long afterwards.
MAX_TRIES, RETRY_SECONDS = 3, 1
FAILED_LOOK_SECONDS = 60
LONGEST_LIMIT = 10  # A rate limit of more seconds than this is not waited for.
WATCH_SECONDS = 10 * 60  # A form's token lasts 15 minutes, and its author may need telling.
log = logging.getLogger(__name__)


class Saver:
    # The first submission sets both. Each stands for its interaction's token.
    latest: PendingSave  # It is the newest to have reached the post, and so takes the looks.
    speaker: PendingSave  # It was the latest when messages were last claimed, and so sends them.

    def __init__(self, in_flight: InFlight) -> None:
        self.in_flight, self.has_work = in_flight, asyncio.Event()
        self.waiting: list[PendingSave] = []  # These are not yet in the post.
        self.watched: list[PendingSave] = []  # These were saved, and may yet be overwritten.
        self.unsure: list[PendingSave] = []  # These were given up on, and may yet land.
        self.telling: list[PendingSave] = []  # The announcer's claimed messages have their lines.
        self.looks: list[float] = []  # These are times by the event loop's clock.
        self.edited_at, self.unconfirmed_at, self.has_seen_stop = 0.0, -math.inf, False
        self.announcer = Announcer()
        self.task: asyncio.Task[None] | None = None

    def submit(self, save: PendingSave) -> None:
        save.watch_until = _now() + WATCH_SECONDS
        self.waiting.append(save)
        self.has_work.set()
        if not self.task or self.task.done():
            self.latest = self.speaker = save
            self.has_seen_stop = False
            self.task = self.in_flight.start(self._run())

    def take_over(self, announcer: Announcer, empty: PendingSave) -> None:
        """Removes from a new post's record the calls that its announcer claimed but never sent.

        `empty` is a save with no changes of its own, which makes the record be written again.
        """
        self.announcer.abandoned |= announcer.abandoned
        self.announcer.is_paused = not self.task
        self.submit(empty)

    async def _run(self) -> None:
        while self.waiting or self.looks:
            if not self.waiting:
                await self._wait_for_next_look()
            batch = self._take_batch()
            if not self.latest.access.has_live_token:
                alive = (save for save in reversed(self.watched) if save.access.has_live_token)
                self.latest = self.speaker = next(alive, self.latest)
            newest = batch[-1] if batch else self.latest  # Its token lasts longest.
            try:
                async with newest.access.room():
                    await self._update_post(newest, batch)
            except Outdated:
                self._start_again(batch)
            except Exception as error:
                await self._retry_or_fail(batch, error)
            self._stop_watching()

    async def _wait_for_next_look(self) -> None:
        """A new submission cuts the wait short. So does a stop, as a host may kill us soon."""
        self.has_work.clear()
        stopping = self.in_flight.stopping
        events = [self.has_work] if self.has_seen_stop else [self.has_work, stopping]
        waits = [asyncio.create_task(event.wait()) for event in events]
        await asyncio.wait(waits, timeout=self.looks[0] - _now(), return_when="FIRST_COMPLETED")
        for wait in waits:
            wait.cancel()
        if stopping.is_set() and not self.has_seen_stop:
            self.has_seen_stop = True
            self._plan_looks()
        elif not self.waiting:
            del self.looks[0]

    def _plan_looks(self) -> None:
        """Plans those after the last edit that are still to come."""
        if self.in_flight.stopping.is_set():
            last_chance = self.in_flight.cut_off_at - REPAIR_SECONDS
            times = {min(self.edited_at + seconds, last_chance) for seconds in STOP_LOOKS}
            if _now() - self.unconfirmed_at < LATE_SECONDS:
                times.add(last_chance)
        else:
            settle = [SETTLE_SECONDS] if self.announcer.claimed else []
            times = {self.edited_at + seconds for seconds in (*settle, *LOOKS)}
        self.looks = sorted(time for time in times if time > _now())

    def _note_edit(self) -> None:
        self.edited_at = _now()
        self._plan_looks()

    def _take_batch(self) -> list[PendingSave]:
        size = 1 if self.waiting and self.waiting[0].goes_alone else len(self.waiting)
        batch, self.waiting = self.waiting[:size], self.waiting[size:]
        return batch

    async def _update_post(self, newest: PendingSave, batch: list[PendingSave]) -> None:
        """Reads the post, and makes one edit for whatever was lost and whatever is new."""
        posted = await newest.access.read()
        self.latest = newest
        self._mark_missing(posted)  # A stop may cut off any later step, and tells from these marks.
        await self._tell_channel(posted)
        draw = await self._restore_lost(self.announcer.corrected(posted))
        new = [save for save in batch if not save.is_in(posted)]
        draw = await self._claim_messages(await self._enter_new(new, draw), batch)
        if draw is not posted:
            lacking = [*new, *(save for save in self.watched if save.is_missing)]
            await self._write(newest.access, draw, [save for save in lacking if save.is_in(draw)])
        self._confirm(batch, draw)
        if self.in_flight.stopping.is_set():  # The host may leave no time for another look.
            await self._tell_channel(draw)
            self._finish([save for save in self.watched if save.is_missing])

    def _mark_missing(self, posted: Draw) -> None:
        self.watched += [save for save in self.unsure if save.is_in(posted)]
        self.unsure = [save for save in self.unsure if not save.is_in(posted)]
        for save in self.watched:
            if not save.is_missing:
                save.doubtful_edits = 0  # From here on, only edits that restore it count.
            save.is_missing = not save.is_in(posted)

    async def _tell_channel(self, posted: Draw) -> None:
        has_sent = await self.announcer.send_claimed(posted, self.speaker.access.announce)
        for save in self.telling:
            save.is_told, save.has_unsent_messages = save.is_told or has_sent, False

    async def _restore_lost(self, draw: Draw) -> Draw:
        """A refused one is tried at every look, as another instance may restore what it needs."""
        for save in (it for it in self.watched if it.is_missing):
            log.warning("Submission %d is missing from its post.", save.id)
            with suppress(Refusal):
                draw = await save.access.work(partial(save.enter_again, draw))
        return draw

    async def _enter_new(self, saves: list[PendingSave], draw: Draw) -> Draw:
        for save in saves:
            if save.doubtful_edits == MAX_TRIES:  # It came only to see if its last try had landed.
                self._give_up(save, Unconfirmed())
                continue
            try:
                draw = await save.access.work(partial(save.enter, draw))
                self.announcer.is_paused &= not save.is_in(draw)
            except Exception as error:  # One bad submission must not fail the others in its batch.
                self._give_up(save, error)
        return draw

    async def _claim_messages(self, draw: Draw, batch: list[PendingSave]) -> Draw:
        untold = (save for save in (*self.watched, *batch) if not save.is_told)
        self.telling, self.speaker = [save for save in untold if save.is_in(draw)], self.latest
        lines = [line for save in self.telling for line in save.channel_lines]
        return await self.latest.access.work(lambda _: self.announcer.claim(draw, lines))

    async def _write(self, access: Access, draw: Draw, saves: list[PendingSave]) -> None:
        for save in self.telling:
            save.has_unsent_messages = bool(self.announcer.claimed)
        for save in saves:
            save.doubtful_edits += 1
        try:
            await access.write(draw)
        except Unconfirmed:
            self.unconfirmed_at = _now()
            self._note_edit()
            raise
        except Exception:  # The edit certainly did not land.
            for save in saves:
                save.doubtful_edits -= 1
            raise
        self._note_edit()

    def _confirm(self, batch: list[PendingSave], draw: Draw) -> None:
        for save in (it for it in batch if not it.saved.done()):
            save.saved.set_result(None)
            # It may have changed nothing, or have been saved by another instance that also got it.
            if save.request and save.is_in(draw):
                self.watched.append(save)
                if not self.looks:
                    self._note_edit()
            else:
                save.finish()
        for save in self.watched:
            save.is_missing = not save.is_in(draw)

    def _start_again(self, batch: list[PendingSave]) -> None:
        self.waiting[:0] = [save for save in batch if not save.saved.done()]
        self.looks.insert(0, _now())

    async def _retry_or_fail(self, batch: list[PendingSave], error: Exception) -> None:
        kind = type(error).__name__
        log.warning("Could not save to a post, or look at it (%s): %s", kind, in_one_line(error))
        again = unanswered = [save for save in batch if not save.saved.done()]
        pause = error.retry_after if isinstance(error, RateLimited) else RETRY_SECONDS
        if self.in_flight.stopping.is_set() and (self.watched or not batch):
            self.looks = sorted([_now() + pause, *self.looks])
        elif not (batch or self.looks):  # A look that failed is not the last.
            self.looks = [_now() + FAILED_LOOK_SECONDS]
        if isinstance(error, RateLimited):
            for save in unanswered:
                save.limited_edits += 1
            again = [it for it in again if it.limited_edits < MAX_TRIES and pause <= LONGEST_LIMIT]
        elif not isinstance(error, Unconfirmed):
            for save in unanswered:  # Discord may object to only one, so each is tried alone.
                save.goes_alone = True
            again = unanswered if len(unanswered) > 1 else []
        for save in (it for it in unanswered if it not in again):
            self._give_up(save, error)
        self.waiting[:0] = again
        await asyncio.sleep(pause if again else 0)

    def _give_up(self, save: PendingSave, error: Exception) -> None:
        save.fail(error)
        if save.doubtful_edits:
            self.unsure.append(save)

    def _stop_watching(self) -> None:
        if _now() > self.latest.watch_until:
            self.looks = []
        self._finish([it for it in self.watched if not self.looks or _now() > it.watch_until])

    def _finish(self, saves: list[PendingSave]) -> None:
        for save in saves:
            self.watched.remove(save)
            save.finish()


def _now() -> float:
    return asyncio.get_running_loop().time()
