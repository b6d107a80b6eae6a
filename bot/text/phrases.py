"""What many replies share: the names of rounds, players and places."""

from collections.abc import Mapping, Sequence

from bot.text.wording import LANGUAGES, Wording
from core import Player
from core.accounts import MAX_ACCOUNTS
from core.bracket import Format
from core.engine.lookahead import Step
from core.engine.matches import Round, Side
from core.engine.standings import FinalPlace

MAX_NAMED = 2  # This many possible opponents are named in a sentence.
_STAGES = ("final", "semi", "quarter", "sixteen", "thirty_two")
Names = Mapping[int, Player] | None  # It is None when players have only numbers.


def stage(round_: Round, format: Format) -> str:
    """Returns the catalogue's key for a round, which goes by its distance from the last."""
    left = round_.last - round_.number
    if round_.side == Side.THIRD:
        return "third"
    if round_.side == Side.FINAL:
        return "grand" if left else "reset"
    if format == Format.DOUBLE:
        return f"{round_.side}_{_STAGES[left] if left < 2 else 'early'}"
    return _STAGES[left] if left < len(_STAGES) else "early"


def round_name(say: Wording, round_: Round, format: Format = Format.DOUBLE) -> str:
    """Names a round as it stands inside a sentence, such as "losers' round 3"."""
    by_side = format == Format.DOUBLE and round_.side != Side.FINAL
    return say(f"round.{round_.side if by_side else stage(round_, format)}", round=round_.number)


def round_title(say: Wording, round_: Round, format: Format) -> str:
    """Names a round as it stands at the start of a line, such as "Losers' round 3"."""
    return say(f"stage.{stage(round_, format)}", round=round_.number)


def round_titles(round_: Round, format: Format) -> list[str]:
    """A typed result may name its round in any language."""
    return [round_title(Wording(language), round_, format) for language in LANGUAGES]


def label(say: Wording, player: int, names: Names = None) -> str:
    return say.quote(names[player].name) if names else f"#{player}"


def mentions(members: Sequence[int]) -> str:
    return " / ".join(f"<@{member}>" for member in members[:MAX_ACCOUNTS])


def one_of(say: Wording, step: Step, names: Names) -> str:
    first, *others = (label(say, rival, names) for rival in step.lowest[:MAX_NAMED])
    if step.count > MAX_NAMED:
        return say("way.or_others", a=first, others=step.count - 1)
    return say("way.either", a=first, b=others[0]) if others else first


def ordinal(say: Wording, number: int) -> str:
    kinds = {} if number % 100 in (11, 12, 13) else {1: "one", 2: "two", 3: "three"}
    return say(f"ordinal.{kinds.get(number % 10, 'other')}", number=number)


def place_name(say: Wording, place: FinalPlace) -> str:
    name = ordinal(say, place.number)
    return say("ordinal.joint", place=name) if place.is_joint else name


def place_label(say: Wording, place: FinalPlace) -> str:
    """Names a place in a list of standings. Only some languages say there that it is shared."""
    name = ordinal(say, place.number)
    return say("ordinal.joint_in_list", place=name) if place.is_joint else name
