"""An interaction that takes more than one request to answer. Every request has a deadline."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence
from contextlib import suppress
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
from bot.interactions.single_try import Answer, try_once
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
        await self.request(self.interaction.response.send_modal(form))

    async def defer(self, pending: Pending) -> None:
        """Returns only if the interaction is alive, since the caller goes on to act on it."""
        if not await self._is_surely_deferred(pending):
            try:
                await self.current_message()  # Only one that was answered in time has a message.
            except NETWORK_ERRORS as error:
                self.abandon(error)
                raise
        self.pending = pending

    async def _is_surely_deferred(self, pending: Pending) -> bool:
        """Tries twice at most. Raises a certain refusal, and returns False if it is unclear."""
        defer, clock = self.interaction.response.defer, asyncio.get_running_loop().time
        is_private, is_thinking = pending is Pending.PRIVATE, pending is not Pending.UPDATE
        started = clock()
        for is_repeat in (False, True):
            try:
                await try_once(self.request(defer(ephemeral=is_private, thinking=is_thinking)))
                return True
            except discord.HTTPException as error:
                # Discord has been known to take a defer, and to call it expired seconds later.
                is_slow = error.code == EXPIRED and clock() - started > FIRST_ANSWER_SECONDS
                if is_slow or (is_repeat and error.code in ALREADY_ANSWERED):
                    return False
                raise
            except NO_VERDICT:
                continue
        return False

    def abandon(self, cause: Exception) -> None:
        """Logs that it is too late to answer, and lets nothing more be sent."""
        if not self.abandoned_for:
            log.warning("Too late for interaction %d: %s", self.interaction.id, in_one_line(cause))
            self.abandoned_for = cause

    async def request(
        self, sending: Coroutine[object, object, Answer], seconds: float = RESPONSE_SECONDS
    ) -> Answer:
        """Makes each request with the token. Discord asks that an unknown one be used no more."""
        if self.abandoned_for:
            sending.close()
            raise self.abandoned_for
        try:
            async with asyncio.timeout(seconds):
                return await sending
        except discord.NotFound as error:
            if error.code == UNKNOWN_TOKEN:
                self.abandon(error)
            raise

    async def edit(
        self, text: str = MISSING, files: Sequence[File] = MISSING, view: ui.View | None = MISSING
    ) -> InteractionMessage:
        """Fills in what was deferred. Files replace all of the message's attachments."""
        edit = self.interaction.edit_original_response
        message = await self.request(edit(content=text, attachments=files, view=view), EDIT_SECONDS)
        self.is_answered = True
        return message

    async def show_progress(self, text: str) -> None:
        """Shows only this text in what was deferred, which is still to be filled in."""
        edit = self.interaction.edit_original_response
        with suppress(*NETWORK_ERRORS):
            await self.request(edit(content=text, attachments=[], view=None), EDIT_SECONDS)

    async def current_message(self) -> InteractionMessage:
        """Fetches the message afresh. `original_response` would keep its first answer for ever."""
        return await self.request(copy(self.interaction).original_response())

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
        sending = send(text, files=files, view=view, allowed_mentions=allowed, wait=True)
        return await try_once(self.request(sending, EDIT_SECONDS))

    async def tell_privately(
        self, text: str, view: ui.View = MISSING, files: Sequence[File] = MISSING
    ) -> None:
        """Sends a private message, by whichever route the answer so far has left open."""
        text, response = fit(self.say, [text]), self.interaction.response
        if self.pending is None:
            await self.request(response.send_message(text, ephemeral=True, files=files))
        elif self.pending is Pending.PRIVATE and not self.is_answered:
            await self.edit(text, files, view)
        else:
            if self.pending is Pending.PUBLIC and not self.is_answered:
                # A follow-up sent now would become the public "thinking…" message.
                await self.edit("…")
                self.has_placeholder = True
            sending = self.interaction.followup.send(text, ephemeral=True, files=files, view=view)
            await self.request(sending, EDIT_SECONDS)
            await self.remove_placeholder()

    async def remove_placeholder(self) -> None:
        if self.has_placeholder:
            self.has_placeholder = False
            await self.request(self.interaction.delete_original_response())
