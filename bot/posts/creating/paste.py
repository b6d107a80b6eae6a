"""The form that takes a pasted list, and carries /draw's options until it comes back."""

import re
from typing import Any

from discord import Interaction, TextStyle, ui

from bot.interactions.forms import MAX_TYPED, filled_in, form_of, may_be_cut_off
from bot.text.wording import Wording
from core import Pairing, Refusal
from core.bracket import Format
from core.draw.making import DrawOptions
from core.players import MAX_NAME

PASTE_ID = re.compile(
    r"paste:(?P<pairing>adjacent|seeded)?:(?P<shuffle>[01]):(?P<protect>-?\d+)?:(?P<lot>-?\d+)?"
    r":(?P<format>single|double)(?P<third_place>:third)?(?P<online>:online)?"
)


def paste_form(say: Wording, options: DrawOptions) -> ui.Modal:
    parts = options.pairing, int(options.shuffle), options.protect, options.lot, options.format
    custom_id = ":".join(["paste", *("" if it is None else str(it) for it in parts)])
    if options.third_place:
        custom_id += ":third"
    if options.online:
        custom_id += ":online"
    box = ui.TextInput[Any](
        custom_id="roster",
        style=TextStyle.paragraph,
        placeholder=say("form.example"),
        max_length=MAX_TYPED,
    )
    fields = [ui.Label[Any](text=say("form.roster"), description=say("form.teams"), component=box)]
    if options.title:  # A title is too long to travel in the id.
        box = ui.TextInput(
            custom_id="title", default=options.title, required=False, max_length=2 * MAX_NAME
        )
        fields.append(ui.Label(text=say("form.title"), component=box))
    return form_of(say("form.paste"), custom_id, fields)


def pasted(interaction: Interaction, id_: re.Match[str]) -> tuple[str, DrawOptions]:
    fields = filled_in(interaction)
    if may_be_cut_off(fields["roster"]):
        raise Refusal("form_full", limit=MAX_TYPED)
    return fields["roster"], DrawOptions(
        pairing=Pairing(id_["pairing"]) if id_["pairing"] else None,
        shuffle=id_["shuffle"] == "1",
        protect=int(id_["protect"]) if id_["protect"] else None,
        lot=int(id_["lot"]) if id_["lot"] else None,
        format=Format(id_["format"]),
        title=fields.get("title") or None,
        third_place=bool(id_["third_place"]),
        online=bool(id_["online"]),
    )
