"""A draw as a message."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from discord import ButtonStyle, File, ui

from bot.interactions.attachments import picture_file
from bot.interactions.forms import view_of
from bot.picture.scene import MAX_PICTURED, draw_scene
from bot.text.draw import post_text
from bot.text.wording import Wording, language_of
from core.draw import Draw
from core.draw.buttons import Action, button_id
from core.draw.record import NAMES, RECORD, write_names, write_record


@dataclass(frozen=True)
class Post:
    draw: Draw
    text: str
    files: list[File]

    @property
    def buttons(self) -> ui.View:
        say = _wording(self.draw)
        return view_of(
            ui.Button[Any](
                label=say(f"form.{action}"),
                style=ButtonStyle.primary if action is Action.MEET else ButtonStyle.secondary,
                custom_id=button_id(self.draw, action),
                row=not action.is_question,
            )
            for action in Action
        )


def _wording(draw: Draw) -> Wording:
    return Wording(language_of(draw.language or ""))


def compose(draw: Draw) -> Post:
    """Slow: a job for the queue."""
    say, scene = _wording(draw), draw_scene(prepared(draw))
    files = [File(BytesIO(write_names(draw)), NAMES), File(BytesIO(write_record(draw)), RECORD)]
    if not scene:
        notes = [say("draw.no_picture", limit=MAX_PICTURED[draw.format])]
        return Post(draw, post_text(say, draw, notes), files)
    return Post(draw, post_text(say, draw, []), [picture_file(say.language, scene), *files])


def prepared(draw: Draw) -> Draw:
    """With what the event loop will ask of it already worked out."""
    _ = draw.ready, draw.index.by_loose
    return draw
