"""What is said about a draw: its post, its answers, and its changes."""

from dataclasses import replace
from itertools import takewhile

from bot.text.bracket import summary
from bot.text.fitting import MAX_LINES, fit
from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.phrases import label, stage
from bot.text.roster import reading_lines
from bot.text.wording import Wording
from core import Pairing
from core.answers import MeetAnswer, PathAnswer
from core.bracket import Format
from core.draw import Draw
from core.draw.changes import Applied
from core.lot.teams import clashes, lot_would_help
from core.matches import Side

MAX_PAIRS = 3


def post_text(say: Wording, draw: Draw, notes: list[str]) -> str:
    """With as many of the ready matches as fit one message."""
    above = [*heading_lines(say, draw), *reading_lines(say, draw.notes), *notes]
    heading, *matches = progress_lines(say, draw, MAX_LINES)
    return fit(say, [*above, heading], matches, total=len(draw.ready))


def heading_lines(say: Wording, draw: Draw) -> list[str]:
    title = [say("post.title", title=say.quote(draw.title, width=100))] if draw.title else []
    teams = [] if draw.changes else _team_lines(say, draw)  # true only of the draw as it was made
    return [*title, summary(say, draw.lookahead), *lot_lines(say, draw), *teams]


def lot_lines(say: Wording, draw: Draw) -> list[str]:
    if not draw.lot:
        return []
    lines = [
        say("draw.random_lot" if draw.lot.is_random else "draw.given_lot", lot=draw.lot.number)
    ]
    if draw.lot.protect:
        lines.append(say("draw.protected", count=draw.lot.protect))
    return lines


def _team_lines(say: Wording, draw: Draw) -> list[str]:
    names, earliest = draw.players, clashes(draw.bracket, draw.players)
    if not earliest:
        return [say("draw.no_teammates")] if any(it.team for it in names.values()) else []
    lines = [say("draw.teammates", round=earliest.round)]
    for a, b in earliest.pairs[:MAX_PAIRS]:
        team = say.quote(names[a].team or "")
        lines.append(say("draw.pair", a=label(say, a, names), b=label(say, b, names), team=team))
    if len(earliest.pairs) > MAX_PAIRS:
        lines.append(say("draw.more_pairs", more=len(earliest.pairs) - MAX_PAIRS))
    if draw.format == Format.DOUBLE:
        lines.append(say("draw.lot_covers" if draw.lot else "draw.winners_only"))
    if not draw.lot and lot_would_help(draw.bracket, names):
        key = "draw.shuffle" if draw.pairing == Pairing.SEEDED else "draw.shuffle_seeded"
        lines.append(say(key, option=say.option("shuffle")))
    return lines


def progress_lines(say: Wording, draw: Draw, most: int | None = None) -> list[str]:
    """The champion; or a heading, and the matches that are ready."""
    names = draw.players
    if champion := draw.champion:
        return [say("post.champion", player=label(say, champion, names))]
    lines = [say("post.ready")]
    for index, players in list(draw.ready.items())[:most]:
        a, b = (f"#{player} {label(say, player, names)}" for player in players)
        lines.append(say("post.match", match=match_name(say, draw, index), a=a, b=b))
    return lines


def match_name(say: Wording, draw: Draw, index: int) -> str:
    numbering = draw.numbering
    round_ = numbering.round_of(index)
    kind = stage(round_, draw.format) if round_.side == Side.FINAL else round_.side
    return say(f"match.{kind}", number=numbering.numbers[index])


def answer_text(say: Wording, draw: Draw, answer: MeetAnswer | PathAnswer) -> str:
    """A lot's seeds say nothing of strength, so what is projected from them is left out."""
    if isinstance(answer, PathAnswer):
        return path_reply(say, replace(answer, run=None) if draw.lot else answer, draw.players)
    if draw.lot and answer.others:
        answer = replace(answer, others=replace(answer.others, projected=None))
    return meet_reply(say, answer, draw.players)


def change_line(say: Wording, applied: Applied) -> str:
    change, player, opponent = applied
    key = f"change.{change.kind}"
    rival = say.quote(opponent.name) if opponent else ""
    return say(key, player=say.quote(player.name), number=change.number, opponent=rival)


def changes_reply(say: Wording, before: Draw, after: Draw) -> str:
    """To the organiser: what was undone, and what was recorded."""
    old, new = before.history, after.history
    kept = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
    lines = [say("change.undone", change=change_line(say, applied)) for applied in old[kept:][::-1]]
    lines += [change_line(say, applied) for applied in new[kept:]]
    ending = []
    if after.numbering.numbers != before.numbering.numbers:
        ending.append(say("change.renumbered"))
    if after.champion:
        ending += progress_lines(say, after)
    return fit(say, [say("change.saved")], lines, ending)
