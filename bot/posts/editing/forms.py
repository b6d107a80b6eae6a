"""Builds the organiser's two forms, and reads them once they are filled in.

If the draw was slow to come, they fall back on typing.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from discord import SelectOption, TextStyle, ui

from bot.interactions.forms import MAX_FIELDS, MAX_OPTIONS, MAX_TYPED, form_of
from bot.posts.members import Members
from bot.posts.naming import spelled_out
from bot.text.changes import change_line
from bot.text.draw import match_name
from bot.text.fitting import clipped
from bot.text.phrases import round_titles
from bot.text.wording import Wording
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest
from core.draw.changes import Switched
from core.draw.form_reader import Accounts, FormReader

MATCHES_A_MENU = MAX_OPTIONS // 2
WINNER_MENUS = ("tapped", "tapped2", "tapped3", "tapped4")
_FIELDS = {*WINNER_MENUS, "winners", "reopen", "withdraw", "add", "members", "rename", "other"}
CALL_AGAIN = "call"
_OTHER_LABELS = {
    "undo": "form.undo",
    "online": "preview.to_online",
    "offline": "preview.to_offline",
    CALL_AGAIN: "form.call_again",
}


def results_form(say: Wording, custom_id: str, draw: Draw | None) -> ui.Modal:
    """The typing box is always there. The menus are too, if the form has room for them all."""
    boxes = [_lines_field(say, "winners")]
    if not draw or draw.results:
        boxes.append(_lines_field(say, "reopen"))
    menus = []
    if draw and len(draw.ready) <= MATCHES_A_MENU * (MAX_FIELDS - len(boxes)):
        ready = list(draw.ready)
        groups = (ready[it : it + MATCHES_A_MENU] for it in range(0, len(ready), MATCHES_A_MENU))
        menus = [_winners_field(say, draw, *it) for it in zip(groups, WINNER_MENUS, strict=False)]
    return form_of(say("form.results"), custom_id, [*menus, *boxes])


def _winner_options(say: Wording, draw: Draw, matches: list[int]) -> list[SelectOption]:
    return [
        SelectOption(
            label=clipped(draw.players[winner].name),
            value=str(winner),
            description=clipped(
                say("form.beat", match=match_name(say, draw, index), loser=draw.players[loser].name)
            ),
        )
        for index in matches
        for winner, loser in (draw.ready[index], draw.ready[index][::-1])
    ]


def _winners_field(say: Wording, draw: Draw, matches: list[int], field: str) -> ui.Label[Any]:
    first, last = (draw.numbering.numbers[it] for it in (matches[0], matches[-1]))
    text = say(
        "form.ticked" if len(draw.ready) <= MATCHES_A_MENU else "form.winners_of",
        first=first,
        last=last,
    )
    menu = _optional_menu(field, _winner_options(say, draw, matches), most=len(matches))
    return ui.Label(text=text, description=say("form.tap"), component=menu)


def change_form(say: Wording, custom_id: str, draw: Draw | None) -> ui.Modal:
    members = ui.UserSelect[Any](
        custom_id="members", min_values=0, max_values=MAX_OPTIONS, required=False
    )
    fields = [
        _lines_field(say, "withdraw"),
        _lines_field(say, "add"),
        ui.Label(text=say("form.add_members"), component=members),
        _lines_field(say, "rename"),
    ]
    options = _other_options(say, draw)
    menu = _optional_menu("other", options, most=len(options))
    fields.append(ui.Label(text=say("form.other"), component=menu))
    return form_of(say("form.change"), custom_id, fields)


def _other_options(say: Wording, draw: Draw | None) -> list[SelectOption]:
    undo = SelectOption(label=say("form.undo"), value="undo")
    if not draw:
        return [undo]
    value = "offline" if draw.online else "online"
    switch = SelectOption(
        label=say(f"preview.to_{value}"), value=value, description=say(f"form.{value}")
    )
    options = [switch]
    if last := draw.last_submission:
        lines = (change_line(say, draw, it) for it in last.in_force[:MAX_OPTIONS])
        undo.description = clipped(" · ".join(lines))
        options.insert(0, undo)
    if draw.online and draw.ready:
        label, hint = say("form.call_again"), say("form.call_again_hint")
        options.append(SelectOption(label=label, value=CALL_AGAIN, description=hint))
    return options


def _optional_menu(field: str, options: list[SelectOption], most: int) -> ui.Select[Any]:
    return ui.Select(
        custom_id=field, options=options, min_values=0, max_values=most, required=False
    )


def _lines_field(say: Wording, field: str) -> ui.Label[Any]:
    box = ui.TextInput[Any](
        custom_id=field, style=TextStyle.paragraph, required=False, max_length=MAX_TYPED
    )
    return ui.Label(text=say(f"form.{field}"), description=say(f"form.{field}_hint"), component=box)


def _ticked_winners(fields: dict[str, Any]) -> list[int]:
    return [int(number) for menu in WINNER_MENUS for number in fields.get(menu, ())]


def ticked_labels(
    say: Wording, fields: dict[str, Any], draw: Draw | None, members: Members
) -> list[str]:
    """Names what was ticked in a form's menus. Without the draw, winners go by their numbers."""
    players = draw.players if draw else {}
    winners = _ticked_winners(fields)
    return [
        *(players[number].name if number in players else f"#{number}" for number in winners),
        *(spelled_out(members, f"<@{id_}>") for id_ in fields.get("members", ())),
        *(say(_OTHER_LABELS[value]) for value in fields.get("other", ())),
    ]


def online_after(fields: dict[str, Any], draw: Draw) -> bool:
    chosen, is_online = fields.get("other", ()), draw.online
    if "undo" in chosen and (last := draw.last_submission):
        is_online ^= any(isinstance(it.change, Switched) for it in last.in_force)
    return "online" in chosen or (is_online and "offline" not in chosen)


def read_form(
    fields: dict[str, Any], shown: Draw, check_time: Callable[[], None], accounts: Accounts
) -> ChangeRequest:
    """Reads everything but the late players, whose names may have to come from Discord."""
    if fields.keys() - _FIELDS:  # Part of an unknown form must not be dropped unsaid.
        raise Refusal("stale_form")
    reader = FormReader(shown, check_time, partial(round_titles, format=shown.format), accounts)
    if "undo" in fields.get("other", ()):
        reader.undo()
    reader.ticked(_ticked_winners(fields))
    reader.reopen(fields.get("reopen", ""), corrected_to=fields.get("winners", ""))
    reader.results(fields.get("winners", ""))
    reader.withdraw(fields.get("withdraw", ""))
    reader.rename(fields.get("rename", ""))
    request = reader.request()
    for value in {"online", "offline"}.intersection(fields.get("other", ())):
        request.changes.append(Switched(online=value == "online"))
    request.calls_again = CALL_AGAIN in fields.get("other", ())
    return request
