"""A draw as a message."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from discord import ButtonStyle, File, ui

from bot.interactions.attachments import picture_file
from bot.interactions.cache import size_of
from bot.interactions.forms import view_of
from bot.picture.scene import MAX_PICTURED, draw_scene
from bot.text.draw import post_text
from bot.text.wording import Wording, language_of
from core.draw import Draw
from core.draw.buttons import Action, button_id
from core.draw.calls import Calls
from core.draw.record import RECORD, write_record

GROWTH = 1.5  # questions add a projection, and more forms of the names


@dataclass(frozen=True)
class Post:
    draw: Draw
    text: str
    files: list[File]
    memory: int  # that the draw takes
    calls: Calls = field(default_factory=dict)  # to follow a new post

    @property
    def buttons(self) -> ui.View:
        say = wording_of(self.draw)
        return view_of(
            ui.Button[Any](
                label=say(f"form.{action}"),
                style=ButtonStyle.primary if action is Action.MEET else ButtonStyle.secondary,
                custom_id=button_id(self.draw, action),
                row=not action.is_question,
            )
            for action in Action
        )


def wording_of(draw: Draw) -> Wording:
    return Wording(language_of(draw.language or ""))


def compose(draw: Draw) -> Post:
    """Slow: a job for a queue."""
    say, scene = wording_of(draw), draw_scene(draw)
    files = [File(BytesIO(write_record(draw)), RECORD)]
    notes = [] if scene else [say("draw.no_picture", limit=MAX_PICTURED[draw.format])]
    pictures = [picture_file(say.language, scene)] if scene else []
    return Post(draw, post_text(say, draw, notes), [*pictures, *files], prepare(draw))


def prepare(draw: Draw) -> int:
    """Works out what the event loop will ask of a draw. Returns the memory that it will take."""
    worked_out = draw.lookahead, draw.ready, draw.index.by_loose
    return round(GROWTH * size_of(draw, worked_out))
