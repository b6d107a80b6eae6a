"""Staying connected: logging in, then keeping each shard up on its own."""

import asyncio
import logging
import math
from contextlib import AsyncExitStack, suppress

import discord

from bot.exits import ExitCode
from bot.interactions.sending import NETWORK_ERRORS, in_one_line
from bot.service.client import BracketBot
from bot.service.gateway import Dropped, Session
from bot.service.identifies import LONGEST_PAUSE, IdentifyBackoff, IdentifyQuota, now
from bot.service.settings import TOKEN_HELP, Settings

LOGIN_SECONDS = 15
DELAYS = (0, 1, 2, 4, 8, 10)  # These seconds follow each failure in a row.
HEALTHY_SECONDS = 60
BAD_TOKEN, SHARDING_REQUIRED = 4004, 4011
FATAL_CLOSES = {
    BAD_TOKEN: "authentication failed",
    4010: "invalid shard; check SHARD_COUNT and SHARD_IDS",
    SHARDING_REQUIRED: "sharding required; raise or unset SHARD_COUNT",
    4012: "invalid API version; update discord.py",
    4013: "invalid intents",
    4014: "disallowed intents",
}
log = logging.getLogger(__name__)


async def stay_connected(settings: Settings) -> ExitCode:
    """Serves until cancelled, or until Discord refuses in a way that no retry can mend."""
    try:
        async with await _log_in(settings.token) as bot:
            code = await _serve(bot, settings)
    except discord.LoginFailure:
        code = BAD_TOKEN
    if code == BAD_TOKEN:
        log.critical("Discord rejected the token. %s", TOKEN_HELP)
        return ExitCode.CONFIGURATION
    log.critical("Discord closed the gateway with %d: %s.", code, FATAL_CLOSES[code])
    return ExitCode.FAILURE


async def _log_in(token: str) -> BracketBot:
    failures = 0
    while True:
        try:
            async with AsyncExitStack() as on_failure:
                bot = await on_failure.enter_async_context(BracketBot())
                await asyncio.wait_for(bot.login(token), LOGIN_SECONDS)
                on_failure.pop_all()
                return bot
        except NETWORK_ERRORS as error:
            failures += 1
            await _pause("Cannot log in", error, failures)


async def _serve(bot: BracketBot, settings: Settings) -> int:
    """Returns the fatal close code that ended it."""
    quota = IdentifyQuota(bot)
    while True:
        await quota.ask()
        known_count = settings.shard_count or quota.shard_count
        count = known_count or 1
        sessions = bot.shards.open(settings.shard_ids or range(count), count)
        shards = [
            asyncio.create_task(_keep_up(it, IdentifyBackoff(count), quota)) for it in sessions
        ]
        try:
            ended, _ = await asyncio.wait(shards, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for shard in shards:  # From here on, only the process that takes over is asked.
                shard.cancel()
            await asyncio.wait(shards)
            # Before Python 3.11.3, a timeout in a task that was cancelled ends that task.
            await asyncio.create_task(bot.in_flight.finish())
        code = ended.pop().result()
        if code != SHARDING_REQUIRED or known_count:
            return code
        log.warning("One shard is too few. Asking how many again in %d s.", LONGEST_PAUSE)
        await asyncio.sleep(LONGEST_PAUSE)


async def _keep_up(session: Session, backoff: IdentifyBackoff, quota: IdentifyQuota) -> int:
    """Reconnects one shard until a fatal close code, which it returns."""
    failures = 0
    try:
        while True:
            connected_at = math.inf
            try:
                await _connect(session, backoff, quota)
                connected_at = now()
                await session.listen()
            except (*NETWORK_ERRORS, Dropped, discord.ConnectionClosed) as error:
                if isinstance(error, discord.ConnectionClosed) and error.code in FATAL_CLOSES:
                    return error.code
                if now() - connected_at >= HEALTHY_SECONDS:
                    failures = backoff.pause = session.resume_tries = 0
                await session.close()
                held_back = 0 if session.id else backoff.seconds_to_wait()
                await _pause(
                    f"Shard {session.shard_id} is not connected", error, failures, held_back
                )
                failures += 1
    finally:
        await session.close(for_good=True)


async def _connect(session: Session, backoff: IdentifyBackoff, quota: IdentifyQuota) -> None:
    if session.id:
        await session.connect()
        return
    async with quota.turn():
        await session.connect()
    backoff.spend()


async def _pause(what: str, error: Exception, failures: int, at_least: float = 0) -> None:
    told = _retry_after(error)
    seconds = math.ceil(max(DELAYS[min(failures, len(DELAYS) - 1)], told, at_least))
    routine = isinstance(error, Dropped) and not seconds  # Discord moves sessions now and then.
    log.log(
        logging.INFO if routine else logging.WARNING,
        "%s (%s). %s %d s.",
        what,
        in_one_line(error),
        "Told to wait, so trying again in" if told else "Trying again in",
        seconds,
    )
    await asyncio.sleep(seconds)


def _retry_after(error: Exception) -> float:
    """Returns the seconds that Discord or Cloudflare asked us to wait, or 0."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    response = error.response if isinstance(error, discord.HTTPException) else error
    headers = getattr(response, "headers", None) or {}  # A refused handshake carries its own.
    with suppress(KeyError, ValueError):
        return int(headers["Retry-After"])
    return 0
