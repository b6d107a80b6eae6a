"""From a source to a posted draw: at once where nothing is in doubt, or through a preview."""

import asyncio
import re
from dataclasses import replace
from typing import Any

from discord import Interaction

from bot.draws import new_draw
from bot.interactions.attachments import Downloads
from bot.interactions.cache import Cache
from bot.interactions.draws.draft import Draft
from bot.interactions.draws.posts import Post, Records, compose
from bot.interactions.draws.preview import READING_UNCHANGED, operate, preview
from bot.interactions.jobs import JobQueue
from bot.interactions.sending import Pending, defer, edit, follow_up, tell_privately, wording
from core.roster import Roster
from core.roster.columns import Role

DRAFT_BYTES = 40 * 2**20
DRAFT_SECONDS = 30 * 60


class Posting:
    def __init__(self, records: Records, jobs: JobQueue) -> None:
        self.records, self.jobs = records, jobs
        self.drafts = Cache[Draft](DRAFT_BYTES)
        self.downloads = Downloads()

    async def start(self, interaction: Interaction, draft: Draft, always_preview: bool) -> None:
        post = None
        with self.jobs.turn(interaction.user.id):
            await defer(interaction, Pending.PRIVATE if always_preview else Pending.PUBLIC)
            await draft.refresh(self.jobs, self.downloads)
            if not always_preview and not _needs_preview(draft):
                draft.content = None  # up to 10 MiB, which nothing will read again
                post = await self._draw(interaction, draft)
        if post:
            message = await edit(interaction, post.text, post.files, post.buttons)
            self.records.remember(message, post.draw)
            return
        self.drafts.put(draft.id, draft, draft.size)
        asyncio.get_running_loop().call_later(DRAFT_SECONDS, self.drafts.forget, draft.id)
        await tell_privately(interaction, *preview(wording(interaction), draft))

    async def operated(self, interaction: Interaction, id_: re.Match[str]) -> None:
        """A button or a menu on a preview."""
        say, draft_id = wording(interaction), int(id_["draft"])
        await defer(interaction, Pending.UPDATE)
        if not (draft := self.drafts.get(draft_id)):
            await edit(interaction, say("preview.expired"), view=None)
            return
        async with draft.lock:
            if not draft.is_posted and id_["control"] == "post":
                await self._post(interaction, draft)
            if draft.is_posted:  # perhaps by the first tap of two
                await edit(interaction, say("preview.posted"), view=None)
                return
            data: Any = interaction.data
            with self.jobs.turn(interaction.user.id):
                operate(draft, id_["control"], data.get("values", []))
                if draft.read.refusal or id_["control"] not in READING_UNCHANGED:
                    await draft.refresh(self.jobs, self.downloads)
            if self.drafts.get(draft_id):
                self.drafts.put(draft_id, draft, draft.size)
            text, view = preview(say, draft)
            await edit(interaction, text, view=view)

    async def _post(self, interaction: Interaction, draft: Draft) -> None:
        with self.jobs.turn(interaction.user.id):
            post = await self._draw(interaction, draft)
        message = await follow_up(interaction, post.text, False, post.files, post.buttons)
        draft.is_posted = True
        self.records.remember(message, post.draw)

    async def _draw(self, interaction: Interaction, draft: Draft) -> Post:
        author, language = interaction.user.id, wording(interaction).language

        def work() -> Post:
            draw = new_draw(draft.entrants(), draft.options, self.jobs.check_lot_time)
            return compose(replace(draw, author=author, language=language))

        return await self.jobs.run(work)


def _needs_preview(draft: Draft) -> bool:
    """A refused table gets one too, because other columns may be the cure."""
    sheet, roster = draft.read.sheet, draft.read.entrants
    if not sheet:
        return False
    if draft.read.refusal:
        return not sheet.is_list or sheet.is_title_a_guess
    has_doubts = isinstance(roster, Roster) and bool(roster.in_doubt)
    is_name_a_guess = any(it.header and not it.word for it in draft.read.roles[Role.NAME][0])
    return has_doubts or is_name_a_guess or sheet.is_title_a_guess
