"""What is said about a draw, and the answers to questions asked of it by name."""

from collections.abc import Sequence

from bot.draws import Draw
from bot.text import label
from bot.text.bracket import summary
from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core import Bracket, Pairing
from core.players import find_player
from core.teams import clashes, lot_would_help

MAX_PAIRS = 3


def draw_reply(say: Wording, draw: Draw) -> str:
    return "\n".join([summary(say, draw.bracket), *lot_lines(say, draw), *_team_lines(say, draw)])


def lot_lines(say: Wording, draw: Draw) -> list[str]:
    if draw.lot is None:
        return []
    lines = [say("draw.random_lot" if draw.options.lot is None else "draw.given_lot", lot=draw.lot)]
    if draw.options.protect:
        lines.append(say("draw.protected", count=draw.options.protect))
    return lines


def _team_lines(say: Wording, draw: Draw) -> list[str]:
    if not any(player.team for player in draw.players):
        return []
    found = clashes(draw.bracket, draw.players)
    if not found:
        return [say("draw.no_teammates")]
    lines, names = [say("draw.teammates", round=found.round)], draw.names
    for a, b in found.pairs[:MAX_PAIRS]:
        team = say.quote(draw.players[a - 1].team or "")
        lines.append(say("draw.pair", a=label(say, a, names), b=label(say, b, names), team=team))
    if len(found.pairs) > MAX_PAIRS:
        lines.append(say("draw.more_pairs", more=len(found.pairs) - MAX_PAIRS))
    if draw.lot is None and lot_would_help(draw.bracket, draw.players):
        key = "draw.shuffle" if draw.options.pairing == Pairing.SEEDED else "draw.shuffle_seeded"
        lines.append(say(key, option=say.option("shuffle")))
    return lines


def named_reply(say: Wording, names: Sequence[str], pairing: Pairing, typed: Sequence[str]) -> str:
    """Answers as /meet does for two players and as /path does for one."""
    a, *b = (find_player(names, text) for text in typed)
    if b:
        return meet_reply(say, len(names), a, b[0], pairing, names)
    return path_reply(say, Bracket(len(names), pairing), a, names)


def draw_json(draw: Draw) -> dict[str, object]:
    players = [
        {"number": number, "name": player.name, "team": player.team}
        for number, player in enumerate(draw.players, 1)
    ]
    return {"pairing": draw.options.pairing, "players": players, "lot": draw.lot}
