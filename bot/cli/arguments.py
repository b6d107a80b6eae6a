"""The terminal's arguments. Numbers stay text here, to be refused in the user's language."""

from argparse import SUPPRESS, ArgumentParser

from bot import __version__
from bot.text.wording import ENGLISH, LANGUAGES, Wording
from core import Pairing


def parser() -> ArgumentParser:
    say = Wording()
    root = ArgumentParser(
        prog="bracketbot", description="When do we meet? With no command, runs the Discord bot."
    )
    root.add_argument("--version", action="version", version=f"bracketbot {__version__}")
    root.add_argument("--lang", choices=LANGUAGES, default=ENGLISH, help=SUPPRESS)
    commands = root.add_subparsers(dest="command")

    def command(name: str, pairing: str = "option.pairing") -> ArgumentParser:
        summary = say(f"command.{name}")
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.add_argument("--pairing", type=Pairing, metavar="adjacent|seeded", help=say(pairing))
        sub.add_argument("--lang", choices=LANGUAGES, default=SUPPRESS, help="Reply language")
        return sub

    meet = command("meet")
    meet.add_argument(
        "numbers",
        nargs="*",
        metavar="N A B",
        help="Number of players, then the two players. Without them, reads such lines from "
        "standard input and prints the round for each",
    )

    path = command("path")
    path.add_argument("n", metavar="N", help=say("option.n"))
    path.add_argument("a", metavar="A", help=say("option.player"))

    bracket = command("bracket")
    bracket.add_argument("n", metavar="N", help=say("option.n"))
    bracket.add_argument("a", metavar="A", nargs="?", help=say("option.route_a"))
    bracket.add_argument("b", metavar="B", nargs="?", help=say("option.route_b"))
    bracket.add_argument("-o", "--output", metavar="PNG", required=True, help="File to write")

    draw = command("draw", pairing="option.draw_pairing")
    draw.add_argument("file", metavar="FILE", help="A text or CSV file of names, in seed order")
    draw.add_argument("--shuffle", action="store_true", help=say("option.shuffle"))
    draw.add_argument("--protect", metavar="K", help=say("option.protect"))
    draw.add_argument("--lot", metavar="N", help=say("option.lot"))
    draw.add_argument("-o", "--output", metavar="PNG", help="Also write the picture")
    question = draw.add_mutually_exclusive_group()
    question.add_argument("--meet", nargs=2, metavar=("A", "B"), help=say("command.meet"))
    question.add_argument("--path", nargs=1, metavar="A", help=say("command.path"))

    for sub in (meet, path, draw):
        sub.add_argument("--json", action="store_true", help="Print JSON")
    return root
