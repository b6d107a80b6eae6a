"""A draw in full, as plain text: for the terminal, and for a post's Full bracket."""

from bot.text.bracket import summary
from bot.text.changes import change_line
from bot.text.draw import champion_lines, lot_lines, match_lines
from bot.text.phrases import place_label
from bot.text.wording import Wording
from core.draw import Draw


def player_lines(say: Wording, draw: Draw) -> list[str]:
    """Lists the players by number, or by place once the event is over."""
    if not draw.ready:
        return _place_lines(say, draw)
    names = {number: _full_name(draw, number) for number in sorted(draw.players)}
    return [
        f"{number}. {say('post.out', player=name) if draw.is_out(number) else name}"
        for number, name in names.items()
    ]


def _place_lines(say: Wording, draw: Draw) -> list[str]:
    return [
        say("post.place", place=place_label(say, place), players=_full_name(draw, number))
        for number, place in draw.standings.items()
    ]


def _full_name(draw: Draw, number: int) -> str:
    player = draw.players[number]
    return player.name + (f" ({player.team})" if player.team_beside_name else "")


def progress_lines(say: Wording, draw: Draw) -> list[str]:
    ready = [say("post.ready"), *match_lines(say, draw, draw.ready)] if draw.ready else []
    return champion_lines(say, draw) + ready


def full_text(say: Wording, draw: Draw) -> str:
    """No line starts with a user's text, which a spreadsheet could take for a formula."""
    title = [say("preview.title", title=draw.title)] if draw.title else []
    results = [say("full.result", result=change_line(say, draw, it)) for it in draw.results]
    sections = [
        [*title, summary(say, draw.lookahead, bool(draw.lot)), *lot_lines(say, draw)],
        progress_lines(say, draw),
        [say("full.standings"), *_place_lines(say, draw)] if draw.standings else [],
        [say("full.players"), *player_lines(say, draw)] if draw.ready else [],
        [say("full.results"), *results] if results else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"
