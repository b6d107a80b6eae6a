"""From a scene to a file's bytes."""

from bot.picture.layout import lay_out
from bot.picture.scene import Scene
from bot.text.wording import Wording


def picture(language: str, scene: Scene, file_type: str = "PNG") -> bytes:
    from bot.picture.painter import paint  # Pillow and the font load on first use

    return paint(lay_out(Wording(language, markdown=False), scene), file_type)
