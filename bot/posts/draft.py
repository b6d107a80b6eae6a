"""A draw that is not yet posted: its source, the organiser's choices, and what was read."""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from discord import Attachment, Reaction

from bot.chance import random_lot
from bot.files.opening import check_file_size, open_file
from bot.interactions.attachments import Downloads
from bot.interactions.jobs import JobQueue
from bot.posts.members import Members
from bot.posts.sources import Source, who_reacted
from core import Refusal
from core.draw import Draw
from core.draw.making import DrawOptions
from core.players import MAX_PLAYERS
from core.roster.columns import Choice, Roles, assign_roles
from core.roster.reader import Roster, read_sheet
from core.roster.sheet import Sheet

BYTES_A_PLAYER = 800


@dataclass
class Draft:
    id: int
    sources: list[Source]
    options: DrawOptions
    members: Members
    chosen: int = 0  # source
    content: bytes | str | None = None  # of that source, once fetched
    choice: Choice = field(default_factory=Choice)
    page: int = 0  # of columns, where a menu cannot hold them all
    random_lot: int = field(default_factory=random_lot)  # so that a second Post draws the same
    ending: Literal["posted", "forced_private"] | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # As far as reading got:
    sheet: Sheet | None = None
    roles: Roles = field(default_factory=dict)
    entrants: Roster | Draw | None = None
    refusal: Refusal | None = None

    @property
    def source(self) -> Source:
        return self.sources[self.chosen]

    @property
    def size(self) -> int:
        """Roughly, in memory."""
        content = len(self.content or "")
        return 2 * content + BYTES_A_PLAYER * (min(content // 8, MAX_PLAYERS) + 200)

    def take_source(self, chosen: int) -> None:
        """Reactions have no order, so they start out by lot."""
        self.chosen, self.content, self.choice, self.page = chosen, None, Choice(), 0
        self.options = replace(self.options, shuffle=isinstance(self.source.content, Reaction))

    def checked_entrants(self) -> Roster | Draw:
        if self.refusal:
            raise self.refusal
        assert self.entrants
        return self.entrants

    async def refresh(self, jobs: JobQueue, downloads: Downloads) -> None:
        """Reads the source with the present choices. A refusal is kept, for the preview to show."""
        self.sheet, self.roles, self.entrants, self.refusal = None, {}, None, None
        try:
            async with AsyncExitStack() as holding:
                if self.content is None:
                    self.content = await self._fetch(downloads, holding)
                await jobs.run(self._read, self.content)
            if isinstance(roster := self.entrants, Roster):
                texts = [f"{player.name} {player.team}" for player in roster.players]
                if mentioning := [text for text in texts if "<@" in text]:
                    await self.members.look_up(mentioning)
                    self.entrants = await jobs.run(self.members.in_roster, roster)
        except Refusal as refusal:
            if "name" in refusal.values:
                await self._spell_out(refusal)
            refusal.__context__ = None  # the frames in a traceback hold the whole text
            self.refusal = refusal.with_traceback(None)

    async def _fetch(self, downloads: Downloads, holding: AsyncExitStack) -> bytes | str:
        origin = self.source.content
        if isinstance(origin, Attachment):
            check_file_size(origin.filename, origin.size)
            return await holding.enter_async_context(downloads.held(origin))
        return await who_reacted(origin, self.members) if isinstance(origin, Reaction) else origin

    async def _spell_out(self, refusal: Refusal) -> None:
        name = str(refusal.values["name"])
        with suppress(Refusal):
            await self.members.look_up([name])
        refusal.values["name"] = self.members.spelled_out(name)

    def _read(self, content: bytes | str) -> None:
        origin = self.source.content
        choice = Choice(has_header=False) if self.source.is_bare else self.choice
        opened = open_file(
            content, origin.filename if isinstance(origin, Attachment) else "", choice
        )
        if isinstance(opened, Draw):
            self.entrants = opened
            return
        self.sheet = replace(opened, lines=[])  # the preview needs only its columns
        self.roles = assign_roles(opened, choice)
        self.entrants = read_sheet(opened, self.roles)
