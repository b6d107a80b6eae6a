"""What the commands' declarations share, and their translation when they are synced."""

from enum import StrEnum

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.text.wording import ENGLISH, Wording, language_of
from core.bracket import Format, Pairing
from core.players import MAX_NAME

Positive = app_commands.Range[int, 1]
NonNegative = app_commands.Range[int, 0]
Title = app_commands.Range[str, 1, MAX_NAME]


def text(key: str) -> locale_str:
    return locale_str(Wording()(key), key=key)


def described(*options: str, **keys: str) -> dict[str, locale_str]:
    """Returns each option's description, found by its own name unless it is given another key."""
    return {option: text(f"option.{keys.get(option, option)}") for option in (*options, *keys)}


def _choices(values: type[StrEnum]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=text(f"choice.{it}"), value=it.value) for it in values]


bracket_choices = app_commands.choices(pairing=_choices(Pairing), format=_choices(Format))


class CatalogueTranslator(app_commands.Translator):
    """Translates only what text() made, so what users type is the same everywhere."""

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        if language == ENGLISH or "key" not in string.extras:
            return None
        return Wording(language)(string.extras["key"])
