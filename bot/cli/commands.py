"""What each terminal command prints."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.cli.inputs import integer, question, questions_on_stdin, roster_file
from bot.draws import DrawOptions, make_draw
from bot.picture import picture
from bot.text.bracket import MAX_PICTURED, bracket_reply
from bot.text.draw import draw_json, draw_reply, lot_lines, named_reply
from bot.text.meet import meet_json, meet_reply
from bot.text.path import path_json, path_reply
from bot.text.wording import Wording
from core import Bracket, Pairing, Refusal, meeting_round
from core.players import find_player


def meet_command(say: Wording, args: Namespace) -> Iterator[str]:
    pairing = args.pairing or Pairing.ADJACENT
    for size, a, b in [question(args.numbers)] if args.numbers else questions_on_stdin():
        if args.json:
            yield json.dumps(meet_json(Bracket(size, pairing), a, b))
        elif args.numbers:
            yield meet_reply(say, size, a, b, args.pairing)
        else:
            yield str(meeting_round(size, a, b, pairing))


def path_command(say: Wording, args: Namespace) -> Iterator[str]:
    bracket, player = Bracket(integer(args.n), args.pairing or Pairing.ADJACENT), integer(args.a)
    yield json.dumps(path_json(bracket, player)) if args.json else path_reply(say, bracket, player)


def bracket_command(say: Wording, args: Namespace) -> Iterator[str]:
    bracket = Bracket(integer(args.n), args.pairing or Pairing.ADJACENT)
    routes = [integer(player) for player in (args.a, args.b) if player is not None]
    reply = bracket_reply(say, bracket.size, routes, args.pairing)
    _write(args.output, picture(say.language, bracket, routes))
    yield reply


def draw_command(say: Wording, args: Namespace) -> Iterator[str]:
    protect, lot = (None if it is None else integer(it) for it in (args.protect, args.lot))
    options = DrawOptions(args.pairing or Pairing.SEEDED, args.shuffle, protect, lot)
    draw = make_draw(roster_file(args.file), options)
    if args.output and draw.bracket.size > MAX_PICTURED:
        print(say("draw.no_picture", limit=MAX_PICTURED), file=sys.stderr)
    elif args.output:
        _write(args.output, picture(say.language, draw.bracket, players=draw.players))

    typed = args.meet or args.path
    if typed and args.json:
        numbers = [find_player(draw.names, text) for text in typed]
        yield json.dumps((meet_json if args.meet else path_json)(draw.bracket, *numbers))
    elif typed:
        yield named_reply(say, draw.names, options.pairing, typed)
        yield from lot_lines(say, draw)
    elif args.json:
        yield json.dumps(draw_json(draw), ensure_ascii=False)
    else:
        yield draw_reply(say, draw) + "\n"
        for number, player in enumerate(draw.players, 1):
            yield f"{number}. {player.name}" + (f" ({player.team})" if player.team else "")


def _write(file: str, data: bytes) -> None:
    try:
        Path(file).write_bytes(data)
    except OSError as error:
        raise Refusal("cannot_write", file=file, cause=str(error.strerror)) from None


COMMANDS = {
    "meet": meet_command,
    "path": path_command,
    "bracket": bracket_command,
    "draw": draw_command,
}
