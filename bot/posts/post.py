"""A draw as a message."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from discord import ButtonStyle, File, ui

from bot.interactions.attachments import picture_file
from bot.interactions.cache import size_of
from bot.interactions.forms import view_of
from bot.picture.scene import draw_scene
from bot.posts.button_ids import Action, button_id
from bot.text.draw import post_text
from bot.text.wording import Wording, language_of
from core.draw import Draw
from core.draw.record import RECORD, write_record

GROWTH = 1.5  # Questions make a cached draw grow by about this much.


@dataclass(frozen=True)
class Post:
    draw: Draw
    text: str
    files: list[File]
    memory: int

    @property
    def buttons(self) -> ui.View:
        say = wording_of(self.draw)
        return view_of(
            ui.Button[Any](
                label=say(f"form.{action}"),
                style=ButtonStyle.primary if action is Action.MEET else ButtonStyle.secondary,
                custom_id=button_id(self.draw, action),
                row=action not in (Action.MEET, Action.PATH),
            )
            for action in Action
            if action is not Action.REPORT
        )


def wording_of(draw: Draw) -> Wording:
    return Wording(language_of(draw.language or ""))


def compose(draw: Draw) -> Post:
    """Builds the message. This is slow, so it belongs on a job queue."""
    say, record = wording_of(draw), File(BytesIO(write_record(draw)), RECORD)
    picture = picture_file(say.language, draw_scene(draw))
    text = post_text(say, draw, [] if picture else [say("draw.no_picture")])
    return Post(draw, text, [picture, record] if picture else [record], prepare(draw))


def prepare(draw: Draw) -> int:
    """Works out what the event loop will ask of a draw. Returns the memory that it will take."""
    worked_out = draw.lookahead, draw.ready, draw.index.by_loose
    return round(GROWTH * size_of(draw, worked_out))
