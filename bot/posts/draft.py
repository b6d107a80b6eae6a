"""A draw that is not yet posted: its source, the organiser's choices, and what was read."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from discord import Attachment, Reaction

from bot.chance import random_lot
from bot.files.opening import check_file_size, open_file
from bot.files.workbook import is_workbook
from bot.interactions.attachments import download
from bot.interactions.cache import size_of
from bot.interactions.gate import Admit
from bot.interactions.jobs import JobQueue
from bot.posts.members import Members
from bot.posts.sources import Source, who_reacted
from core import Refusal
from core.draw import Draw
from core.draw.making import DrawOptions
from core.roster.columns import Choice, Roles, assign_roles
from core.roster.reader import Roster, read_sheet
from core.roster.sheet import Sheet

LARGE_BYTES = 2**14  # a few thousand short names
MENTION_BYTES = 22
OVERHEAD = 50_000  # bytes, for the message and the rest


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
    def is_large(self) -> bool:
        """As far as is known yet. Even a tiny workbook may hold megabytes."""
        origin = self.source.content if self.content is None else self.content
        if isinstance(origin, Attachment):
            return origin.size > LARGE_BYTES
        if isinstance(origin, Reaction):
            return origin.count * MENTION_BYTES > LARGE_BYTES
        return len(origin) > LARGE_BYTES or is_workbook(origin)

    def memory(self) -> int:
        """Slow for a large one."""
        people = self.members.people, self.members.settled
        return OVERHEAD + size_of(self.content, self.sheet, self.entrants, people)

    def release(self) -> None:
        self.content = self.sheet = self.entrants = None
        self.roles = {}

    def take_source(self, chosen: int) -> None:
        """Reactions have no order, so they start out by lot."""
        self.chosen, self.content, self.choice, self.page = chosen, None, Choice(), 0
        self.options = replace(self.options, shuffle=isinstance(self.source.content, Reaction))

    def checked_entrants(self) -> Roster | Draw:
        if self.refusal:
            raise self.refusal
        assert self.entrants
        return self.entrants

    async def refresh(self, jobs: JobQueue, admit: Admit) -> None:
        """Reads the source with the present choices. A refusal is kept, for the preview to show."""
        self.sheet, self.roles, self.entrants, self.refusal = None, {}, None, None
        try:
            if self.content is None:
                await admit(self.is_large)
                self.content = await self._fetch()
            await admit(self.is_large)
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

    async def _fetch(self) -> bytes | str:
        origin = self.source.content
        if isinstance(origin, Attachment):
            check_file_size(origin.filename, origin.size)
            return await download(origin)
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
        try:
            self.roles = assign_roles(opened, choice)
            self.entrants = read_sheet(opened, self.roles)
        finally:
            for column in opened.columns:
                del column.sample[1:]  # and one example of each
