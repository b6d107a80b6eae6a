"""The bots to compare with: `python -m bench.rivals floor|tutorial`, run by bench.serving."""

import os
import sys

import discord

from bot.service.tuning import tune_interpreter


def renumbering_loop(n: int, a: int, b: int) -> int:
    rounds = 0
    while a != b:
        a, b, rounds = (a + 1) // 2, (b + 1) // 2, rounds + 1
    return rounds


def run(kind: str) -> None:
    if kind == "floor":
        client = discord.Client(intents=discord.Intents.none())
        tree = discord.app_commands.CommandTree(client)
    else:
        from discord.ext import commands

        client = commands.Bot("!", intents=discord.Intents.default())
        tree = client.tree

    @tree.command()
    async def meet(interaction: discord.Interaction, n: int, a: int, b: int) -> None:
        reply = "Round 1" if kind == "floor" else f"Round {renumbering_loop(n, a, b)}"
        await interaction.response.send_message(reply)

    client.setup_hook = tree.sync
    tune_interpreter()
    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__" and "STANDIN_URL" in os.environ:  # never against Discord itself
    run(sys.argv[1])
