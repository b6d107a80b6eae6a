"""Draw a bracket: the command on any message, for its reactions, its list or its sheet."""

from discord import Interaction, Message, app_commands
from discord.ext import commands

from bot.interactions.handlers import Handlers
from bot.interactions.options import text
from bot.posts.publisher import Publisher


class DrawMessageCog(commands.Cog):
    def __init__(
        self, handlers: Handlers, publisher: Publisher, tree: app_commands.CommandTree
    ) -> None:
        self.handlers, self.publisher = handlers, publisher
        # A cog has no decorator for a message command.
        tree.add_command(app_commands.ContextMenu(name=text("command.message"), callback=self.draw))

    async def draw(self, interaction: Interaction, message: Message) -> None:
        await self.publisher.start_from(self.handlers.responder(interaction), message)
