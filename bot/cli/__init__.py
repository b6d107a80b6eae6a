"""The terminal front end. It loads discord.py only to run the bot."""

from bot.cli.entry import main

__all__ = ["main"]
