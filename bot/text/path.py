"""The answer to "whom could I face?"."""

from collections.abc import Sequence

from bot.text import discord_length, elide, label, stage
from bot.text.wording import Wording
from core import Bracket, Opponents, Pairing, opponents

MAX_LENGTH = 2000
MAX_SHOWN = 4


def path_reply(say: Wording, bracket: Bracket, player: int, names: Sequence[str] = ()) -> str:
    rounds = opponents(bracket, player)
    heading = say("path.heading", player=label(say, player, names), size=bracket.size)

    def line(rivals: Opponents, shown: int) -> str:
        first = rivals.lowest[:shown]
        who = ", ".join(label(say, rival, names) for rival in first)
        if not rivals.count:
            who = say("path.bye")
        elif rivals.count > 1 and bracket.pairing == Pairing.ADJACENT and not names:
            who = f"#{first[0]}–#{first[0] + rivals.count - 1}"
        elif rivals.count > shown:
            who = say("path.more", players=who, more=rivals.count - shown)
        return say(f"path.{stage(rivals.round, bracket.rounds)}", round=rivals.round, who=who)

    # To fit one message, list fewer opponents a round; only then leave out the middle rounds.
    for shown in range(MAX_SHOWN, 0, -1):
        lines = [line(rivals, shown) for rivals in rounds]
        if _fits(reply := "\n".join([heading, *lines])):
            return reply
    ends = len(lines) // 2 - 1
    while not _fits(reply := "\n".join([heading, *elide(lines, ends)])):
        ends -= 1
    return reply


def _fits(reply: str) -> bool:
    return discord_length(reply) <= MAX_LENGTH


def path_json(bracket: Bracket, player: int) -> dict[str, object]:
    rounds = [
        {"round": rivals.round, "count": rivals.count, "opponents": rivals.lowest}
        for rivals in opponents(bracket, player)
    ]
    return {"rounds": rounds}
