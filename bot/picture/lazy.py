"""Pillow, HarfBuzz and the fonts are slow to load, so they wait for the first picture."""

from bot.picture.scene import Scene


def picture(language: str, scene: Scene) -> bytes | None:
    import bot.picture.render as render

    return render.picture(language, scene)


def printout(language: str, scene: Scene) -> bytes | None:
    import bot.picture.render as render

    return render.printout(language, scene)
