"""Draw a bracket: the command on any message, for its reactions, its list or its sheet."""

from discord import Interaction, Message, app_commands
from discord.ext import commands

from bot.interactions.in_flight import InFlight
from bot.interactions.options import text
from bot.posts.creating.open_previews import OpenPreviews


class DrawMessageCog(commands.Cog):
    def __init__(
        self, in_flight: InFlight, previews: OpenPreviews, tree: app_commands.CommandTree
    ) -> None:
        self.in_flight, self.previews = in_flight, previews
        # A cog has no decorator for a message command.
        tree.add_command(app_commands.ContextMenu(name=text("command.message"), callback=self.draw))

    async def draw(self, interaction: Interaction, message: Message) -> None:
        await self.previews.open_on_message(self.in_flight.responder(interaction), message)
