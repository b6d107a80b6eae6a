"""/draw, and the buttons on the draws that it posts."""

import re
from io import BytesIO

from discord import Attachment, File, Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.draws import DrawOptions, make_draw
from bot.interactions import forms
from bot.interactions.attachments import download, picture_file
from bot.interactions.errors import handle_error
from bot.interactions.handlers import Handlers
from bot.interactions.jobs import JobQueue
from bot.interactions.options import NonNegative, described, pairing_choices, text
from bot.interactions.sending import Pending, defer, wording
from bot.text import discord_length
from bot.text.bracket import MAX_PICTURED
from bot.text.draw import draw_reply, named_reply
from bot.text.wording import Wording
from core import Pairing, Refusal
from core.record import read_record, write_record
from core.roster import check_size

RECORD = "draw.txt"


class DrawCog(commands.Cog):
    def __init__(self, jobs: JobQueue, handlers: Handlers) -> None:
        self.jobs, self.handlers = jobs, handlers

    @app_commands.command(description=text("command.draw"))
    @app_commands.describe(**described("file", "shuffle", "protect", "lot", pairing="draw_pairing"))
    @pairing_choices
    async def draw(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        pairing: Pairing = Pairing.SEEDED,
        shuffle: bool = False,
        protect: NonNegative | None = None,
        lot: NonNegative | None = None,
    ) -> None:
        options = DrawOptions(pairing, shuffle, protect, lot)
        if file:
            check_size(file.size)
            await self._post(interaction, file, options)
        else:
            await interaction.response.send_modal(forms.paste_form(wording(interaction), options))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if not (custom_id := interaction.custom_id):
            return
        self.handlers.track(interaction)
        try:
            if question := forms.QUESTION_ID.fullmatch(custom_id):
                await self._answer(interaction, question)
            elif options := forms.paste_options(custom_id):
                (roster,) = forms.typed_into(interaction)
                if discord_length(roster) >= forms.MAX_PASTE:  # Discord cuts silently
                    raise Refusal("form_full", limit=forms.MAX_PASTE)
                await self._post(interaction, roster, options)
            else:
                raise app_commands.CommandNotFound(custom_id, [])
        except Exception as error:
            await handle_error(interaction, error)

    async def _post(
        self, interaction: Interaction, source: Attachment | str, options: DrawOptions
    ) -> None:
        say = wording(interaction)
        with self.jobs.turn(interaction.user.id):
            await defer(interaction, Pending.PUBLIC)
            roster = source if isinstance(source, str) else await download(source)
            content, files = await self.jobs.run(lambda: _compose(say, roster, options))
            await interaction.edit_original_response(
                content=content, attachments=files, view=forms.buttons(say, options.pairing)
            )

    async def _answer(self, interaction: Interaction, question: re.Match[str]) -> None:
        say, pairing = wording(interaction), Pairing(question["pairing"])
        # Attachment URLs expire, but each press and each form brings the message afresh.
        attachments = interaction.message.attachments if interaction.message else []
        record = next((it for it in attachments if it.filename == RECORD), None)
        if record is None:
            raise Refusal("missing_record")
        if interaction.type is InteractionType.component:
            await interaction.response.send_modal(forms.question_form(say, question))
            return
        with self.jobs.turn(interaction.user.id):
            await defer(interaction, Pending.PRIVATE)
            data, typed = await download(record), forms.typed_into(interaction)
            reply = await self.jobs.run(lambda: named_reply(say, read_record(data), pairing, typed))
            await interaction.edit_original_response(content=reply)


def _compose(say: Wording, roster: bytes | str, options: DrawOptions) -> tuple[str, list[File]]:
    draw = make_draw(roster, options)
    content, record = draw_reply(say, draw), File(BytesIO(write_record(draw.names)), RECORD)
    if draw.bracket.size > MAX_PICTURED:
        return f"{content}\n{say('draw.no_picture', limit=MAX_PICTURED)}", [record]
    return content, [picture_file(say.language, draw.bracket, players=draw.players), record]
