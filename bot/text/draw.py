"""What is said about a draw: its post, and its answers."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, islice

from bot.text.bracket import summary
from bot.text.fitting import MAX_LINES, fit
from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.phrases import label, mentions, place_label, stage
from bot.text.wording import Wording
from core import Pairing
from core.answers import MeetAnswer, PathAnswer
from core.bracket import Format
from core.draw import Draw
from core.draw.channel import TOP_PLACES
from core.draw.draw import is_seed
from core.engine.matches import Side


def post_text(say: Wording, draw: Draw, notes: list[str]) -> str:
    """Words the post: as many ready matches as fit, or the top places once it is over."""
    by = [say("post.copy" if draw.is_copy else "post.organiser", user=f"<@{draw.author}>")]
    if not draw.ready:
        below = [say(f"summary.{draw.format}_over", size=len(draw.players)), *lot_lines(say, draw)]
        return fit(say, title_lines(say, draw), standings_lines(say, draw), [*below, *by])
    above = [*heading_lines(say, draw), *by, *notes]
    above += [say("post.online")] if draw.online else []
    above += [*champion_lines(say, draw), say("post.ready")]
    matches = match_lines(say, draw, islice(draw.ready, MAX_LINES))
    return fit(say, above, matches, total=len(draw.ready), more_key="post.more_matches")


def title_lines(say: Wording, draw: Draw) -> list[str]:
    return [say("post.title", title=say.quote(draw.title, width=100))] if draw.title else []


def heading_lines(say: Wording, draw: Draw) -> list[str]:
    # What is said of teammates holds only for the draw as it was made.
    teams = [] if draw.has_begun else _team_lines(say, draw)
    about = summary(say, draw.lookahead, bool(draw.lot))
    return [*title_lines(say, draw), about, *lot_lines(say, draw), *teams]


def lot_lines(say: Wording, draw: Draw) -> list[str]:
    if not draw.lot:
        return []
    origin = "copied" if draw.is_copy else "random" if draw.lot.is_random else "given"
    lines = [say(f"draw.{origin}_lot", lot=draw.lot.number)]
    if draw.lot.protect:
        lines.append(say("draw.protected", count=draw.lot.protect))
    return lines


def _team_lines(say: Wording, draw: Draw) -> list[str]:
    if not (earliest := draw.teammates_round):
        return [say("draw.no_teammates")] if any(it.team for it in draw.players.values()) else []
    lines = [say("draw.teammates", round=earliest)]
    if draw.format == Format.DOUBLE:
        lines.append(say("draw.lot_covers" if draw.lot else "draw.winners_only"))
    if draw.would_gain_from_a_lot:
        key = "draw.shuffle" if draw.pairing == Pairing.SEEDED else "draw.shuffle_seeded"
        lines.append(say(key, option=say.option("shuffle")))
    return lines


def champion_lines(say: Wording, draw: Draw) -> list[str]:
    if draw.champion:
        return [say("post.champion", player=label(say, draw.champion, draw.players))]
    return [] if draw.ready else [say("post.no_champion")]


def standings_lines(say: Wording, draw: Draw) -> list[str]:
    """Returns the top places, with those who share one on the same line."""
    lines = champion_lines(say, draw)
    for place, sharing in groupby(draw.standings, key=draw.standings.__getitem__):
        if 1 < place.number <= TOP_PLACES:
            names = ", ".join(label(say, player, draw.players) for player in sharing)
            lines.append(say("post.place", place=place_label(say, place), players=names))
    return lines


def match_lines(say: Wording, draw: Draw, ready: Iterable[int]) -> list[str]:
    lines = []
    for index in ready:
        a, b = (
            (f"#{player} " if is_seed(player, draw.lot) else "") + label(say, player, draw.players)
            for player in draw.ready[index]
        )
        lines.append(say("post.match", match=match_name(say, draw, index), a=a, b=b))
    return lines


def match_name(say: Wording, draw: Draw, index: int) -> str:
    round_ = draw.numbering.round_of(index)
    kind = round_.side if round_.side in (Side.WINNERS, Side.LOSERS) else stage(round_, draw.format)
    return say(f"match.{kind}", number=draw.numbering.numbers[index])


def answer_text(say: Wording, draw: Draw, answer: MeetAnswer | PathAnswer) -> str:
    """A lot's seeds say nothing of strength, so what is projected from them is left out."""
    if isinstance(answer, PathAnswer):
        path = path_reply(say, replace(answer, run=None) if draw.lot else answer, draw.players)
        player = draw.players[answer.player]
        if not (player.has_custom_name and player.members and say.markdown):
            return path
        whose = say("link.whose", player=say.quote(player.name), members=mentions(player.members))
        return fit(say, [], path.split("\n"), [whose])
    if draw.lot and answer.others:
        answer = replace(answer, others=replace(answer.others, projected=None))
    return meet_reply(say, answer, draw.players)
