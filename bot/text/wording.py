"""Sentences from the catalogues in locales/, for one language and one front end."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from core import Refusal
from core.refusal import Value

ENGLISH = "en"
MAX_LISTED, MAX_LISTED_IN_TERMINAL = 6, 50
MAX_COLUMNS_LISTED, MAX_REPEATS_LISTED, MAX_LINES_LISTED = 12, 30, 5
LOCALES = Path(__file__).with_name("locales")
LANGUAGES = sorted(file.stem for file in LOCALES.glob("*.toml"))
_OUR_MARKDOWN = re.compile(r"\*\*|`|^-# ")
# These characters could open a style, list, quote, mention, emoji or link in Discord.
_THEIR_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@:.-]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@cache
def catalogue(language: str, markdown: bool = True) -> dict[str, str]:
    tables = tomllib.loads((LOCALES / f"{language}.toml").read_text(encoding="utf-8"))
    return {
        f"{table}.{key}": text if markdown else _OUR_MARKDOWN.sub("", text)
        for table, texts in tables.items()
        for key, text in texts.items()
    }


def language_of(locale: str) -> str:
    """Returns the catalogue for a locale such as pt-BR: its own, its language's, or English."""
    for language in (locale, locale.partition("-")[0]):
        if language in LANGUAGES:
            return language
    return ENGLISH


@dataclass(frozen=True, slots=True)
class Wording:
    language: str = ENGLISH
    markdown: bool = True  # Only the text of a Discord message is Markdown.
    in_terminal: bool = False  # There, advice names flags rather than menus and options.

    @property
    def plain(self) -> "Wording":
        """Returns this wording without Markdown, as a label or a file needs it."""
        return replace(self, markdown=False)

    @property
    def most_listed(self) -> int:
        return MAX_LISTED_IN_TERMINAL if self.in_terminal else MAX_LISTED

    def __call__(self, key: str, **values: object) -> str:
        return catalogue(self.language, self.markdown)[key].format_map(values)

    def quote(self, text: str, width: int = 40) -> str:
        """Shortens a user's text, and makes it unable to format, link or mention."""
        if len(text) > width:
            text = text[: width - 1] + "…"
        text = _UNPRINTABLE.sub("?", text)
        return _THEIR_MARKDOWN.sub(r"\\\g<0>", text) if self.markdown else text

    def column(self, label: str) -> str:
        return self("roster.column", number=label) if label.isdecimal() else self.quote(label, 30)

    def cell(self, text: str) -> str:
        return self.quote(text, 70) if text else self("roster.blank")

    def option(self, name: str, value: str = "") -> str:
        """Writes an option as this front end's user types it. With no value, it is a switch."""
        return f"--{name} {value}".rstrip() if self.in_terminal else f"{name}: {value or True}"

    def some(self, items: Sequence[str], most: int) -> str:
        """Returns the first few, and how many more there are."""
        first, more = ", ".join(items[:most]), len(items) - most
        return self("list.more", items=first, more=more) if more > 0 else first

    def with_lines(self, names: Iterable[tuple[int, str]]) -> list[str]:
        """Words each name once, with the lines that it is on."""
        lines = defaultdict[str, dict[str, None]](dict)
        for line, name in names:
            lines[name][str(line)] = None
        return [
            self(
                "roster.on_lines" if len(its) > 1 else "roster.on_line",
                name=self.quote(name, 24),
                lines=self.some(list(its), MAX_LINES_LISTED),
            )
            for name, its in lines.items()
        ]

    def refusal(self, refusal: Refusal) -> str:
        return "\n".join(dict.fromkeys(map(self._one_refusal, [refusal, *refusal.also])))

    def _one_refusal(self, refusal: Refusal) -> str:
        values = {name: self._shown(name, value) for name, value in refusal.values.items()}
        # Where the cure is a flag, the terminal has a sentence of its own.
        has_own = self.in_terminal and f"terminal.{refusal.code}" in catalogue(self.language)
        message = self(f"{'terminal' if has_own else 'refusal'}.{refusal.code}", **values)
        if isinstance(refusal.line, str):
            return self("refusal.at_text", line=self.quote(refusal.line), message=message)
        if refusal.line:
            return self("refusal.at_line", line=refusal.line, message=message)
        return message

    def _shown(self, name: str, value: Value) -> int | str:
        if not isinstance(value, tuple):
            return self.quote(value, width=160) if isinstance(value, str) else value
        if name == "columns":
            columns = [f"{number} {self.quote(header, 20)}".rstrip() for number, header in value]
            return self.some(columns, MAX_COLUMNS_LISTED)
        if name == "labels":
            return ", ".join(self.column(header or str(number)) for number, header in value)
        if name == "values":
            return self.some([self.cell(text) for _, text in value], self.most_listed)
        if name == "permissions":
            return ", ".join(self(f"permission.{permission}") for _, permission in value)
        if name == "repeats":
            return self.some(self.with_lines(value), MAX_REPEATS_LISTED)
        return "\n".join(self.quote(f"#{number} {player}", width=110) for number, player in value)
