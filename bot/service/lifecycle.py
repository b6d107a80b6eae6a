"""The bot's process: from settings to an exit code, stopping cleanly on a signal."""

import asyncio
import logging
import os
import signal
import sys
from contextlib import suppress

from bot.exits import ExitCode
from bot.service.logs import configure_logging
from bot.service.settings import Settings, SettingsError, load_settings
from bot.service.tuning import tune_interpreter

STOP_SECONDS = 24.7  # This is only reached if something will not be cancelled.
log = logging.getLogger(__name__)


def run() -> ExitCode:
    try:
        settings = load_settings()
    except SettingsError as error:
        print(error, file=sys.stderr)
        return ExitCode.CONFIGURATION
    configure_logging(settings)
    try:
        return asyncio.run(_serve_until_signalled(settings))
    except Exception:  # The log hides the token, and a bare traceback would not.
        log.exception("The bot crashed")
        return ExitCode.FAILURE


async def _serve_until_signalled(settings: Settings) -> ExitCode:
    signalled, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed, so the process is ending anyway.
            loop.call_soon_threadsafe(signalled.set)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)  # The loop's own add_signal_handler fails on Windows.

    # This is slow to import, so it waits until signals are caught.
    from bot.service.connection import stay_connected

    tune_interpreter()
    serving = asyncio.create_task(stay_connected(settings))
    stopping = asyncio.create_task(signalled.wait())
    await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
    if serving.done():
        return serving.result()
    log.info("Stopping")
    serving.cancel()
    await asyncio.wait([serving], timeout=STOP_SECONDS)
    # A normal exit would wait for a busy thread or a dead socket, and would die of a repeated
    # signal while it did.
    os._exit(ExitCode.OK)
