"""A player reports their own match, in a form that says which match that is."""

from dataclasses import replace
from typing import Any

from discord import ui

from bot.interactions.forms import form_of
from bot.text.fitting import clipped
from bot.text.phrases import label, round_title
from bot.text.wording import Wording
from core import Refusal
from core.draw import Draw
from core.draw.change_request import ChangeRequest, already_reported
from core.draw.channel import played_calls, ready_calls
from core.draw.form_reader import FormReader

WINNER = "winner"
MAX_LABEL = 45


def not_a_reporter(draw: Draw, user: int) -> Refusal:
    if draw.online:
        return Refusal("not_linked", organiser=draw.author or 0)
    if user in draw.index.by_member:
        return Refusal("is_offline", organiser=draw.author or 0)
    return Refusal("not_organiser")


def ready_match(draw: Draw, user: int) -> int:
    if not (draw.online and (player := draw.index.by_member.get(user))):
        raise not_a_reporter(draw, user)
    for index, pair in draw.ready.items():
        if player in pair:
            return index
    if last := draw.last_result(player):
        raise already_reported(draw, last.match)
    raise Refusal("no_match_ready")


def match_in_call(draw: Draw, user: int, announcement_id: int) -> int | None:
    """Returns the user's match in that message, if they have one and it is still to be played."""
    calls = (call for it in draw.announcements if it.id == announcement_id for call, _ in it.called)
    player = draw.id_of(draw.index.by_member.get(user, 0))
    if not (own := next((call for call in calls if player in call.players), None)):
        return None
    if own in played_calls(draw):
        raise already_reported(draw, own.match)
    if own not in ready_calls(draw):
        raise Refusal("call_is_off")
    return ready_match(draw, user)


def report_form(say: Wording, custom_id: str, draw: Draw, match: int, user: int) -> ui.Modal:
    player, pair = draw.index.by_member[user], draw.ready[match]
    opponent = pair[0] if pair[1] == player else pair[1]
    choice = ui.RadioGroup[Any](custom_id=WINNER)
    for number in pair:
        choice.add_option(label=clipped(draw.players[number].name), value=str(number))
    round_ = round_title(say, draw.numbering.round_of(match), draw.format)
    text = clipped(
        say("form.who_won", round=round_, opponent=draw.players[opponent].name), MAX_LABEL
    )
    fields: list[ui.Item[Any]] = [
        ui.Label(text=text, description=say("form.public"), component=choice)
    ]
    # They may have come to report the match before this one.
    if (last := draw.last_result(player)) and (author := draw.author_of(last)) != user:
        winner, loser = (label(say, it, draw.players) for it in (last.number, last.loser))
        fields.insert(
            0, ui.TextDisplay(say("form.already_in", winner=winner, loser=loser, by=author))
        )
    return form_of(say("form.report"), custom_id, fields)


def read_report(fields: dict[str, Any], shown: Draw, now: Draw, user: int) -> ChangeRequest:
    """Reads a player's form, which may decide their own match and nothing else."""
    if not (now.online and user in now.index.by_member):  # Either may have changed since.
        raise not_a_reporter(now, user)
    own_pair = shown.ready[ready_match(shown, user)]
    if WINNER not in fields or int(fields[WINNER]) not in own_pair:
        raise Refusal("not_organiser")
    reader = FormReader(shown)
    reader.ticked([int(fields[WINNER])])
    return replace(reader.request(), is_report=True)
