"""The private preview of a proposal: its text, its menus and its buttons."""

from typing import Any

from discord import ButtonStyle, File, ui

from bot.interactions.attachments import text_file
from bot.interactions.forms import MAX_OPTIONS, view_of
from bot.posts.creating.controls import Press
from bot.posts.creating.edit_form import editable_text
from bot.posts.creating.link_lines import holders_of, missed_lines
from bot.posts.creating.menus import has_more_pages, menus_for
from bot.posts.creating.proposal import Proposal
from bot.posts.members import Members
from bot.posts.naming import named_doubts
from bot.text.draw import champion_lines, title_lines
from bot.text.fitting import MAX_LINES, MAX_MESSAGE, fit, fits
from bot.text.roster import (
    bye_lines,
    doubt_lines,
    full_name_lines,
    only_lines,
    reading_lines,
    redraw_lines,
    suggestion_lines,
    unlinked_lines,
    unused_lines,
)
from bot.text.wording import Wording
from core.accounts import MAX_ACCOUNTS
from core.bracket import Format
from core.draw import Draw
from core.draw.making import arrange, notes_under
from core.roster.reader import Roster

MAX_UNUSED = 6
LAST_FEW = 3
SHORTEST_LINE = len("#1 A")
# A preview that cannot hold every link shows this many of a player's, and this many missed ones.
FEW_HOLDERS, FEW_MISSED = 2, 4
# A Post button that accepted some warnings also stands for each that would accept fewer.
_ALSO_CONFIRMS: dict[str, list[Press]] = {
    Press.POST_ANYWAY: [Press.POST],
    Press.POST_FULL_NAMES: [Press.POST],
    Press.POST_FULL_NAMES_ANYWAY: [Press.POST, Press.POST_ANYWAY, Press.POST_FULL_NAMES],
}


def preview(
    say: Wording, draft_id: int, proposal: Proposal, members: Members
) -> tuple[str, list[File], ui.View]:
    files: list[File] = []
    if proposal.refusal:
        text = fit(say, [say.refusal(proposal.refusal), *_advice(say, proposal, members)])
    else:
        text, files = _text_and_files(say, proposal, members)
    post, *others = buttons_for(proposal)
    header_lines = proposal.refusal.values if proposal.refusal else {}
    buttons = [
        ui.Button[Any](
            label=say(f"preview.{press}", **header_lines),
            custom_id=f"preview:{draft_id}:{press}",
            style=ButtonStyle.success if press is post else ButtonStyle.secondary,
            disabled=press is post and bool(proposal.refusal),
        )
        for press in (post, *others)
    ]
    return text, files, view_of([*menus_for(say.plain, draft_id, proposal), *buttons])


def _text_and_files(say: Wording, proposal: Proposal, members: Members) -> tuple[str, list[File]]:
    """Lists as many players as fit, and always the last few, where a stray note would be.

    Every link must be seen, so an online draw that does not fit has its whole list in a file.
    """
    draw = arrange(proposal.to_post(), proposal.decisions.options)
    above, missed = _heading(say, proposal, draw), missed_lines(say, members, proposal.linking)
    has_list = draw.online or isinstance(proposal.entrants, Roster)
    numbers = sorted(draw.players) if has_list else []
    if len(numbers) * SHORTEST_LINE <= MAX_MESSAGE:
        players = _player_lines(say, draw, members, numbers)
        if fits(whole := [*above, *players, *_details(say, proposal, draw, members, missed)]):
            return "\n".join(whole), []
    files = [_links_file(say.plain, draw, proposal, members)] if draw.online else []
    if draw.online:
        above.append(say("link.in_file"))
    first, last = numbers[:-LAST_FEW], numbers[-LAST_FEW:]
    listed = _player_lines(say, draw, members, first[:MAX_LINES], FEW_HOLDERS)
    below = _player_lines(say, draw, members, last, FEW_HOLDERS)
    below += _details(say, proposal, draw, members, missed[:FEW_MISSED])
    return fit(say, above, listed, below, len(first), "post.more_players"), files


def _heading(say: Wording, proposal: Proposal, draw: Draw) -> list[str]:
    if isinstance(proposal.entrants, Draw):
        saved = say("preview.saved", count=len(draw.players), results=len(draw.results))
        return [saved, *title_lines(say, draw), *champion_lines(say, draw)]
    title = [say("preview.title", title=say.quote(draw.title, width=100))] if draw.title else []
    return [say("preview.count", count=len(draw.players)), *title]


def _player_lines(
    say: Wording, draw: Draw, members: Members, numbers: list[int], most_holders: int = MAX_ACCOUNTS
) -> list[str]:
    lines = []
    for number in numbers:
        player = draw.players[number]
        team = f" ({say.quote(player.team)})" if player.team and player.team_beside_name else ""
        holders = holders_of(say, members, player) if draw.online else []
        held = f" · {say.some(holders, most_holders)}" if holders else ""
        lines.append(f"#{number} {say.quote(player.name)}{team}{held}")
    return lines


def _links_file(say: Wording, draw: Draw, proposal: Proposal, members: Members) -> File:
    players = _player_lines(say, draw, members, sorted(draw.players))
    lines = [*players, "", *missed_lines(say, members, proposal.linking)]
    return text_file("\n".join(lines), "links.txt")


