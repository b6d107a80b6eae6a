"""What a picture is to show."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.text.phrases import Names
from core import Bracket, Refusal
from core.bracket import Format
from core.draw import Draw
from core.lookahead import Lookahead, numbered_lookahead

MAX_PICTURED = {Format.SINGLE: 128, Format.DOUBLE: 64}


@dataclass(frozen=True)
class Scene:
    lookahead: Lookahead
    routes: Sequence[int] = ()  # of up to two players
    names: Names = None
    title: str | None = None
    shows_seeds: bool = True


def can_picture(bracket: Bracket) -> bool:
    return bracket.size <= MAX_PICTURED[bracket.format]


def bracket_scene(bracket: Bracket, routes: Sequence[int]) -> Scene:
    if not can_picture(bracket):
        raise Refusal("too_big_to_picture", limit=MAX_PICTURED[bracket.format])
    return Scene(numbered_lookahead(bracket), routes)


def draw_scene(draw: Draw, routes: Sequence[int] = ()) -> Scene | None:
    """None for a draw that is too large."""
    if not can_picture(draw.bracket):
        return None
    return Scene(draw.lookahead, routes, draw.players, draw.title, draw.shows_seeds)
