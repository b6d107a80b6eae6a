"""/draw, and the listener for every button, menu and form that a draw leads to."""

from discord import Attachment, Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.draws import check_file_size
from bot.interactions.draws.draft import Draft
from bot.interactions.draws.members import Members
from bot.interactions.draws.organiser import Organiser
from bot.interactions.draws.paste import PASTE_ID, paste_form, pasted
from bot.interactions.draws.posting import Posting
from bot.interactions.draws.preview import PREVIEW_ID
from bot.interactions.draws.questions import Questions
from bot.interactions.draws.sources import Source, typed_players
from bot.interactions.errors import handle_error
from bot.interactions.handlers import Handlers
from bot.interactions.options import NonNegative, Title, bracket_choices, described, text
from bot.interactions.sending import open_form, wording
from core import Refusal
from core.bracket import Format, Pairing
from core.draw.making import DrawOptions
from core.draw.stored import parse_button


class DrawCog(commands.Cog):
    def __init__(self, posting: Posting, handlers: Handlers) -> None:
        self.posting, self.handlers = posting, handlers
        self.questions = Questions(posting.records, posting.jobs)
        self.organiser = Organiser(posting.records, posting.jobs)

    @app_commands.command(description=text("command.draw"))
    @app_commands.describe(
        **described(
            "file",
            "shuffle",
            "protect",
            "lot",
            "format",
            "title",
            "players",
            pairing="draw_pairing",
        )
    )
    @bracket_choices
    async def draw(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        pairing: Pairing | None = None,
        shuffle: bool = False,
        protect: NonNegative | None = None,
        lot: NonNegative | None = None,
        players: str | None = None,
        format: Format = Format.SINGLE,
        title: Title | None = None,
    ) -> None:
        options = DrawOptions(pairing, shuffle, protect, lot, format, title)
        if file and players:
            raise Refusal("two_sources")
        if file:
            check_file_size(file.filename, file.size)
            await self._start(interaction, Source(file), options)
        elif players:
            await self._start(interaction, typed_players(players), options)
        else:
            await open_form(interaction, paste_form(wording(interaction), options))

    async def _start(self, interaction: Interaction, source: Source, options: DrawOptions) -> None:
        draft = Draft(interaction.id, [source], options, Members(interaction))
        await self.posting.start(interaction, draft, always_preview=False)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.application_command:
            return
        self.handlers.track(interaction)
        try:
            await self._route(interaction, interaction.custom_id or "")
        except Exception as error:
            await handle_error(interaction, error)

    async def _route(self, interaction: Interaction, custom_id: str) -> None:
        if button := parse_button(custom_id):  # a form goes by the id of the button that opened it
            handler = self.questions if button.action in ("meet", "path") else self.organiser
            is_press = interaction.type is InteractionType.component
            await (handler.pressed if is_press else handler.submitted)(interaction, button)
        elif id_ := PREVIEW_ID.fullmatch(custom_id):
            await self.posting.operated(interaction, id_)
        elif id_ := PASTE_ID.fullmatch(custom_id):
            roster, options = pasted(interaction, id_)
            await self._start(interaction, Source(roster), options)
        else:
            raise app_commands.CommandNotFound(custom_id, [])
