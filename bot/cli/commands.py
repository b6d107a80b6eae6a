"""What the commands about numbered players print."""

import json
from argparse import Namespace
from collections.abc import Iterator

from bot.cli.documents import bracket_json, meet_json, path_json
from bot.cli.inputs import integer, question, questions_on_stdin
from bot.cli.outputs import is_pdf, write_picture
from bot.picture.scene import bracket_scene
from bot.text.bracket import caption
from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core import Bracket, Refusal, meeting_round
from core.answers import solve, solve_path, solve_routes
from core.engine.lookahead import numbered_lookahead


def meet_command(say: Wording, args: Namespace) -> Iterator[str]:
    for size, a, b in [question(" ".join(args.numbers))] if args.numbers else questions_on_stdin():
        if args.json or args.numbers:
            answer = solve(size, a, b, args.pairing, args.format)
            yield json.dumps(meet_json(answer)) if args.json else meet_reply(say, answer)
        else:
            pairing = Bracket.asked(size, args.pairing, args.format).pairing
            yield str(meeting_round(size, a, b, pairing))


def path_command(say: Wording, args: Namespace) -> Iterator[str]:
    answer = solve_path(Bracket.asked(integer(args.n), args.pairing, args.format), integer(args.a))
    yield json.dumps(path_json(answer)) if args.json else path_reply(say, answer)


def bracket_command(say: Wording, args: Namespace) -> Iterator[str]:
    if not args.output and not args.json:
        raise Refusal("no_output")
    bracket = Bracket.asked(integer(args.n), args.pairing, args.format)
    routes = [integer(player) for player in (args.a, args.b) if player is not None]
    scene = bracket_scene(bracket, routes, is_pdf(args.output)) if args.output else None
    lookahead, answer = numbered_lookahead(bracket), solve_routes(bracket, routes, args.pairing)
    if scene:
        write_picture(say, args.output, scene)
    yield (
        json.dumps(bracket_json(lookahead.numbering))
        if args.json
        else caption(say, lookahead, answer)
    )
