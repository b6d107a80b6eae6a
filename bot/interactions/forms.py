"""Buttons and forms that hold no state in the process: all they need is in their ids.

Each is stopped before it is sent, which keeps discord.py from storing it. The Draws cog answers
them by id, so they work alike before and after a restart.
"""

import re
from typing import Any

from discord import ButtonStyle, Interaction, TextStyle, ui

from bot.draws import DrawOptions
from bot.text.wording import Wording
from core import Pairing
from core.roster.cells import MAX_NAME

MAX_PASTE = 4000
# Stored format 1, with core.record: posted draws carry these ids for ever.
QUESTION_ID = re.compile(r"draw:1:(?P<pairing>adjacent|seeded):(?P<question>meet|path)")
_PASTE_ID = re.compile(r"paste:(adjacent|seeded):([01]):(-?\d+)?:(-?\d+)?")
_FIELDS = {"meet": ("you", "rival"), "path": ("you",)}


def buttons(say: Wording, pairing: Pairing) -> ui.View:
    view = ui.View()
    for question, style in (("meet", ButtonStyle.primary), ("path", ButtonStyle.secondary)):
        custom_id = f"draw:1:{pairing}:{question}"
        view.add_item(ui.Button(label=say(f"form.{question}"), style=style, custom_id=custom_id))
    view.stop()
    return view


def question_form(say: Wording, button: re.Match[str]) -> ui.Modal:
    """Goes by the id of the button that opened it."""
    form = ui.Modal(title=say(f"form.{button['question']}"), custom_id=button[0])
    for field in _FIELDS[button["question"]]:
        box = ui.TextInput[ui.Modal](
            custom_id=field, placeholder=say("form.name_or_number"), max_length=2 * MAX_NAME
        )
        form.add_item(ui.Label(text=say(f"form.{field}"), component=box))
    form.stop()
    return form


def paste_form(say: Wording, options: DrawOptions) -> ui.Modal:
    protect, lot = ("" if it is None else it for it in (options.protect, options.lot))
    custom_id = f"paste:{options.pairing}:{options.shuffle:d}:{protect}:{lot}"
    box = ui.TextInput[ui.Modal](
        custom_id="roster",
        style=TextStyle.paragraph,
        placeholder=say("form.example"),
        max_length=MAX_PASTE,
    )
    form = ui.Modal(title=say("form.paste"), custom_id=custom_id)
    form.add_item(ui.Label(text=say("form.roster"), description=say("form.teams"), component=box))
    form.stop()
    return form


def paste_options(custom_id: str) -> DrawOptions | None:
    if not (match := _PASTE_ID.fullmatch(custom_id)):
        return None
    protect, lot = (None if it is None else int(it) for it in match.group(3, 4))
    return DrawOptions(Pairing(match[1]), match[2] == "1", protect, lot)


def typed_into(interaction: Interaction) -> list[str]:
    data: Any = interaction.data
    return [label["component"]["value"] for label in data["components"]]
