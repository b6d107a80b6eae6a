"""Core results as text. Both front ends use these, so nothing here imports discord.py."""

from collections.abc import Sequence

from bot.text.wording import Wording

_STAGES = ("final", "semi", "quarter", "sixteen")


def stage(round_: int, rounds: int) -> str:
    """The catalogue's key for a round, by its distance from the last one."""
    left = rounds - round_
    return _STAGES[left] if left < len(_STAGES) else "early"


def label(say: Wording, player: int, names: Sequence[str] = ()) -> str:
    return say.quote(names[player - 1]) if names else f"#{player}"


def elide(items: list[str], ends: int) -> list[str]:
    return [*items[:ends], "…", *items[-ends:]]


def discord_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # an emoji may count as two
