"""What is said about how a sheet was read."""

from collections.abc import Iterable, Mapping, Sequence

from bot.text.phrases import mentions
from bot.text.wording import MAX_LISTED, Wording
from core import Pairing
from core.draw import Draw
from core.draw.making import DrawOptions, HandedOn, seeds_close_up, turnover
from core.players import Player
from core.roster.choosing import Only, Values
from core.roster.columns import Role
from core.roster.lineup import with_two_byes_running
from core.roster.reader import Notes, Roster
from core.roster.sheet import Column, Doubt

MAX_UNLINKED = 20


def reading_lines(say: Wording, notes: Notes) -> list[str]:
    lines = []
    if notes.columns:
        used = [
            say("roster.used", column=say.column(label), role=say(f"role.{role}"))
            for role, label in notes.columns
        ]
        lines.append(say("roster.columns", columns=say.some(used, MAX_LISTED + 2)))
    if notes.merged:
        lines.append(say("roster.merged", rows=notes.merged[0], teams=notes.merged[1]))
    if notes.left_out:
        rows = [
            say("roster.line", line=row) if isinstance(row, int) else f"“{say.quote(row)}”"
            for row in dict.fromkeys(notes.left_out)
        ]
        lines.append(say("roster.left_out", rows=say.some(rows, MAX_LISTED)))
    if notes.is_draw_sheet:
        lines.append(say("roster.draw_sheet"))
    return lines


def unused_lines(say: Wording, roster: Roster, most: int) -> list[str]:
    names = [say.column(column.label) for column in roster.unused]
    return [say("roster.unused", columns=say.some(names, most))] if names else []


def doubt_lines(say: Wording, doubts: Iterable[Doubt]) -> list[str]:
    """Words each doubt, with its cure as this front end offers it."""
    lines = []
    for code, about, on_lines in doubts:
        cure = say(
            f"{'flag' if say.in_terminal else 'cure'}.{code}",
            first=say.quote(about[0]) if about else "",
        )
        quoted = say.with_lines(zip(on_lines, about, strict=False)) or list(map(say.quote, about))
        items = say.some(quoted, say.most_listed)
        lines.append(f"{say(f'doubt.{code}', items=items)} {cure}")
    return lines


def full_name_lines(say: Wording, roster: Roster) -> list[str]:
    names = tuple(roster.full_names)
    return doubt_lines(say, [Doubt("full_names", names)]) if names else []


def bye_lines(say: Wording, draw: Draw, roster: Roster, has_preview: bool = False) -> list[str]:
    """Names those to whom a new draw's adjacent pairing can give two byes in a row."""
    players = with_two_byes_running(draw.entrants) if draw.pairing == Pairing.ADJACENT else []
    if not players:
        return []
    cure = "press" if has_preview else "option"
    if None in draw.entrants and not roster.was_adjacent:  # Seeding would keep these empty places.
        cure = "relist"
    names = say.some([say.quote(player.name) for player in players], say.most_listed)
    how = say(f"byes.{cure}", option=say.option("pairing", Pairing.SEEDED))
    return [f"{say('byes.running', names=names)} {how}"]


def suggestion_lines(say: Wording, suggestions: Mapping[Role, Column]) -> list[str]:
    table = "suggest" if say.in_terminal else "try"
    return [
        say(
            f"{table}.{role}",
            column=say.column(column.label),
            how=say.option(role, str(column.number)),
        )
        for role, column in suggestions.items()
    ]


def only_lines(say: Wording, only: Only, left_out: Values) -> list[str]:
    """Says which rows were drawn, and what the others had instead."""
    chosen = [f"{say.column(it.label)} = {say.cell(value)}" for it, value in only]
    lines = [say("roster.only", rows=say.some(chosen, MAX_LISTED))] if chosen else []
    for column, values in left_out.items():
        counted = [say("roster.counted", value=say.cell(it), rows=rows) for it, rows in values]
        if counted:
            listed = say.some(counted, say.most_listed)
            lines.append(say("roster.not_chosen", column=say.column(column.label), values=listed))
    return lines


def choice_lines(say: Wording, columns: Sequence[Column]) -> list[str]:
    """Names the columns that could choose rows. Their cells may be private, so it quotes none."""
    names = [f"{it.number} {say.quote(it.header, 30)}".rstrip() for it in columns]
    return [say("suggest.only", columns=say.some(names, say.most_listed))] if names else []


def unlinked_lines(say: Wording, draw: Draw, among: Iterable[int], cure: str) -> list[str]:
    """Names the players of an online draw who cannot be pinged, and says how to link one."""
    still_in = (draw.players[number] for number in among if not draw.is_out(number))
    unlinked = [player for player in still_in if not player.members]
    if not (draw.online and unlinked):
        return []
    names = [say.quote(player.name, 24) for player in unlinked]
    return [say("link.missing", names=say.some(names, MAX_UNLINKED)), say(f"link.{cure}")]


def redraw_lines(
    say: Wording, saved: Draw, players: Sequence[Player], options: DrawOptions
) -> list[str]:
    """Says how a new draw differs from the saved one: in its players, results and pairings."""
    names, most, changed = {player.name for player in players}, say.most_listed, turnover(saved)
    withdrew = [say.quote(it.name) for it in changed.withdrew if it.name not in names]
    present, places = set(players), changed.handed_on.values()
    given_back = [say.quote(it.player.name) for it in places if it.own in present]
    kept = [_handed_on(say, it) for it in places if it.player in present]
    lists = {"withdrew": withdrew, "given_back": given_back, "kept": kept}
    lines = [say(f"redraw.{key}", names=say.some(it, most)) for key, it in lists.items() if it]
    if kept and not say.in_terminal:
        lines.append(say("redraw.give_back"))
    if saved.ready and saved.results:
        lines.append(say("redraw.no_results"))
    if seeds_close_up(saved, options):
        lines.append(say("redraw.closed_up"))
    return lines


def _handed_on(say: Wording, place: HandedOn) -> str:
    name, now = say.quote(place.player.name), place.player.members
    if say.in_terminal:
        return name
    new = [it for it in now if it not in place.first_members] or now
    gone = [it for it in place.first_members if it not in now] or place.first_members
    return say("redraw.place", player=name, new=mentions(new), old=mentions(gone))
