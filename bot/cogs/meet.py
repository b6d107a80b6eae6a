"""/meet n a b: in which round do two players meet?"""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.options import Positive, described, pairing_choices, text
from bot.interactions.sending import reply, wording
from bot.text.meet import meet_reply
from core import Pairing


class MeetCog(commands.Cog):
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
        await reply(interaction, meet_reply(wording(interaction), n, a, b, pairing), private)
