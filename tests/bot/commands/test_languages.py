import ast
from string import Formatter

import discord
import pytest

from bot.text.wording import LANGUAGES, catalogue, language_of
from tests.standin.server import ROOT, until


def placeholders(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in catalogue(language).items()
    }


@pytest.mark.parametrize("language", [it for it in LANGUAGES if it != "en"])
def test_a_catalogue_matches_the_english_one_and_is_a_discord_locale(language):
    assert placeholders(language) == placeholders("en")
    assert language in {language_of(locale.value) for locale in discord.Locale}


def test_every_refusal_has_a_sentence_for_its_values():
    raised = [
        (f"refusal.{node.args[0].value}", {keyword.arg for keyword in node.keywords} - {"line"})
        for file in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("core/**/*.py"))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Refusal"
    ]
    sentences = placeholders("en")
    assert raised == [(key, sentences.get(key)) for key, _ in raised]
    for key in (key for key in sentences if key.startswith("terminal.")):
        assert sentences[key] == sentences[key.replace("terminal", "refusal")]
    assert {key for key in sentences if "refusal." in key} == {
        *dict(raised),
        "refusal.at_line",
        "refusal.at_text",
    }


async def test_descriptions_and_choices_are_translated_but_names_are_not(server):
    await until(lambda: server.commands)  # the stand-in has checked every length
    assert server.commands.pop("Draw a bracket")["name_localizations"] == {"ko": "대진표 만들기"}
    for command in server.commands.values():
        for item in (command, *command["options"]):
            assert item["description"] != "…" and not item.get("name_localizations")
            assert "ko" in item["description_localizations"]
            assert all("ko" in choice["name_localizations"] for choice in item.get("choices", []))


async def test_the_users_locale_chooses_the_language(server):
    async def first_line(command, locale, **options):
        return (await server.ask(command, locale=locale, **options)).reply.text.splitlines()[0]

    korean = "**4라운드** (총 4라운드): #8, #9 선수는 결승에서 만납니다."
    assert await first_line("meet", "ko", n=16, a=8, b=9) == korean
    assert await first_line("bracket", "ko", n=16, a=8, b=9) == korean
    assert await first_line("path", "ko", n=5, a=7) == "5명 중에 #7 선수는 없습니다."
    assert (await first_line("gone", "ko")).startswith("죄송합니다")
    assert (await first_line("meet", "xx-YY", n=16, a=8, b=9)).startswith("**Round 4**")
