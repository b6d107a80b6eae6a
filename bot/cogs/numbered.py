"""Questions about a bracket of numbered players."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.attachments import picture_file
from bot.cogs.options import Positive, described, pairing_choices, text
from bot.replies.bracket import bracket_reply
from bot.replies.meet import meet_reply
from bot.replies.path import path_reply
from bot.responding import wording
from bot.workshop import Workshop
from core import Bracket, Pairing


class Numbered(commands.Cog):
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop

    @app_commands.command(description=text("command.meet"))
    @app_commands.describe(**described("n", "a", "b", "pairing", "private"))
    @pairing_choices
    async def meet(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive,
        b: Positive,
        pairing: Pairing | None = None,
        private: bool = False,
    ) -> None:
        reply = meet_reply(wording(interaction), n, a, b, pairing)
        await interaction.response.send_message(reply, ephemeral=private)

    @app_commands.command(description=text("command.path"))
    @app_commands.describe(**described("n", "pairing", "private", a="player"))
    @pairing_choices
    async def path(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive,
        pairing: Pairing = Pairing.ADJACENT,
        private: bool = False,
    ) -> None:
        reply = path_reply(wording(interaction), Bracket(n, pairing), a)
        await interaction.response.send_message(reply, ephemeral=private)

    @app_commands.command(description=text("command.bracket"))
    @app_commands.describe(**described("n", "pairing", "private", a="route_a", b="route_b"))
    @pairing_choices
    async def bracket(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive | None = None,
        b: Positive | None = None,
        pairing: Pairing | None = None,
        private: bool = False,
    ) -> None:
        say, bracket = wording(interaction), Bracket(n, pairing or Pairing.ADJACENT)
        routes = [player for player in (a, b) if player is not None]
        reply = bracket_reply(say, n, routes, pairing)
        async with self.workshop.job(interaction, private):
            file = await self.workshop.run(lambda: picture_file(say.language, bracket, routes))
            await interaction.edit_original_response(content=reply, attachments=[file])
