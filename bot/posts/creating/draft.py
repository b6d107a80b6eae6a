"""A draw that is not yet posted: a source, the organiser's decisions and the accounts found so far.

Everything else is a `Proposal`, which is worked out from those three at every press.
"""

import asyncio
from dataclasses import replace

from discord import Attachment, Reaction

from bot.files.opening import ReadResult, check_file_size, open_file
from bot.files.workbook import is_workbook
from bot.interactions.attachments import download
from bot.interactions.cache import size_of
from bot.interactions.jobs import JobQueue
from bot.interactions.limits import Admit
from bot.posts.creating.decisions import Decisions
from bot.posts.creating.proposal import Proposal, propose
from bot.posts.creating.sources import Source, who_reacted
from bot.posts.members import Members
from core import Pairing, Refusal
from core.roster.columns import Choice

LARGE_LIST_BYTES = 2**14  # That is a few thousand short names.
MENTION_BYTES = 22
OVERHEAD = 50_000  # A draft takes about this many bytes besides its contents.


class Draft:
    def __init__(
        self, id_: int, decisions: Decisions, members: Members, locale: str, random_lot: int
    ) -> None:
        self.id, self.decisions, self.members, self.locale = id_, decisions, members, locale
        self.random_lot = random_lot  # A second Post must draw the same lot.
        self.presses = asyncio.Lock()  # They are answered one at a time, in the order made.
        self.ending = ""  # Once it is posted, these words take the preview's place.
        self.last_proposal = Proposal(decisions, ReadResult())  # The preview shows this one.
        # Each slow step keeps its last result, with all that it was worked out from.
        self._fetched: dict[Source, bytes | str] = {}
        self._opened: tuple[object, ReadResult] | None = None

    @property
    def _content(self) -> Attachment | Reaction | bytes | str:
        source = self.decisions.source
        return self.decisions.retyped or self._fetched.get(source, source.content)

    @property
    def size_if_large(self) -> int:
        """It is 0 unless the source is known to be large. A tiny workbook may hold megabytes."""
        if isinstance(content := self._content, bytes | str):
            return len(content) if len(content) > LARGE_LIST_BYTES or is_workbook(content) else 0
        size = content.size if isinstance(content, Attachment) else content.count * MENTION_BYTES
        return size if size > LARGE_LIST_BYTES else 0

    def memory(self) -> int:
        people, proposal = (self.members.people, self.members.found), self.last_proposal
        read = proposal.file, proposal.roster, proposal.entrants, proposal.linking
        return OVERHEAD + size_of(*self._fetched.values(), read, people)

    def end(self, ending: str) -> None:
        self.ending, self._fetched, self._opened = ending, {}, None
        self.last_proposal = Proposal(self.decisions, ReadResult())

    async def work_out(self, jobs: JobQueue, admit: Admit) -> Proposal:
        """A refusal is kept in the proposal, for the preview to show with its cure."""
        try:
            file = await self._open(await self._fetch(admit), jobs, admit)
            # A short list takes no time, so it need not queue.
            run = jobs.run if self.size_if_large else asyncio.to_thread
            self.last_proposal = await run(propose, self.decisions, file, self.members)
        except Refusal as refusal:
            refusal.drop_frames()
            self.last_proposal = Proposal(self.decisions, ReadResult(), refusal=refusal)
        return self.last_proposal

    async def _fetch(self, admit: Admit) -> bytes | str:
        await admit(self.size_if_large)
        if isinstance(content := self._content, bytes | str):
            return content
        if isinstance(content, Reaction):
            content = await who_reacted(content, self.members)
        else:
            check_file_size(content.filename, content.size)
            content = await download(content)
        self._fetched = {self.decisions.source: content}
        return content

    async def _open(self, content: bytes | str, jobs: JobQueue, admit: Admit) -> ReadResult:
        await admit(self.size_if_large)
        source, options = self.decisions.source, self.decisions.options
        filename = source.content.filename if isinstance(source.content, Attachment) else ""
        choice = Choice(has_header=False) if source.is_bare else self.decisions.choice
        choice = replace(
            choice,
            locale=self.locale,
            links_accounts=bool(options.online),
            trusts_matches=source.trusts_matches,
            keeps_order=options.pairing == Pairing.ADJACENT,
        )
        inputs = content, filename, choice
        if not self._opened or self._opened[0] != inputs:
            self._opened = inputs, await jobs.run(open_file, *inputs)
        return self._opened[1]
