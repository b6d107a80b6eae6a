"""A bracket as a picture: laid out as plain data, then painted."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.text import Names
from bot.text.wording import Wording
from core import Bracket, Refusal
from core.bracket import Format
from core.draw import Draw
from core.outlook import Outlook, numbered_outlook

MAX_PICTURED = {Format.SINGLE: 128, Format.DOUBLE: 64}


@dataclass(frozen=True)
class Scene:
    outlook: Outlook
    routes: Sequence[int] = ()  # of up to two players
    names: Names = None
    title: str | None = None


def can_picture(bracket: Bracket) -> bool:
    return bracket.size <= MAX_PICTURED[bracket.format]


def bracket_scene(bracket: Bracket, routes: Sequence[int]) -> Scene:
    if not can_picture(bracket):
        raise Refusal("too_big_to_picture", limit=MAX_PICTURED[bracket.format])
    return Scene(numbered_outlook(bracket), routes)


def draw_scene(draw: Draw, routes: Sequence[int] = ()) -> Scene | None:
    """None for a draw that is too large."""
    if not can_picture(draw.outlook.bracket):
        return None
    return Scene(draw.outlook, routes, draw.event.players, draw.title)


def picture(language: str, scene: Scene, file_type: str = "PNG") -> bytes:
    from bot.picture.layout import lay_out
    from bot.picture.painter import paint  # Pillow and the font load on first use

    return paint(lay_out(Wording(language, markdown=False), scene), file_type)
