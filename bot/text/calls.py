"""What the channel is told: who reported what, who is to play now, and how it all ended."""

from collections.abc import Sequence

from bot.text.changes import change_line
from bot.text.draw import match_name, standings_lines, title_lines
from bot.text.fitting import fit, fits
from bot.text.phrases import label
from bot.text.wording import Wording
from core.draw import Draw
from core.draw.calls import MAX_CALLED, Calls
from core.draw.changes import Applied

MAX_MESSAGES = 3  # An app that is installed to a user gets only five follow-ups.
Reports = Sequence[tuple[int, Applied]]  # Each pairs a player's user id with their result.


def call_messages(say: Wording, draw: Draw, reports: Reports, calls: Calls, link: str) -> list[str]:
    """Returns the fewest messages that hold the reports and calls, up to the limit."""
    lines = [_report_line(say, draw, *report) for report in reports]
    lines += [say("call.heading")] if calls else []
    lines += [_call_line(say, draw, index, calls[index]) for index in [*calls][:MAX_CALLED]]
    unworded = len([*calls][MAX_CALLED:])
    ending = [say("call.how" if calls else "call.post", link=link)]

    messages: list[str] = []
    while lines and len(messages) < MAX_MESSAGES - 1 and not fits([*lines, *ending]):
        count = next((it for it in range(len(lines), 1, -1) if fits([*lines[:it], *ending])), 1)
        messages.append(fit(say, lines[:count], below=ending))
        lines = lines[count:]
    if lines:
        messages.append(fit(say, [], lines, ending, len(lines) + unworded, "post.more_matches"))
    return messages


def _report_line(say: Wording, draw: Draw, user: int, result: Applied) -> str:
    """Names the reporter without a mention, which would ping them if they are also called."""
    reporter = (
        label(say, draw.index.by_member[user], draw.players)
        if user in draw.index.by_member
        else "?"
    )
    return say("call.reported", result=change_line(say, draw, result), player=reporter)


def _call_line(say: Wording, draw: Draw, index: int, to_ping: list[int]) -> str:
    def side(player: int) -> str:
        mentions = (f"<@{it}>" for it in draw.players[player].members if it in to_ping)
        return " ".join([label(say, player, draw.players), *mentions])

    a, b = map(side, draw.ready[index])
    return say("post.match", match=match_name(say, draw, index), a=a, b=b)


def final_message(say: Wording, draw: Draw, link: str) -> str:
    return fit(
        say, title_lines(say, draw), standings_lines(say, draw), [say("call.post", link=link)]
    )
