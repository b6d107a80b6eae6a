"""Buttons, menus and forms that hold no state in the process: all they need is in their ids.

Each is stopped before it is sent, which keeps discord.py from storing it. A listener answers them
by id, so they work alike before and after a restart.
"""

from collections.abc import Iterable
from typing import Any

from discord import Interaction, ui

from bot.text.fitting import discord_length

MAX_OPTIONS, MAX_FIELDS = 25, 5
MAX_TYPED = 4000


def view_of(items: Iterable[ui.Item[Any]]) -> ui.View:
    view = ui.View()
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def form_of(title: str, custom_id: str, fields: Iterable[ui.Item[Any]]) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        form.add_item(field)
    form.stop()
    return form


def may_be_cut_off(typed: str) -> bool:
    """Says whether a field is full, since Discord silently drops whatever did not fit."""
    return discord_length(typed) >= MAX_TYPED


def filled_in(interaction: Interaction) -> dict[str, Any]:
    """Returns each field's text, or the values chosen in it, by the field's id."""
    data: Any = interaction.data
    fields = (label["component"] for label in data["components"] if "component" in label)
    return {it["custom_id"]: it.get("values") or it.get("value") or "" for it in fields}
