"""Logging that keeps the token and users' data out, and a healthy start free of warnings."""

import logging

from bot.service.settings import Settings

_NOISE = (
    "PyNaCl is not installed",  # No voice is used.
    "davey is not installed",
    "Guilds intent seems to be disabled",
)


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self.token, "[token]")


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token))
    handler.addFilter(lambda record: not str(record.msg).startswith(_NOISE))
    # Libraries stop at INFO: discord.py's DEBUG lines hold whole events, pasted rosters included.
    level = max(logging.getLevelNamesMapping()[settings.log_level], logging.INFO)
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("bot").setLevel(settings.log_level)
