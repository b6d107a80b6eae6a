"""The draw command: read a sheet or a saved draw, change it, then answer and write."""

import json
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bot.chance import random_lot
from bot.cli.documents import draw_json, meet_json, path_json
from bot.cli.inputs import file_bytes, integer
from bot.cli.outputs import check_outputs, is_pdf, locked, write_output, write_picture
from bot.files.opening import open_file
from bot.picture.scene import MAX_PRINTED, draw_scene
from bot.text.changes import news_lines, rematch_lines, renumbered_lines
from bot.text.draw import answer_text, heading_lines, lot_lines, standings_lines
from bot.text.listing import player_lines, progress_lines
from bot.text.roster import (
    bye_lines,
    choice_lines,
    doubt_lines,
    full_name_lines,
    only_lines,
    reading_lines,
    redraw_lines,
    suggestion_lines,
    unused_lines,
)
from bot.text.wording import Wording
from core import Refusal
from core.answers import MeetAnswer
from core.bracket import Format, Pairing
from core.draw import Draw
from core.draw.making import (
    DrawOptions,
    make_draw,
    next_options,
    notes_under,
    same_players,
)
from core.draw.record import write_record
from core.roster.columns import Choice, Role
from core.roster.structure import MAX_COLUMNS


def draw_command(say: Wording, args: Namespace) -> Iterator[str]:
    if args.output:
        is_pdf(args.output)  # A wrong extension is refused before the file is read.
    with locked(args.save):
        draw, notes, is_sheet = _read(say, args)
        check_outputs(args.file, args.output, args.save, is_sheet)
        before = draw
        if args.changes:
            draw, news = _changed(say, args, draw)
            notes += news
        routes = [draw.find(typed) for typed in args.meet or args.path or ()]
        record = write_record(draw) if args.save else b""  # If it is refused, nothing is written.
        is_too_large = False
        if args.output:
            is_too_large = not write_picture(say, args.output, draw_scene(draw, routes))
        if args.save:
            notes += write_output(say, args.save, record, draw)
            was_in_vain = args.changes and draw is before and args.save == args.file
            notes += [] if was_in_vain else [say("saving.saved", file=args.save)]
    if draw is not before and not args.save:
        file = Path(args.file).with_suffix(".bracket") if is_sheet else args.file
        notes.append(say("suggest.save", file=shlex.quote(str(file))))
    yield from _answer(say, args, draw, routes, notes, is_sheet)
    if is_too_large:
        raise Refusal("no_picture", limit=MAX_PRINTED)


def _changed(say: Wording, args: Namespace, before: Draw) -> tuple[Draw, list[str]]:
    state = before.replay()
    for change in args.changes:
        change(state)
    after = before.after(state)
    lines = [say("change.nothing")] if after is before else []
    lines += news_lines(say, before, after, state.news)
    lines += rematch_lines(say, after, state.news) + renumbered_lines(say, before, after)
    return after, lines


def _answer(
    say: Wording, args: Namespace, draw: Draw, routes: list[int], notes: list[str], is_sheet: bool
) -> Iterator[str]:
    if not routes and not args.json:
        if (is_sheet or args.redraw) and not draw.lot:
            notes.insert(0, say(f"suggest.{draw.pairing}"))
        yield from _listing(say, draw, notes, has_changed=bool(args.changes))
        return
    for note in notes:  # Standard output is for the answer alone.
        print(note, file=sys.stderr)
    if not routes:
        yield json.dumps(draw_json(draw), ensure_ascii=False)
        return
    answer = draw.ask(routes)
    if not args.json:
        yield from (answer_text(say, draw, answer), *lot_lines(say, draw))
    elif isinstance(answer, MeetAnswer):
        yield json.dumps(meet_json(answer))
    else:
        yield json.dumps(path_json(answer))


def _read(say: Wording, args: Namespace) -> tuple[Draw, list[str], bool]:
    """Returns the draw, notes on how it was read, and whether its file was an entry sheet."""
    protect, lot = (None if it is None else integer(it) for it in (args.protect, args.lot))
    format_, title = args.format or Format.SINGLE, args.title or None
    options = DrawOptions(
        args.pairing, args.shuffle, protect, lot, format_, title, args.third_place
    )
    typed = {role: getattr(args, role) for role in Role if getattr(args, role, None)}
    for role in typed.keys() - {Role.NAME, Role.TEAM}:
        if typed[role][1:]:
            raise Refusal("flag_twice", role=role)
    choice = Choice(typed, args.header, args.sheet, args.encoding, tuple(map(_only, args.only)))
    keeps_order = args.pairing == Pairing.ADJACENT
    hinted = replace(choice, keeps_order=keeps_order, locale=say.language)
    reading = open_file(file_bytes(args.file), args.file, hinted)
    advice = only_lines(say, reading.only, reading.left_out) + doubt_lines(say, reading.doubts)
    advice += suggestion_lines(say, reading.suggestions)
    if reading.refusal or not choice.only:
        advice += choice_lines(say, [it for it in reading.categories if it not in reading.left_out])
    if reading.refusal and advice:  # The advice may be the refusal's cure.
        print(*advice, sep="\n", file=sys.stderr)
    source, sheet = reading.roster_or_draw(), reading.sheet
    if isinstance(source, Draw):
        if choice != Choice():
            raise Refusal("no_columns")
        return *_from_saved(say, args, source, options), False

    assert sheet
    draw = make_draw(source, options, random_lot())
    notes = reading_lines(say, notes_under(source, options))
    notes += unused_lines(say, source, MAX_COLUMNS) + full_name_lines(say, source)
    notes += bye_lines(say, draw, source)
    is_header_a_guess = sheet.header and not any(column.word for column in sheet.columns)
    if sheet.is_title_a_guess or (is_header_a_guess and not typed and args.header is None):
        notes.append(say("suggest.no_header"))
    elif not (sheet.is_list or sheet.was_list or sheet.header or args.header is False):
        notes.append(say("suggest.header"))
    return draw, notes + advice, True


def _only(typed: str) -> tuple[str, str]:
    column, equals, value = typed.partition("=")
    if not equals:
        raise Refusal("only_how", typed=typed)
    return column, value


def _from_saved(
    say: Wording, args: Namespace, saved: Draw, options: DrawOptions
) -> tuple[Draw, list[str]]:
    if args.redraw:
        options = next_options(saved, options, args.format)
        roster = same_players(saved)
        notes = redraw_lines(say, saved, roster.players, options)
        draw = make_draw(roster, options, random_lot())
        return draw, notes + bye_lines(say, draw, roster)
    draw = make_draw(saved, options, random_lot())
    return draw, [] if args.format in (None, draw.format) else [say("suggest.redraw")]


def _listing(say: Wording, draw: Draw, notes: list[str], has_changed: bool) -> Iterator[str]:
    """After a change, the players are left out so that what happened stands out."""
    if has_changed:
        yield from (*notes, "")
        yield from progress_lines(say, draw) if draw.ready else standings_lines(say, draw)
    else:
        yield from (*heading_lines(say, draw), *notes, "")
        yield from (*player_lines(say, draw), "", *progress_lines(say, draw))
