"""What each terminal command prints."""

import json
from argparse import Namespace
from collections.abc import Iterator

from bot.cli.inputs import question, questions_on_stdin
from bot.replies.meet import meet_json, meet_reply
from bot.wording import Wording
from core import Bracket, Pairing, meeting_round


def meet(say: Wording, args: Namespace) -> Iterator[str]:
    pairing = Pairing(args.pairing or Pairing.ADJACENT)
    for size, a, b in [question(args.numbers)] if args.numbers else questions_on_stdin():
        if args.json:
            yield json.dumps(meet_json(Bracket(size, pairing), a, b))
        elif args.numbers:
            yield meet_reply(say, size, a, b, pairing if args.pairing else None)
        else:
            yield str(meeting_round(size, a, b, pairing))


COMMANDS = {"meet": meet}
