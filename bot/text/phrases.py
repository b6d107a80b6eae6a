"""What many replies share: the names of rounds and of players."""

from collections.abc import Mapping

from bot.text.wording import Wording
from core import Player
from core.bracket import Format
from core.lookahead import Elimination
from core.matches import Round, Side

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


def out_line(say: Wording, elimination: Elimination, format: Format, names: Names) -> str:
    player = label(say, elimination.player, names)
    if not elimination.round:
        return say("never.withdrew", player=player)
    return say("never.beaten", player=player, round=round_name(say, elimination.round, format))
