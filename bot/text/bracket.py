"""The text that goes with a picture of a bracket."""

from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core.answers import MeetAnswer, PathAnswer
from core.engine.lookahead import Lookahead


def summary(say: Wording, lookahead: Lookahead, is_by_lot: bool = False) -> str:
    bracket, numbering = lookahead.bracket, lookahead.numbering
    key = f"summary.{bracket.format}_{'lot' if is_by_lot else bracket.pairing}"
    line = say(key, size=len(numbering.player_on), rounds=bracket.rounds, byes=numbering.byes)
    return say("summary.third_place", summary=line) if bracket.third_place else line


def caption(say: Wording, lookahead: Lookahead, answer: MeetAnswer | PathAnswer | None) -> str:
    if isinstance(answer, MeetAnswer):
        return meet_reply(say, answer)
    return path_reply(say, answer) if answer else summary(say, lookahead)


def alt_text(language: str, lookahead: Lookahead, is_by_lot: bool, answer: str) -> str:
    say = Wording(language, markdown=False)
    headline = answer.partition("\n")[0].replace("**", "")
    return f"{say('picture.alt', summary=summary(say, lookahead, is_by_lot))} {headline}".rstrip()
