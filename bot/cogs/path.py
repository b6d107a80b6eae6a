"""/path n a: whom could a player face in each round?"""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.options import Positive, described, pairing_choices, text
from bot.interactions.sending import reply, wording
from bot.text.path import path_reply
from core import Bracket, Pairing


class PathCog(commands.Cog):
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
        await reply(interaction, path_reply(wording(interaction), Bracket(n, pairing), a), private)
