"""The core's results as text, for both front ends. Nothing here solves anything."""

from collections.abc import Mapping

from bot.text.wording import Wording
from core import Player
from core.bracket import Format
from core.matches import Round, Side
from core.outlook import Exit

MAX_MESSAGE = 2000
_STAGES = ("final", "semi", "quarter", "sixteen")
Names = Mapping[int, Player] | None  # None when players have only numbers


def stage(round_: Round, format: Format) -> str:
    """The catalogue's key for a round. One with a name has it by its distance from the last."""
    left = round_.last - round_.number
    if round_.side == Side.FINAL:
        return "grand" if left else "replay"
    if format == Format.DOUBLE:
        return f"{round_.side}_{_STAGES[left] if left < 2 else 'early'}"
    return _STAGES[left] if left < len(_STAGES) else "early"


def round_name(say: Wording, round_: Round, format: Format = Format.DOUBLE) -> str:
    """To stand inside a sentence: "losers' round 3"."""
    if round_.side == Side.FINAL:
        return say(f"round.{stage(round_, format)}")
    return say(f"round.{round_.side if format == Format.DOUBLE else format}", round=round_.number)


def label(say: Wording, player: int, names: Names = None) -> str:
    return say.quote(names[player].name) if names else f"#{player}"


def out_line(say: Wording, exit_: Exit, format: Format, names: Names) -> str:
    player = label(say, exit_.player, names)
    if not exit_.round:
        return say("never.withdrew", player=player)
    return say("never.beaten", player=player, round=round_name(say, exit_.round, format))


def elide(items: list[str], ends: int) -> list[str]:
    return [*items[:ends], "…", *items[-ends:]]


def discord_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # an emoji may count as two


def fits(lines: list[str]) -> bool:
    return discord_length("\n".join(lines)) <= MAX_MESSAGE
