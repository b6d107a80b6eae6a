"""/meet n a b: in which round do two players meet?"""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.options import Positive, bracket_choices, described, text
from bot.interactions.sending import reply, wording
from bot.text.meet import meet_reply
from core.answers import solve
from core.bracket import Format, Pairing


class MeetCog(commands.Cog):
    @app_commands.command(description=text("command.meet"))
    @app_commands.describe(**described("n", "a", "b", "pairing", "private", "format"))
    @bracket_choices
    async def meet(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive,
        b: Positive,
        pairing: Pairing | None = None,
        private: bool = False,
        format: Format = Format.SINGLE,
    ) -> None:
        answer = solve(n, a, b, pairing, format)
        await reply(interaction, meet_reply(wording(interaction), answer), private)
