"""An interaction that takes more than one request to answer. Every request has a deadline."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from copy import copy
from enum import Enum, auto

import discord
from discord import AllowedMentions, File, Interaction, InteractionMessage, ui
from discord.utils import MISSING

from bot.interactions.sending import (
    EDIT_SECONDS,
    NETWORK_ERRORS,
    NO_VERDICT,
    RESPONSE_SECONDS,
    in_one_line,
    wording,
)
from bot.interactions.single_try import try_once
from bot.text.fitting import fit
from bot.text.wording import Wording

EXPIRED, UNKNOWN_TOKEN = 10062, 10015
ALREADY_ANSWERED = (EXPIRED, 40060)  # Discord gives either for an interaction that has its answer.
FIRST_ANSWER_SECONDS = 3  # An interaction expires if its first answer takes longer.
OPENING = "#"  # In a form's id, this comes before a number that makes each opening unique.
log = logging.getLogger(__name__)


class Pending(Enum):
    """What a deferred interaction has promised to fill in."""

    PUBLIC = auto()
    PRIVATE = auto()
    UPDATE = auto()  # It will update the message whose button was pressed.


class Responder:
    """Knows how far the answer has got, so that an error or a stop can finish it properly."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.pending: Pending | None = None
        self.is_answered = self.has_placeholder = False
        self.abandoned_for: Exception | None = None
        self.outcome = ""  # An apology starts with this, which says what became of the user's work.
        self.is_done = False  # Whether that work has been done, so that only the reply is owed.
        # An apology gives these back, because Discord has closed the form.
        self.typed = ""
        self.ticked: list[str] = []

    @property
    def say(self) -> Wording:
        return wording(self.interaction)

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def custom_id(self) -> str:
        """Returns the id of the button, menu or form, without a form's unique ending."""
        return (self.interaction.custom_id or "").partition(OPENING)[0]

    async def open_form(self, form: ui.Modal) -> None:
        # A phone fills a form with whatever was last typed in one of the same id.
        form.custom_id += f"{OPENING}{self.interaction.id}"
        async with self.request(RESPONSE_SECONDS):
            await self.interaction.response.send_modal(form)

    async def defer(self, pending: Pending) -> None:
        """Returns only if the interaction is alive, since the caller goes on to act on it."""
        clock = asyncio.get_running_loop().time
        started = clock()
        try:
            await self._defer_once(pending)
        except discord.HTTPException as error:
            # Discord has been known to take a defer, and to call it expired some seconds later.
            if error.code != EXPIRED or clock() - started <= FIRST_ANSWER_SECONDS:
                raise
            await self._require_answer()
        except NO_VERDICT:
            await self._defer_again(pending)
        self.pending = pending

    async def _defer_once(self, pending: Pending) -> None:
        is_private, is_thinking = pending is Pending.PRIVATE, pending is not Pending.UPDATE
        async with self.request(RESPONSE_SECONDS):
            await try_once(
                self.interaction.response.defer(ephemeral=is_private, thinking=is_thinking)
            )

    async def _defer_again(self, pending: Pending) -> None:
        """The first try may have got through, and the second is then refused as a repeat."""
        try:
            await self._defer_once(pending)
        except NETWORK_ERRORS as error:
            if isinstance(error, discord.HTTPException) and error.code not in ALREADY_ANSWERED:
                raise
            await self._require_answer()

    async def _require_answer(self) -> None:
        """Only an interaction that was answered in time has a response to fetch."""
        try:
            await self.current_message()
        except NETWORK_ERRORS as error:
            self.abandon(error)
            raise

    def abandon(self, cause: Exception) -> None:
        """Logs that it is too late to answer, and lets nothing more be sent."""
        if not self.abandoned_for:
            log.warning("Too late for interaction %d: %s", self.interaction.id, in_one_line(cause))
            self.abandoned_for = cause

    @asynccontextmanager
    async def request(self, seconds: float) -> AsyncIterator[None]:
        """Surrounds each use of the token. Discord asks that an unknown one be used no more."""
        if self.abandoned_for:
            raise self.abandoned_for
        try:
            async with asyncio.timeout(seconds):
                yield
        except discord.NotFound as error:
            if error.code == UNKNOWN_TOKEN:
                self.abandon(error)
            raise

    async def edit(
        self, text: str = MISSING, files: Sequence[File] = MISSING, view: ui.View | None = MISSING
    ) -> InteractionMessage:
        """Fills in what was deferred. Files replace all of the message's attachments."""
        async with self.request(EDIT_SECONDS):
            message = await self.interaction.edit_original_response(
                content=text, attachments=files, view=view
            )
        self.is_answered = True
        return message

    async def show_progress(self, text: str) -> None:
        """Shows only this text in what was deferred, which is still to be filled in."""
        with suppress(*NETWORK_ERRORS):
            async with self.request(EDIT_SECONDS):
                await self.interaction.edit_original_response(
                    content=text, attachments=[], view=None
                )

    async def current_message(self) -> InteractionMessage:
        """Fetches the message afresh. `original_response` would keep its first answer for ever."""
        async with self.request(RESPONSE_SECONDS):
            return await copy(self.interaction).original_response()

    async def announce(
        self,
        text: str,
        files: Sequence[File] = MISSING,
        view: ui.View = MISSING,
        pings: Sequence[int] = (),
    ) -> discord.Message:
        """Sends a public message, which pings only the given users."""
        allowed = AllowedMentions(users=[discord.Object(it) for it in pings])
        send = self.interaction.followup.send
        async with self.request(EDIT_SECONDS):
            return await try_once(
                send(text, files=files, view=view, allowed_mentions=allowed, wait=True)
            )

    async def tell_privately(
        self, text: str, view: ui.View = MISSING, files: Sequence[File] = MISSING
    ) -> None:
        """Sends a private message, by whichever route the answer so far has left open."""
        text = fit(self.say, [text])
        if self.pending is None:
            async with self.request(RESPONSE_SECONDS):
                await self.interaction.response.send_message(text, ephemeral=True, files=files)
        elif self.pending is Pending.PRIVATE and not self.is_answered:
            await self.edit(text, files, view)
        else:
            if self.pending is Pending.PUBLIC and not self.is_answered:
                # A follow-up sent now would become the public "thinking…" message.
                await self.edit("…")
                self.has_placeholder = True
            async with self.request(EDIT_SECONDS):
                await self.interaction.followup.send(text, ephemeral=True, files=files, view=view)
            await self.remove_placeholder()

    async def remove_placeholder(self) -> None:
        if self.has_placeholder:
            self.has_placeholder = False
            async with self.request(RESPONSE_SECONDS):
                await self.interaction.delete_original_response()
