"""Draw a bracket: the command on any message, for its reactions, its list or its sheet."""

from dataclasses import replace

from discord import Interaction, Message, app_commands
from discord.ext import commands

from bot.interactions.draws.draft import Draft
from bot.interactions.draws.members import Members
from bot.interactions.draws.posting import Posting
from bot.interactions.draws.sources import sources_in
from bot.interactions.options import text
from bot.interactions.sending import wording
from core.draw.making import DrawOptions


class DrawMessageCog(commands.Cog):
    def __init__(self, posting: Posting, tree: app_commands.CommandTree) -> None:
        self.posting = posting
        # A cog has no decorator for a message command.
        tree.add_command(app_commands.ContextMenu(name=text("command.message"), callback=self.draw))

    async def draw(self, interaction: Interaction, message: Message) -> None:
        sources = sources_in(replace(wording(interaction), markdown=False), message)
        draft = Draft(interaction.id, sources, DrawOptions(), Members(interaction))
        draft.take_source(0)
        for user in message.mentions:
            draft.members.learn(user)
        await self.posting.start(interaction, draft, always_preview=True)