def _details(
    say: Wording, proposal: Proposal, draw: Draw, members: Members, missed: list[str]
) -> list[str]:
    roster, decisions = proposal.entrants, proposal.decisions
    online = _online_lines(say, proposal, draw, missed) if draw.online else _offer(say, proposal)
    if not isinstance(roster, Roster):
        return online
    options = decisions.options
    lines = [say(f"preview.{draw.format}_{'lot' if options.by_lot else draw.pairing}")]
    lines += [say("draw.protected", count=options.protect)] if options.protect else []
    lines += [say("preview.third")] if draw.third_place else []
    if saved := proposal.saved_draw:
        lines += redraw_lines(say, saved, roster.players, options)
    if roster.notes.outgrew_pairs and not (options.by_lot or proposal.is_adjacent):
        lines.append(say("redraw.outgrew_pairs"))
    lines += bye_lines(say, draw, roster, has_preview=True)
    lines += [*full_name_lines(say, roster), *online, *_advice(say, proposal, members)]
    lines += reading_lines(say, notes_under(roster, options))
    lines += unused_lines(say, roster, MAX_UNUSED)
    if decisions.edits is not None and roster.unused:
        lines.append(say("preview.edited"))
    if names := [say.quote(name) for name in proposal.newcomers]:
        lines.append(say("preview.newcomers", names=say.some(names, MAX_UNUSED)))
    return lines


def _advice(say: Wording, proposal: Proposal, members: Members) -> list[str]:
    """Most advice points to the menus, which are hidden once the list is edited."""
    file = proposal.file
    lines = only_lines(say, file.only, file.left_out)
    if proposal.decisions.edits is not None:
        doubts = proposal.entrants.doubts if isinstance(proposal.entrants, Roster) else ()
        return lines + doubt_lines(say, named_doubts(members, doubts))
    doubts = (*proposal.decisions.source.doubts, *file.doubts)
    lines += doubt_lines(say, named_doubts(members, doubts))
    for column in (it for it, values in file.values.items() if len(values) >= MAX_OPTIONS):
        lines.append(say("roster.values_hidden", column=say.column(column.label)))
    return lines + suggestion_lines(say, file.suggestions)


def _offer(say: Wording, proposal: Proposal) -> list[str]:
    """Gives the strongest reason to go online, if there is one."""
    if proposal.saved_draw and proposal.saved_draw.online:
        return [say("preview.was_online")]
    if proposal.has_typed_links:
        return [say("link.typed_wait")]
    columns = proposal.file.account_columns[:1]
    return [say("link.offer", column=say.column(column.label)) for column in columns]


def _online_lines(say: Wording, proposal: Proposal, draw: Draw, missed: list[str]) -> list[str]:
    lines, players = [say("preview.online")], draw.players.values()
    if any(player.has_custom_name and player.members for player in players):
        count = sum(bool(player.members) for player in players)
        lines.append(say("link.public", count=count, size=len(players)))
    if proposal.linking.failure:
        lines.append(say.refusal(proposal.linking.failure))
    elif proposal.linking.is_worth_asking_again:
        missed = [*missed, say("link.try_again")]
    cure = "in_preview" if editable_text(proposal) else "on_the_post"
    return [*lines, *missed, *unlinked_lines(say, draw, draw.players, cure)]


def _post_button(proposal: Proposal) -> Press:
    if proposal.saved_draw and not proposal.decisions.redraws:
        return Press.CARRY_ON
    if proposal.roster and proposal.roster.full_names:
        return Press.POST_FULL_NAMES_ANYWAY if proposal.linking.failure else Press.POST_FULL_NAMES
    return Press.POST_ANYWAY if proposal.linking.failure else Press.POST


def lets_post(proposal: Proposal, pressed: str) -> bool:
    """A press on an earlier preview posts only if this one has no trouble that it did not show."""
    button = _post_button(proposal)
    is_mended = button in _ALSO_CONFIRMS.get(pressed, ())
    return not proposal.refusal and (pressed == button or is_mended)


def buttons_for(proposal: Proposal) -> list[Press]:
    decisions, file, refusal = proposal.decisions, proposal.file, proposal.refusal
    buttons, options, sheet = [_post_button(proposal)], decisions.options, file.sheet
    online = Press.TO_OFFLINE if options.online else Press.TO_ONLINE
    if buttons == [Press.CARRY_ON]:
        return [*buttons, Press.TO_REDRAW, online]
    if sheet or file.text or proposal.saved_draw:
        buttons.append(Press.EDIT)
    if refusal and refusal.code == "two_headers":
        return [*buttons, Press.UPPER_HEADER, Press.LOWER_HEADER, Press.AS_PLAYER]
    if not (sheet or proposal.saved_draw):
        return [*buttons, Press.RETRY]
    if proposal.linking.is_worth_asking_again or (refusal and refusal.code == "lookup_failed"):
        buttons.append(Press.RETRY)
    buttons.append(online)
    if decisions.redraws:
        buttons.append(Press.TO_SAVED)
    if decisions.edits is not None:
        buttons.append(Press.UNEDIT)
    elif sheet and not decisions.source.is_bare:
        buttons.append(Press.AS_PLAYER if sheet.header or sheet.above else Press.AS_HEADER)
    buttons.append(Press.TO_DOUBLE if options.format == Format.SINGLE else Press.TO_SINGLE)
    if options.protect is None and options.lot is None:
        buttons.append(Press.TO_ORDER if options.shuffle else Press.TO_LOT)
    if not options.by_lot:
        buttons.append(Press.TO_SEEDED if proposal.is_adjacent else Press.TO_ADJACENT)
    if options.format == Format.SINGLE:
        buttons.append(Press.TO_NO_THIRD if options.third_place else Press.TO_THIRD)
    if has_more_pages(proposal):
        buttons.append(Press.MORE_COLUMNS)
    return buttons
