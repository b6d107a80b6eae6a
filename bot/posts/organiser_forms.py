"""The organiser's two forms. Without the draw, which was slow to come, they fall back on typing."""

from typing import Any

from discord import SelectOption, TextStyle, ui

from bot.interactions.forms import MAX_OPTIONS, MAX_TYPED, form_of
from bot.text.draw import change_line, match_name
from bot.text.fitting import clipped
from bot.text.wording import Wording
from core.draw import Draw


def results_form(say: Wording, custom_id: str, draw: Draw | None) -> ui.Modal:
    if draw and 2 * len(draw.ready) <= MAX_OPTIONS:
        options = _winner_options(say, draw)
        menu = ui.Select[Any](custom_id="tapped", options=options, max_values=len(options) // 2)
        field = ui.Label[Any](text=say("form.winners"), description=say("form.tap"), component=menu)
    else:
        field = _lines_field(say, "winners", required=True)
    return form_of(say("form.results"), custom_id, [field])


def _winner_options(say: Wording, draw: Draw) -> list[SelectOption]:
    names = draw.players
    return [
        SelectOption(
            label=clipped(names[winner].name),
            value=str(winner),
            description=clipped(
                say("form.beat", match=match_name(say, draw, index), loser=names[loser].name)
            ),
        )
        for index, (a, b) in draw.ready.items()
        for winner, loser in ((a, b), (b, a))
    ]


def change_form(say: Wording, custom_id: str, draw: Draw | None) -> ui.Modal:
    members = ui.UserSelect[Any](
        custom_id="members", min_values=0, max_values=MAX_OPTIONS, required=False
    )
    fields = [
        _lines_field(say, "withdraw", required=False),
        _lines_field(say, "add", required=False),
        ui.Label(text=say("form.add_members"), component=members),
    ]
    if options := _undo_options(say, draw):
        menu = ui.Select[Any](custom_id="undo", options=options, min_values=0, required=False)
        fields.append(
            ui.Label(text=say("form.undo"), description=say("form.undo_hint"), component=menu)
        )
    return form_of(say("form.change"), custom_id, fields)


def _undo_options(say: Wording, draw: Draw | None) -> list[SelectOption]:
    """Newest first. An option's value is how many changes it undoes."""
    if not draw:
        return [SelectOption(label=say("form.last_change"), value="1")]
    return [
        SelectOption(
            label=clipped(change_line(say, applied)),
            value=str(count),
            description=say("form.and_later", later=count - 1) if count > 1 else None,
        )
        for count, applied in enumerate(reversed(draw.history[-MAX_OPTIONS:]), 1)
    ]


def _lines_field(say: Wording, field: str, required: bool) -> ui.Label[Any]:
    box = ui.TextInput[Any](
        custom_id=field, style=TextStyle.paragraph, required=required, max_length=MAX_TYPED
    )
    return ui.Label(text=say(f"form.{field}"), description=say(f"form.{field}_hint"), component=box)
