"""/bracket n [a] [b]: a picture, with up to two players' routes."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.interactions.attachments import picture_file
from bot.interactions.in_flight import InFlight
from bot.interactions.jobs import JobQueue
from bot.interactions.options import Positive, bracket_choices, described, text
from bot.interactions.responder import Pending
from bot.picture.scene import bracket_scene
from bot.text.bracket import caption
from core.answers import solve_routes
from core.bracket import Bracket, Format, Pairing


class BracketCog(commands.Cog):
    def __init__(self, in_flight: InFlight, jobs: JobQueue) -> None:
        self.in_flight, self.jobs = in_flight, jobs

    @app_commands.command(description=text("command.bracket"))
    @app_commands.describe(
        **described("n", "pairing", "private", "format", a="route_a", b="route_b")
    )
    @bracket_choices
    async def bracket(
        self,
        interaction: Interaction,
        n: Positive,
        a: Positive | None = None,
        b: Positive | None = None,
        pairing: Pairing | None = None,
        private: bool = False,
        format: Format = Format.SINGLE,
    ) -> None:
        responder = self.in_flight.responder(interaction)
        say, routes = responder.say, [player for player in (a, b) if player is not None]
        bracket = Bracket.asked(n, pairing, format)
        scene = bracket_scene(bracket, routes)
        words = caption(say, scene.lookahead, solve_routes(bracket, routes, pairing))
        with self.jobs.turn(interaction.user.id):
            await responder.defer(Pending.PRIVATE if private else Pending.PUBLIC)
            file = await self.jobs.run(picture_file, say.language, scene, words)
        await responder.edit(words, [*filter(None, [file])])
