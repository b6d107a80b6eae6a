"""Keeps the drafts whose previews are open, and answers their buttons, menus and Edit forms."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any

from discord import InteractionType, Member, Message, User

from bot.interactions.cache import Cache
from bot.interactions.errors import show_failure
from bot.interactions.forms import filled_in
from bot.interactions.responder import Pending, Responder
from bot.posts.creating.controls import Press, after_choosing, after_press
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.draft import Draft
from bot.posts.creating.edit_form import (
    edit_form,
    editable_text,
    with_players,
    with_protected,
    with_title,
)
from bot.posts.creating.preview import buttons_for, lets_post, preview
from bot.posts.creating.progress import LookUp
from bot.posts.creating.publisher import Publisher
from bot.posts.creating.sources import Source, sources_in
from bot.posts.loader import FORM_WAIT_SECONDS
from core import Refusal
from core.draw.making import DrawOptions
from core.renaming import accounts_after_signs

DRAFT_BYTES = 32 * 2**20
DRAFT_SECONDS = 30 * 60


class OpenPreviews:
    """Whatever waits holds only a draft's id, so that the cache alone decides which ones stay."""

    def __init__(self, publisher: Publisher) -> None:
        self.publisher, self.jobs = publisher, publisher.jobs
        self.drafts, self.large_inputs = Cache[Draft](DRAFT_BYTES), publisher.large_inputs

    async def open(self, responder: Responder, source: Source, options: DrawOptions) -> None:
        await self._open(responder, self._new_draft(responder, Decisions((source,), options)))

    async def open_on_message(self, responder: Responder, message: Message) -> None:
        bot_user = responder.interaction.client.user
        assert bot_user
        sources = tuple(sources_in(responder.say.plain, message, bot_user.id))
        decisions = Decisions(sources, DrawOptions(online=False)).with_source(0)
        await self._open(responder, self._new_draft(responder, decisions, message.mentions))

    def _new_draft(
        self, responder: Responder, decisions: Decisions, known: Iterable[User | Member] = ()
    ) -> int:
        draft = self.publisher.draft(responder, decisions)
        for user in known:
            draft.members.learn(user)
        self.drafts.put(draft.id, draft, draft.memory(), responder.user_id)
        asyncio.get_running_loop().call_later(DRAFT_SECONDS, self.drafts.forget, draft.id)
        return draft.id

    async def _open(self, responder: Responder, draft_id: int) -> None:
        with self.jobs.turn(responder.user_id):
            await responder.defer(Pending.PRIVATE)
            await self._answer(responder, draft_id)
        proposal = (draft := self.drafts.get(draft_id)) and draft.last_proposal
        if responder.typed and proposal and proposal.refusal and not editable_text(proposal):
            await show_failure(responder, "")  # Edit cannot give a list this long back.

    async def operated(self, responder: Responder, id_: re.Match[str]) -> None:
        draft_id, interaction = int(id_["draft"]), responder.interaction
        if interaction.type is InteractionType.modal_submit:
            responder.typed = filled_in(interaction).get("players", "")
        elif id_["control"] == Press.EDIT and await self._open_edit_form(responder, draft_id):
            return
        # The press takes its place in line at once, since a later one may be deferred sooner.
        deferring = asyncio.create_task(responder.defer(Pending.UPDATE))
        async with self._presses(draft_id):
            await deferring
            try:
                self._decide(responder, id_)
            except Refusal as refusal:
                await show_failure(responder, responder.say.refusal(refusal))
            with self.jobs.turn(responder.user_id):
                await self._answer(responder, draft_id, id_["control"])

    def _presses(self, draft_id: int) -> asyncio.Lock:
        draft = self.drafts.get(draft_id)
        return draft.presses if draft else asyncio.Lock()

    async def _open_edit_form(self, responder: Responder, draft_id: int) -> bool:
        """The form must show the list as earlier presses leave it, and it cannot wait long."""
        try:
            async with asyncio.timeout(FORM_WAIT_SECONDS), self._presses(draft_id):
                draft = self.drafts.get(draft_id)
        except TimeoutError:
            raise Refusal("preview_busy") from None
        if not draft or draft.ending:
            return False
        proposal = draft.last_proposal
        await responder.open_form(edit_form(responder.say, responder.custom_id, proposal))
        return True

    def _decide(self, responder: Responder, id_: re.Match[str]) -> None:
        if not (draft := self.drafts.get(int(id_["draft"]))) or draft.ending:
            return
        data: Any = responder.interaction.data
        control, shown = id_["control"], draft.last_proposal
        if control == Press.RETRY:
            draft.members.forget_misses(draft.members.found)
        elif control == Press.EDIT:  # A refused field loses none of those before it.
            fields = filled_in(responder.interaction)
            draft.members.forget_misses(accounts_after_signs(fields.get("players", "")))
            draft.decisions = with_players(shown, fields, id_["shown"])
            draft.decisions = with_title(shown, draft.decisions, fields["title"])
            draft.decisions = with_protected(draft.decisions, fields["protect"])
        elif id_["shown"]:
            draft.decisions = after_choosing(shown, control, id_["shown"], data["values"])
        else:
            draft.decisions = after_press(shown, control, buttons_for(shown))

    async def _answer(self, responder: Responder, draft_id: int, control: str = "") -> None:
        """A look-up may take minutes, so it runs with no file held and no place for one."""
        while look_up := await self._post_or_show(responder, draft_id, control):
            await look_up.run(responder)

    async def _post_or_show(
        self, responder: Responder, draft_id: int, control: str
    ) -> LookUp | None:
        """Returns the look-up that has to come first, if there is one."""
        say = responder.say
        async with self.large_inputs.visit() as admit:
            await admit(self._size_if_large(draft_id))
            if not (draft := self.drafts.get(draft_id)):
                await responder.edit(say("preview.expired"), [], view=None)
                if responder.typed:
                    raise Refusal("edit_too_late")
                return None
            if not draft.ending:  # The first of two taps may have posted it.
                proposal = await draft.work_out(self.jobs, admit)
                await self._weigh(responder, draft)
                if proposal.unasked:
                    return LookUp(draft.members, proposal.unasked)
                if not lets_post(proposal, control):
                    await responder.edit(*preview(say, draft.id, proposal, draft.members))
                    return None
                await self.publisher.post(responder, draft, proposal)
                await self._weigh(responder, draft)
        await responder.edit(draft.ending, [], view=None)
        return None

    def _size_if_large(self, draft_id: int) -> int:
        draft = self.drafts.get(draft_id)
        return draft.size_if_large if draft else 0

    async def _weigh(self, responder: Responder, draft: Draft) -> None:
        """Tells the cache what the draft now takes, unless it has been dropped meanwhile."""
        size = await asyncio.to_thread(draft.memory)
        if self.drafts.get(draft.id):
            self.drafts.put(draft.id, draft, size, responder.user_id)
