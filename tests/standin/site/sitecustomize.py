"""On a child process's PYTHONPATH, points its discord.py at the stand-in before anything runs."""

import os
import traceback

try:
    import discord
    from yarl import URL

    discord.http.Route.BASE = os.environ["STANDIN_URL"] + "/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["STANDIN_URL"] + "/gateway")
except BaseException:  # Python would shrug this off, and the bot would reach for real Discord
    traceback.print_exc()
    os._exit(70)
