"""/draw, and the listener for every button, menu and form that a draw leads to."""

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.files.opening import check_file_size
from bot.interactions.errors import handle_error
from bot.interactions.in_flight import InFlight
from bot.interactions.options import NonNegative, Title, bracket_choices, described, text
from bot.posts.creating.paste import paste_form
from bot.posts.creating.sources import Source, typed_players
from bot.posts.router import Router
from core import Refusal
from core.bracket import Format, Pairing
from core.draw.making import DrawOptions


class DrawCog(commands.Cog):
    def __init__(self, in_flight: InFlight, router: Router) -> None:
        self.in_flight, self.router = in_flight, router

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
            "third_place",
            "online",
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
        third_place: bool = False,
        online: bool = False,
    ) -> None:
        responder = self.in_flight.responder(interaction)
        responder.typed = players or ""
        options = DrawOptions(pairing, shuffle, protect, lot, format, title, third_place, online)
        if file and players:
            raise Refusal("two_sources")
        if file:
            check_file_size(file.filename, file.size)
            await self.router.previews.open(responder, Source(file), options)
        elif players:
            source = typed_players(players)
            if source.needs_preview:
                await self.router.previews.open(responder, source, options)
            else:
                await self.router.publisher.post_at_once(responder, source, options)
        else:
            await responder.open_form(paste_form(responder.say, options))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        responder = self.in_flight.responder(interaction)
        try:
            await self.router.route(responder)
        except Exception as error:
            await handle_error(responder, error)
