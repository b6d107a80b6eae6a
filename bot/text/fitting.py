"""Keeping a reply within one Discord message."""

MAX_MESSAGE = 2000


def elide(items: list[str], ends: int) -> list[str]:
    return [*items[:ends], "…", *items[-ends:]]


def discord_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # an emoji may count as two


def fits(lines: list[str]) -> bool:
    return discord_length("\n".join(lines)) <= MAX_MESSAGE
