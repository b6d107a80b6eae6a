"""A draw that is not yet posted: its source, the organiser's choices, and what was read."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from discord import Attachment, Reaction

from bot.chance import random_lot
from bot.files.opening import ReadResult, check_file_size, open_file
from bot.files.workbook import is_workbook
from bot.interactions.attachments import download
from bot.interactions.cache import size_of
from bot.interactions.jobs import JobQueue
from bot.interactions.limits import Admit
from bot.posts.creating.linking import Lookup, linked, with_usernames_as_mentions
from bot.posts.creating.sources import Source, who_reacted
from bot.posts.members import Members
from core import Pairing, Player, Refusal
from core.accounts import SignUp
from core.draw import Draw
from core.draw.making import DrawOptions, same_players
from core.roster.columns import NONE, Choice
from core.roster.editing import edited
from core.roster.reader import Roster

LARGE_LIST_BYTES = 2**14  # That is a few thousand short names.
MENTION_BYTES = 22
OVERHEAD = 50_000  # A draft takes about this many bytes besides its contents.


@dataclass
class Draft:
    id: int
    sources: list[Source]
    options: DrawOptions
    members: Members
    locale: str
    chosen: int = 0
    content: bytes | str | None = None  # The source's content is fetched once.
    choice: Choice = field(default_factory=Choice)
    page: int = 0  # A menu that cannot hold all the columns shows them in pages.
    random_lot: int = field(default_factory=random_lot)  # A second Post must draw the same lot.
    ending: Literal["posted", "copied", "forced_private"] | None = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    redraws: bool = False  # The source is a saved draw, and only its players are wanted.
    was_online: bool = False  # The source is a saved draw that was online.
    edits: str | None = None  # This is the list of players, as the organiser rewrote it.
    # These edited lines match nobody who was read.
    newcomers: list[str] = field(default_factory=list)
    has_sign_ups: bool = False  # Some players have given accounts.
    sharing: list[str] = field(default_factory=list)  # These players give the same account.
    reading: ReadResult = field(default_factory=ReadResult)

    def __post_init__(self) -> None:
        self.lookup = Lookup(self.members)

    @property
    def source(self) -> Source:
        return self.sources[self.chosen]

    @property
    def is_large(self) -> bool:
        """Says whether the source is known to be large. A tiny workbook may hold megabytes."""
        origin = self.source.content if self.content is None else self.content
        if isinstance(origin, Attachment):
            return origin.size > LARGE_LIST_BYTES
        if isinstance(origin, Reaction):
            return origin.count * MENTION_BYTES > LARGE_LIST_BYTES
        return len(origin) > LARGE_LIST_BYTES or is_workbook(origin)

    @property
    def is_adjacent(self) -> bool:
        roster, options = self.reading.entrants, self.options
        as_written = isinstance(roster, Roster) and options.pairs_as_written(roster.notes)
        return options.pairing == Pairing.ADJACENT or as_written

    def memory(self) -> int:
        people = self.members.people, self.members.settled, self.members.found, self.lookup.unknown
        return OVERHEAD + size_of(self.content, self.edits, self.reading, people)

    def release(self) -> None:
        self.content, self.edits, self.reading, self.lookup.unknown = None, None, ReadResult(), []

    def take_source(self, chosen: int) -> None:
        """Reactions have no order, so they start out by lot."""
        self.chosen, self.content, self.choice, self.page = chosen, None, Choice(), 0
        self.redraws = False
        is_unordered = isinstance(self.source.content, Reaction)
        self.options = replace(self.options, shuffle=is_unordered, pairing=None)

    async def refresh(self, jobs: JobQueue, admit: Admit) -> None:
        """Reads the source with the present choices. A refusal is kept, for the preview to show."""
        self.reading, self.newcomers, self.sharing, self.lookup.unknown = ReadResult(), [], [], []
        try:
            if self.content is None:
                await admit(self.is_large)
                self.content = await self._fetch()
            await admit(self.is_large)
            origin = self.source.content
            filename = origin.filename if isinstance(origin, Attachment) else ""
            choice = Choice(has_header=False) if self.source.is_bare else self.choice
            choice = replace(
                choice,
                locale=self.locale,
                links_accounts=bool(self.options.online),
                keeps_order=self.options.pairing == Pairing.ADJACENT,
                listed_column=choice.listed_column or NONE,
            )
            self.reading = await jobs.run(open_file, self.content, filename, choice)
            self.was_online = isinstance(saved := self.reading.entrants, Draw) and saved.online
            if self.reading.has_repeats and self.edits is not None:
                self.reading.refusal = None
            if isinstance(read := self.reading.roster_or_draw(), Roster):
                roster = read if read.repeats else await self._named(jobs, read)
            elif self.redraws:
                roster = await jobs.run(same_players, read)
            else:
                return
            self.reading.entrants = await self._linked(jobs, await self._with_edits(jobs, roster))
        except Refusal as refusal:
            await self._spell_out(refusal)
            self.reading.refuse(refusal)

    async def _linked(self, jobs: JobQueue, roster: Roster) -> Roster:
        """Uses only what is known, because a look-up may take minutes and must hold no file."""
        members = self.members if self.options.online else None
        self.has_sign_ups = any(isinstance(player, SignUp) for player in roster.players)
        if members:
            await jobs.run(self.lookup.note, roster)
        roster, self.sharing = await jobs.run(linked, roster, members)
        return roster

    async def _named(self, jobs: JobQueue, roster: Roster) -> Roster:
        if self.options.online:
            roster = await jobs.run(with_usernames_as_mentions, roster, self.members)
        texts = [f"{player.name} {player.team}" for player in roster.players]
        if not (mentioning := [text for text in texts if "<@" in text]):
            return roster
        await self.members.look_up(mentioning)
        return await jobs.run(self.members.in_roster, roster)

    async def _with_edits(self, jobs: JobQueue, roster: Roster) -> Roster:
        if self.edits is None:
            return roster
        self.reading.doubts, self.reading.values, self.reading.suggestions = [], {}, {}
        result = await self._named(jobs, await jobs.run(edited, roster, self.edits))
        if any(it.team or it.members or isinstance(it, SignUp) for it in roster.players):
            known = set(roster.players)
            plain = (it for it in result.players if it == Player(it.name) and it not in known)
            self.newcomers = [player.name for player in plain]
        return result

    async def _fetch(self) -> bytes | str:
        origin = self.source.content
        if isinstance(origin, Attachment):
            check_file_size(origin.filename, origin.size)
            return await download(origin)
        return await who_reacted(origin, self.members) if isinstance(origin, Reaction) else origin

    async def _spell_out(self, refusal: Refusal) -> None:
        """Puts people's names in place of the mentions that a refusal quotes."""
        name, repeats = refusal.values.get("name"), refusal.values.get("repeats")
        named = repeats if isinstance(repeats, tuple) else ((0, str(name)),)
        with suppress(Refusal):
            await self.members.look_up(text for _, text in named)
        spelled = tuple((line, self.members.spelled_out(text)) for line, text in named)
        if repeats:
            refusal.values["repeats"] = spelled
        elif name:
            refusal.values["name"] = spelled[0][1]
