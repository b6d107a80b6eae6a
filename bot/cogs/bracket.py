"""/bracket n [a] [b]: a picture, with up to two players' routes."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.attachments import picture_file
from bot.interactions.jobs import JobQueue
from bot.interactions.options import Positive, described, pairing_choices, text
from bot.interactions.sending import Pending, defer, edit, wording
from bot.text.bracket import bracket_reply
from core import Bracket, Pairing


class BracketCog(commands.Cog):
    def __init__(self, jobs: JobQueue) -> None:
        self.jobs = jobs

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
        caption = bracket_reply(say, n, routes, pairing)
        with self.jobs.turn(interaction.user.id):
            await defer(interaction, Pending.PRIVATE if private else Pending.PUBLIC)
            file = await self.jobs.run(picture_file, say.language, bracket, routes)
        await edit(interaction, caption, [file])
