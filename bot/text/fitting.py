"""The one rule for keeping a reply within a Discord message."""

from collections.abc import Sequence

from bot.text.wording import Wording

MAX_MESSAGE = 2000
MAX_LINES = 200  # No message has room for a longer list.


def fit(
    say: Wording,
    above: Sequence[str],
    listed: Sequence[str] = (),
    below: Sequence[str] = (),
    total: int | None = None,
    more_key: str = "post.more",
    room: int = MAX_MESSAGE,
) -> str:
    """Joins lines into one message, shortening the list and counting the rest if it must.

    `total` is the length of the whole list, if `listed` is only its start.
    """
    total = total or len(listed)
    for shown in range(min(len(listed), MAX_LINES), -1, -1):
        more = [say(more_key, more=total - shown)] if shown < total else []
        if fits(lines := [*above, *listed[:shown], *more, *below], room):
            return "\n".join(lines)
    *whole_lines, cut_line = clipped("\n".join(lines), room).split("\n")
    return "\n".join([*whole_lines, "…"]) if whole_lines else cut_line


def fits(lines: Sequence[str], room: int = MAX_MESSAGE) -> bool:
    return discord_length("\n".join(lines)) <= room


def discord_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # An emoji may count as two.


def clipped(text: str, most: int = 100) -> str:
    if discord_length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore") + "…"


def elide(items: list[str], ends: int) -> list[str]:
    return [*items[:ends], "…", *items[-ends:]]
