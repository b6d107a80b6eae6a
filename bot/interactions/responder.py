"""An interaction that takes more than one request to answer. Every request has a deadline."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from enum import Enum, auto

import discord
from discord import AllowedMentions, File, Interaction, InteractionMessage, ui
from discord.utils import MISSING

from bot.interactions.sending import (
    EDIT_SECONDS,
    NETWORK_ERRORS,
    RESPONSE_SECONDS,
    in_one_line,
    wording,
)
from bot.interactions.single_try import try_once
from bot.text.fitting import fit
from bot.text.wording import Wording

# Discord may give either code for an interaction that has its answer. The first also means expired.
ALREADY_ANSWERED = (10062, 40060)
FIRST_RETRY_SECONDS = 1  # discord.py waits this long to repeat a request that met a 5xx.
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
        async with asyncio.timeout(RESPONSE_SECONDS):
            await self.interaction.response.send_modal(form)

    async def defer(self, pending: Pending) -> None:
        """Defers, and carries on if that may have worked, so that "thinking…" never stays."""
        clock = asyncio.get_running_loop().time
        started = clock()
        try:
            async with asyncio.timeout(RESPONSE_SECONDS):
                await self.interaction.response.defer(
                    ephemeral=pending is Pending.PRIVATE, thinking=pending is not Pending.UPDATE
                )
        except discord.HTTPException as error:
            # "Already answered" means another instance, unless our own first try got through.
            retried = clock() - started >= FIRST_RETRY_SECONDS
            if not (error.code in ALREADY_ANSWERED and retried):
                raise
        except NETWORK_ERRORS as error:  # The deadline also ends discord.py's retries of a 5xx.
            log.warning("No answer to deferring %d: %s", self.interaction.id, in_one_line(error))
        self.pending = pending

    async def edit(
        self, text: str = MISSING, files: Sequence[File] = MISSING, view: ui.View | None = MISSING
    ) -> InteractionMessage:
        """Fills in what was deferred. Files replace all of the message's attachments."""
        async with asyncio.timeout(EDIT_SECONDS):
            message = await self.interaction.edit_original_response(
                content=text, attachments=files, view=view
            )
        self.is_answered = True
        return message

    async def show_progress(self, text: str) -> None:
        """Shows only this text in what was deferred, which is still to be filled in."""
        with suppress(*NETWORK_ERRORS):
            await asyncio.wait_for(
                self.interaction.edit_original_response(content=text, attachments=[], view=None),
                EDIT_SECONDS,
            )

    async def current_message(self) -> InteractionMessage:
        """Fetches the message afresh. `original_response` would keep its first answer for ever."""
        async with asyncio.timeout(RESPONSE_SECONDS):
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
        return await try_once(
            send(text, files=files, view=view, allowed_mentions=allowed, wait=True)
        )

    async def tell_privately(
        self, text: str, view: ui.View = MISSING, files: Sequence[File] = MISSING
    ) -> None:
        """Sends a private message, by whichever route the answer so far has left open."""
        text = fit(self.say, [text])
        if self.pending is None:
            async with asyncio.timeout(RESPONSE_SECONDS):
                await self.interaction.response.send_message(text, ephemeral=True, files=files)
        elif self.pending is Pending.PRIVATE and not self.is_answered:
            await self.edit(text, files, view)
        else:
            if self.pending is Pending.PUBLIC and not self.is_answered:
                # A follow-up sent now would become the public "thinking…" message.
                await self.edit("…")
                self.has_placeholder = True
            sending = self.interaction.followup.send(text, ephemeral=True, files=files, view=view)
            await asyncio.wait_for(sending, EDIT_SECONDS)
            await self.remove_placeholder()

    async def remove_placeholder(self) -> None:
        if self.has_placeholder:
            self.has_placeholder = False
            await asyncio.wait_for(self.interaction.delete_original_response(), RESPONSE_SECONDS)
