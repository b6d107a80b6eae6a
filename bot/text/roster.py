"""What is said about how a sheet was read."""

from collections.abc import Mapping, Sequence

from bot.text.wording import Wording
from core.draw import Draw
from core.roster.columns import Role
from core.roster.reader import Notes, Roster
from core.roster.sheet import Column, Doubt

MAX_LISTED = 6
MAX_PREVIEWED = 5


def reading_lines(say: Wording, notes: Notes) -> list[str]:
    lines = []
    if notes.columns:
        used = [
            say("roster.used", column=column_name(say, label), role=say(f"role.{role}"))
            for role, label in notes.columns
        ]
        lines.append(say("roster.columns", columns=say.some(used, MAX_LISTED + 2)))
    if notes.left_out:
        rows = [
            say("roster.line", line=row) if isinstance(row, int) else f"“{say.quote(row)}”"
            for row in dict.fromkeys(notes.left_out)
        ]
        lines.append(say("roster.left_out", rows=say.some(rows, MAX_LISTED)))
    if notes.is_draw_sheet:
        lines.append(say("roster.draw_sheet"))
    return lines


def column_name(say: Wording, label: str) -> str:
    return say("roster.column", number=label) if label.isdecimal() else say.quote(label, 30)


def unused_lines(say: Wording, roster: Roster, most: int) -> list[str]:
    names = [column_name(say, column.label) for column in roster.unused]
    return [say("roster.unused", columns=say.some(names, most))] if names else []


def doubt_lines(say: Wording, doubts: Sequence[Doubt]) -> list[str]:
    """Words each doubt, with its cure as this front end offers it."""
    lines = []
    for code, about in doubts:
        cure = say(
            f"{'flag' if say.in_terminal else 'cure'}.{code}",
            first=say.quote(about[0]) if about else "",
        )
        items = say.some([say.quote(it) for it in about], MAX_LISTED)
        lines.append(f"{say(f'doubt.{code}', items=items)} {cure}")
    return lines


def suggestion_lines(say: Wording, suggestions: Mapping[Role, Column]) -> list[str]:
    table = "suggest" if say.in_terminal else "try"
    return [
        say(
            f"{table}.{role}",
            column=column_name(say, column.label),
            how=say.option(role, str(column.number)),
        )
        for role, column in suggestions.items()
    ]


def preview_lines(say: Wording, draw: Draw) -> list[str]:
    """Returns the count, and the first few players as they were read."""
    players = [(number, player) for number, player in enumerate(draw.entrants, 1) if player]
    lines = [say("preview.count", count=len(players))]
    if draw.title:
        lines.append(say("preview.title", title=say.quote(draw.title, width=100)))
    for number, player in players[:MAX_PREVIEWED]:
        team = f" ({say.quote(player.team)})" if player.team and player.team_beside_name else ""
        lines.append(f"#{number} {say.quote(player.name)}{team}")
    if len(players) > MAX_PREVIEWED:
        lines.append(say("post.more_players", more=len(players) - MAX_PREVIEWED))
    return lines
