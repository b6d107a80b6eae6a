"""Keeps the drafts whose previews are open, and answers their buttons, menus and Edit forms."""

import asyncio
import re
from typing import Any

from discord import InteractionType, Message

from bot.interactions.cache import Cache
from bot.interactions.errors import report
from bot.interactions.forms import filled_in
from bot.interactions.limits import Admit
from bot.interactions.responder import Pending, Responder
from bot.posts.creating.controls import Control, operate
from bot.posts.creating.draft import Draft
from bot.posts.creating.edit_form import apply_edit, edit_form, editable_text
from bot.posts.creating.preview import preview
from bot.posts.creating.publisher import Publisher
from bot.posts.creating.sources import Source, sources_in
from core import Refusal
from core.draw.making import DrawOptions

DRAFT_BYTES = 32 * 2**20
DRAFT_SECONDS = 30 * 60


class OpenPreviews:
    """Whatever waits holds only a draft's id, so that the cache alone decides which ones stay."""

    def __init__(self, publisher: Publisher) -> None:
        self.publisher, self.jobs = publisher, publisher.jobs
        self.drafts, self.large_inputs = Cache[Draft](DRAFT_BYTES), publisher.large_inputs

    async def open(self, responder: Responder, source: Source, options: DrawOptions) -> None:
        await self._open(responder, self.publisher.draft(responder, [source], options))
        await self._find_accounts(responder, responder.interaction.id)

    async def open_on_message(self, responder: Responder, message: Message) -> None:
        sources = sources_in(responder.say.plain, message)
        draft = self.publisher.draft(responder, sources, DrawOptions(online=False))
        draft.take_source(0)
        for user in message.mentions:
            draft.members.learn(user)
        await self._open(responder, draft)

    async def _open(self, responder: Responder, draft: Draft) -> None:
        async with self.large_inputs.visit() as admit:
            with self.jobs.turn(responder.user_id):
                await responder.defer(Pending.PRIVATE)
                await draft.refresh(self.jobs, admit)
            await self._keep(responder, draft)
            asyncio.get_running_loop().call_later(DRAFT_SECONDS, self.drafts.forget, draft.id)
            await self._show(responder, draft)
        if responder.typed and draft.reading.refusal and not editable_text(draft):
            await report(responder, "")  # Edit cannot give a list this long back.

    async def operated(self, responder: Responder, id_: re.Match[str]) -> None:
        draft_id, control = int(id_["draft"]), Control(id_["control"])
        interaction, draft = responder.interaction, self.drafts.get(draft_id)
        is_form = interaction.type is InteractionType.modal_submit
        if draft and not draft.ending and control is Control.EDIT and not is_form:
            await responder.open_form(edit_form(responder.say, responder.custom_id, draft))
            return
        del draft
        responder.typed = filled_in(interaction).get("players", "") if is_form else ""
        await responder.defer(Pending.UPDATE)
        await self._in_turn(responder, draft_id, control)
        await self._find_accounts(responder, draft_id)

    async def _find_accounts(self, responder: Responder, draft_id: int) -> None:
        while (draft := self.drafts.get(draft_id)) and draft.lookup.is_due:
            lookup, lock = draft.lookup, draft.lock
            del draft
            async with lock:  # Post must wait for the links.
                with self.jobs.turn(responder.user_id):
                    await lookup.run(responder)
            await self._in_turn(responder, draft_id, control=None)

    async def _in_turn(self, responder: Responder, draft_id: int, control: Control | None) -> None:
        """With no control, the draft is only read again."""
        async with self.large_inputs.visit() as admit:
            await admit(self._is_large(draft_id))
            if draft := self.drafts.get(draft_id):
                return await self._act(responder, draft, control, admit)
        await responder.edit(responder.say("preview.expired"), view=None)
        if responder.typed:
            raise Refusal("edit_too_late")

    def _is_large(self, draft_id: int) -> bool:
        draft = self.drafts.get(draft_id)
        return bool(draft and draft.is_large)

    async def _act(
        self, responder: Responder, draft: Draft, control: Control | None, admit: Admit
    ) -> None:
        async with draft.lock:
            if not draft.ending and control is Control.POST:
                await self.publisher.post(responder, draft)
            elif not draft.ending:
                with self.jobs.turn(responder.user_id):
                    if control:
                        await _adjust(responder, draft, control)
                    if not control or control.changes_the_reading or draft.reading.refusal:
                        await draft.refresh(self.jobs, admit)
            if self.drafts.get(draft.id):
                await self._keep(responder, draft)
            await self._show(responder, draft)

    async def _keep(self, responder: Responder, draft: Draft) -> None:
        self.drafts.put(draft.id, draft, await asyncio.to_thread(draft.memory), responder.user_id)

    async def _show(self, responder: Responder, draft: Draft) -> None:
        """A draft with accounts to find is shown once they have been looked up."""
        if draft.ending:  # The first of two taps may have posted it.
            await responder.edit(responder.say(f"preview.{draft.ending}"), view=None)
        elif not (draft.lookup.is_due and self.drafts.get(draft.id)):
            text, view = preview(responder.say, draft)
            await responder.edit(text, view=view)


async def _adjust(responder: Responder, draft: Draft, control: Control) -> None:
    data: Any = responder.interaction.data
    if control.changes_the_reading:
        draft.lookup.failure = None
    try:
        if control is Control.EDIT:
            apply_edit(draft, filled_in(responder.interaction))
        else:
            operate(draft, control, data.get("values", []))
    except Refusal as refusal:  # One bad field does not undo the others.
        await report(responder, responder.say.refusal(refusal))
