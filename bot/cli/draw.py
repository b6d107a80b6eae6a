"""The draw command: read a sheet or a saved draw, change it, then answer and write."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from bot.chance import random_lot
from bot.cli.documents import draw_json, meet_json, path_json
from bot.cli.inputs import file_bytes, integer
from bot.cli.outputs import is_pdf, write_picture, write_whole
from bot.files.opening import open_file
from bot.picture.scene import MAX_PRINTED, draw_scene
from bot.text.changes import news_lines
from bot.text.draw import answer_text, heading_lines, lot_lines
from bot.text.listing import player_lines, progress_lines
from bot.text.roster import doubt_lines, reading_lines, suggestion_lines, unused_lines
from bot.text.wording import Wording
from core import Refusal
from core.answers import MeetAnswer
from core.draw import Draw
from core.draw.changes import Added
from core.draw.making import DrawOptions, make_draw
from core.draw.record import write_record
from core.draw.state import Effect
from core.roster.columns import Choice, Role
from core.roster.structure import MAX_COLUMNS


def draw_command(say: Wording, args: Namespace) -> Iterator[str]:
    if args.output:
        is_pdf(args.output)
    draw, notes = _read(say, args)
    if args.changes:
        state = draw.replay()
        for change in args.changes:
            change(state)
        draw = draw.after(state)
        # What they typed needs no repeating, but its consequences do.
        news = [
            (effect, applied)
            for effect, applied in state.news
            if effect is not Effect.MADE or isinstance(applied.change, Added)
        ]
        notes += news_lines(say, draw, news)
    routes = [draw.find(typed) for typed in args.meet or args.path or ()]
    notes += _write(say, args, draw, routes)

    if not routes and not args.json:
        yield from _listing(say, draw, notes)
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


def _read(say: Wording, args: Namespace) -> tuple[Draw, list[str]]:
    """Returns the draw, and notes on how its sheet was read."""
    protect, lot = (None if it is None else integer(it) for it in (args.protect, args.lot))
    options = DrawOptions(
        args.pairing, args.shuffle, protect, lot, args.format, args.title or None, args.third_place
    )
    typed = {role: getattr(args, role) for role in Role if getattr(args, role)}
    choice = Choice(typed, args.header, args.sheet, args.encoding)
    reading = open_file(file_bytes(args.file), args.file, choice)
    advice = doubt_lines(say, reading.doubts) + suggestion_lines(say, reading.suggestions)
    if reading.refusal and advice:
        print(*advice, sep="\n", file=sys.stderr)
    entrants, sheet = reading.roster_or_draw(), reading.sheet
    if isinstance(entrants, Draw) or not sheet:
        if choice != Choice():
            raise Refusal("already_drawn")
        return make_draw(entrants, options, random_lot()), []
    if args.save and os.path.isfile(args.save) and os.path.samefile(args.save, args.file):
        raise Refusal("would_overwrite", file=args.save)

    draw = make_draw(entrants, options, random_lot())
    notes = reading_lines(say, draw.notes) + unused_lines(say, entrants, MAX_COLUMNS)
    is_header_a_guess = sheet.header and not any(column.word for column in sheet.columns)
    if sheet.is_title_a_guess or (is_header_a_guess and not typed and args.header is None):
        notes.append(say("suggest.no_header"))
    elif not (sheet.is_list or sheet.was_list or sheet.header or args.header is False):
        notes.append(say("suggest.header"))
    return draw, notes + advice


def _write(say: Wording, args: Namespace, draw: Draw, routes: list[int]) -> list[str]:
    """Writes the files that were asked for, the record last. Returns notes on those not written."""
    record = write_record(draw) if args.save else None
    if args.output and not write_picture(args.output, say.language, draw_scene(draw, routes)):
        print(say("suggest.no_picture", limit=MAX_PRINTED), file=sys.stderr)
    if record:
        write_whole(args.save, record)
    return [say("suggest.save")] if args.changes and not args.save else []


def _listing(say: Wording, draw: Draw, notes: list[str]) -> Iterator[str]:
    yield from heading_lines(say, draw)
    yield from notes
    yield ""
    yield from player_lines(say, draw)
    if draw.has_begun:
        yield ""
        yield from progress_lines(say, draw)
