"""The text that goes with a picture of a bracket."""

from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core.meeting import Solution
from core.outlook import Outlook
from core.prospects import Prospects


def summary(say: Wording, outlook: Outlook) -> str:
    bracket, listing = outlook.bracket, outlook.listing
    key = f"summary.{bracket.format}_{bracket.pairing}"
    return say(key, size=len(listing.player_on), rounds=bracket.rounds, byes=listing.byes)


def caption(say: Wording, outlook: Outlook, answer: Solution | Prospects | None) -> str:
    """As /meet for two players and as /path for one."""
    if isinstance(answer, Solution):
        return meet_reply(say, answer)
    return path_reply(say, answer) if answer else summary(say, outlook)


def alt_text(language: str, outlook: Outlook, answer: str) -> str:
    """With the first line of the answer that the picture shows, if any."""
    say = Wording(language, markdown=False)
    headline = answer.partition("\n")[0].replace("**", "")
    return f"{say('picture.alt', summary=summary(say, outlook))} {headline}".rstrip()
