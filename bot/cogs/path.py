"""/path n a: whom could a player face in each round?"""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.options import Positive, bracket_choices, described, text
from bot.interactions.sending import reply, wording
from bot.text.path import path_reply
from core.answers import solve_path
from core.bracket import Bracket, Format, Pairing


class PathCog(commands.Cog):
    @app_commands.command(description=text("command.path"))
    @app_commands.describe(**described("n", "pairing", "private", "format", a="player"))
    @bracket_choices
    async def path(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive,
        pairing: Pairing | None = None,
        private: bool = False,
        format: Format = Format.SINGLE,
    ) -> None:
        answer = solve_path(Bracket.asked(n, pairing, format), a)
        await reply(interaction, path_reply(wording(interaction), answer), private)
