"""What the commands' declarations share, and their translation when they are synced."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.text.wording import ENGLISH, Wording, language_of
from core import Pairing

Positive = app_commands.Range[int, 1]
NonNegative = app_commands.Range[int, 0]


def text(key: str) -> locale_str:
    return locale_str(Wording()(key), key=key)


def described(*options: str, **keys: str) -> dict[str, locale_str]:
    """Each option's description, found by its own name unless it is given another key."""
    return {option: text(f"option.{keys.get(option, option)}") for option in (*options, *keys)}


pairing_choices = app_commands.choices(
    pairing=[app_commands.Choice(name=text(f"choice.{p}"), value=p.value) for p in Pairing]
)


class CatalogueTranslator(app_commands.Translator):
    """Translates only what text() made, so command and option names are the same everywhere."""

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
