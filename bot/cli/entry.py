"""Runs a command line and turns its outcome into an exit code."""

import io
import os
import sys
from collections.abc import Sequence

from bot.cli.arguments import parser
from bot.exits import ExitCode
from bot.text.wording import Wording
from core import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no "→" and no Hangul.
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    args = parser().parse_args(argv)
    if args.command is None:  # Neither the bot nor the terminal loads the other's code.
        from bot.service.lifecycle import run

        return run()

    from bot.cli.commands import bracket_command, meet_command, path_command
    from bot.cli.draw import draw_command

    commands = {
        "meet": meet_command,
        "path": path_command,
        "bracket": bracket_command,
        "draw": draw_command,
    }
    say = Wording(args.lang, markdown=False, in_terminal=True)
    try:
        for answer in commands[args.command](say, args):
            print(answer)
    except Refusal as refusal:
        print(say.refusal(refusal), file=sys.stderr)
        return ExitCode.USAGE
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:  # Standard input is closed, or the disk is full.
        print(error, file=sys.stderr)
        return ExitCode.FAILURE
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    return ExitCode.OK
