"""What each terminal command prints."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.cli.inputs import integer, question, questions_on_stdin
from bot.picture import picture
from bot.replies.bracket import bracket_reply
from bot.replies.meet import meet_json, meet_reply
from bot.replies.path import path_json, path_reply
from bot.wording import Wording
from core import Bracket, Pairing, Refusal, meeting_round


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


def _write(file: str, data: bytes) -> None:
    try:
        Path(file).write_bytes(data)
    except OSError as error:
        raise Refusal("cannot_write", file=file, cause=str(error.strerror)) from None


COMMANDS = {"meet": meet_command, "path": path_command, "bracket": bracket_command}
