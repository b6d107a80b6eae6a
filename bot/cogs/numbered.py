"""Questions about a bracket of numbered players."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cogs.options import Positive, described, pairing_choices, text
from bot.replies.meet import meet_reply
from bot.responding import wording
from core import Pairing


class Numbered(commands.Cog):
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
