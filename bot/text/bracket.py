"""The text that goes with a picture of a bracket."""

from collections.abc import Sequence

from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core import Bracket, Pairing, Refusal

MAX_PICTURED = 128


def summary(say: Wording, bracket: Bracket) -> str:
    return say(
        f"summary.{bracket.pairing}", size=bracket.size, rounds=bracket.rounds, byes=bracket.byes
    )


def bracket_reply(say: Wording, size: int, routes: list[int], pairing: Pairing | None) -> str:
    """Answers as /meet does for two players and as /path does for one."""
    if size < 2:
        raise Refusal("too_few_players", count=size)
    if size > MAX_PICTURED:
        raise Refusal("too_big_to_picture", limit=MAX_PICTURED)
    bracket = Bracket(size, pairing or Pairing.ADJACENT)
    if len(routes) == 2:
        return meet_reply(say, size, routes[0], routes[1], pairing)
    return path_reply(say, bracket, routes[0]) if routes else summary(say, bracket)


def alt_text(language: str, bracket: Bracket, routes: Sequence[int]) -> str:
    say = Wording(language, markdown=False)
    text = say("picture.alt", summary=summary(say, bracket))
    if len(routes) == 2:
        answer = meet_reply(say, bracket.size, routes[0], routes[1], bracket.pairing)
        text += " " + answer.partition("\n")[0]
    return text
