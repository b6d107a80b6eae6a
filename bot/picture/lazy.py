"""A picture's or a print's bytes. Pillow, HarfBuzz and the fonts load on first use."""

from bot.picture.scene import Scene


def picture(language: str, scene: Scene) -> bytes | None:
    import bot.picture.render as render

    return render.picture(language, scene)


def printout(language: str, scene: Scene) -> bytes | None:
    import bot.picture.render as render

    return render.printout(language, scene)
