"""A bracket as a PNG."""

from collections.abc import Sequence

from core import Bracket, Player


def picture(
    language: str, bracket: Bracket, routes: Sequence[int] = (), players: Sequence[Player] = ()
) -> bytes:
    """With the routes of up to two players marked, or with everyone's name and team."""
    from bot.picture.painter import Painter  # Pillow and the font load on first use

    return Painter(language, bracket, routes, players).png()
