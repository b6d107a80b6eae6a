"""The owner's settings, from the environment or from .env in the working directory."""

import io
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
TOKEN_HELP = (
    "In Discord's developer portal, open your app's Bot page and press Reset Token (the OAuth2 "
    "client secret is not it), then set DISCORD_TOKEN to it in .env or on your host."
)


class SettingsError(Exception):
    """Says what is wrong and how to fix it. Never quotes a value: it could be the token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] = ()


def load_settings() -> Settings:
    from_file = _read_dotenv(Path(".env"))

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (from_file.get(name) or "").strip()

    token = setting("DISCORD_TOKEN").strip("\"' ")  # A host's dashboard keeps pasted quotes.
    if not token:
        raise SettingsError(f"DISCORD_TOKEN is not set. {TOKEN_HELP}")
    if token.lower().startswith("bot "):
        raise SettingsError('DISCORD_TOKEN starts with "Bot". Remove that word and its space.')
    if not re.fullmatch(r"[!-~]+", token):
        raise SettingsError(f"DISCORD_TOKEN has a space or a stray character in it. {TOKEN_HELP}")
    log_level = setting("LOG_LEVEL").upper() or "INFO"
    if log_level not in LOG_LEVELS:
        raise SettingsError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return Settings(token, log_level, *_shards(setting("SHARD_COUNT"), setting("SHARD_IDS")))


def _read_dotenv(path: Path) -> dict[str, str | None]:
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise SettingsError(f".env cannot be read: {error.strerror}.") from None
    text = data.decode(json.detect_encoding(data), errors="replace")  # PowerShell writes UTF-16.
    return dotenv_values(stream=io.StringIO(text, newline=None))


def _shards(count: str, ids: str) -> tuple[int | None, tuple[int, ...]]:
    if not count:
        if ids:
            raise SettingsError("SHARD_IDS needs SHARD_COUNT, the total over all processes.")
        return None, ()
    if not re.fullmatch(r"[1-9][0-9]{0,3}", count):
        raise SettingsError("SHARD_COUNT must be a whole number from 1 to 9999.")
    known = {str(shard): shard for shard in range(int(count))}
    mine = ids.replace(",", " ").split()
    if (ids and not mine) or len(known.keys() & mine) != len(mine):
        raise SettingsError(
            f"SHARD_IDS must be different numbers from 0 to {len(known) - 1}, separated by commas."
        )
    return len(known), tuple(known[shard] for shard in mine)
