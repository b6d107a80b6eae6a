"""The terminal's arguments. Numbers stay text here, to be refused in the user's language."""

from argparse import (
    SUPPRESS,
    Action,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
)
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any

from bot import __version__
from bot.text.phrases import round_titles
from bot.text.wording import ENGLISH, LANGUAGES, Wording
from core import Pairing
from core.bracket import Format
from core.draw.state import DrawState
from core.draw.typed_matches import enter_result, reopen

EXAMPLES = {
    "meet": "bracketbot meet 16 8 9",
    "path": "bracketbot path 16 3 --pairing seeded",
    "bracket": "bracketbot bracket 16 8 9 -o bracket.png",
    "draw": "bracketbot draw entries.csv --shuffle --save draw.bracket",
}


def parser() -> ArgumentParser:
    say = Wording()
    about = "When do we meet? With no command, runs the Discord bot."
    root = ArgumentParser("bracketbot", description=about, epilog=f"example: {EXAMPLES['meet']}")
    root.add_argument("--version", action="version", version=f"bracketbot {__version__}")
    root.add_argument("--lang", choices=LANGUAGES, default=ENGLISH, help=SUPPRESS)
    commands = root.add_subparsers(dest="command")

    def command(name: str, pairing: str = "option.pairing") -> ArgumentParser:
        summary, example = say(f"command.{name}"), f"example: {EXAMPLES[name]}"
        sub = commands.add_parser(name, help=summary, description=summary, epilog=example)
        sub.add_argument("--pairing", **_one_of(Pairing), help=say(pairing))
        sub.add_argument("--format", **_one_of(Format), help=say("option.format"))
        sub.set_defaults(format=Format.SINGLE)
        sub.add_argument("--json", action="store_true", help="Print JSON")
        sub.add_argument("--lang", choices=LANGUAGES, default=SUPPRESS, help="Reply language")
        return sub

    meet = command("meet")
    # argparse's own usage would suggest that more numbers can follow.
    meet.usage = "%(prog)s [options] [N A B]"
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
    bracket.add_argument("-o", "--output", metavar="PICTURE", help="The .png or .pdf file to write")

    draw = command("draw", pairing="option.draw_pairing")
    _add_draw_arguments(draw, say)
    _add_column_arguments(draw)
    _add_change_arguments(draw)
    return root


def _one_of(kind: type[StrEnum]) -> dict[str, Any]:
    """Returns the settings of an option that takes one of these values, and lists them if not."""

    def member(typed: str) -> StrEnum:
        if typed not in list(kind):
            raise ArgumentTypeError(f"choose {' or '.join(kind)}, not {typed!r}")
        return kind(typed)

    return {"type": member, "metavar": "|".join(kind)}


def _add_draw_arguments(draw: ArgumentParser, say: Wording) -> None:
    draw.add_argument("file", metavar="FILE", help="Entrants (text, CSV, .xlsx), or a saved draw")
    draw.add_argument("--title", metavar="TEXT", help=say("option.title"))
    draw.add_argument("--redraw", action="store_true", help="Draw a saved draw's players anew")
    draw.add_argument("--third-place", action="store_true", help=say("option.third_place"))
    draw.add_argument("--shuffle", action="store_true", help=say("option.shuffle"))
    draw.add_argument("--protect", metavar="K", help=say("option.protect"))
    draw.add_argument("--lot", metavar="N", help=say("option.lot"))
    draw.add_argument("-o", "--output", metavar="PICTURE", help="Also write a .png or .pdf file")
    question = draw.add_mutually_exclusive_group()
    question.add_argument("--meet", nargs=2, metavar=("A", "B"), help=say("command.meet"))
    question.add_argument("--path", nargs=1, metavar="A", help=say("command.path"))


def _add_column_arguments(draw: ArgumentParser) -> None:
    group = draw.add_argument_group("columns", "COL is a header, a number from 1, or none")
    roles = {
        "--name": "The players' names. Repeat it to join columns, such as first and last name",
        "--partner": "A doubles partner's name",
        "--team": "A lot keeps teammates apart. Repeat it to join several",
        "--seed": "Order by it, lowest first",
        "--rating": "Order by it, highest first",
    }
    for flag, text in roles.items():
        group.add_argument(flag, action="append", metavar="COL", help=text)
    only = (
        "Draw only the rows with this value, as in --only category=juniors. Repeat it to allow "
        "another value in that column, or to check another column too"
    )
    group.add_argument("--only", action="append", default=[], metavar="COL=VALUE", help=only)
    group.add_argument(
        "--sheet", metavar="NAME", help="Of a workbook (default: its first with rows)"
    )
    group.add_argument(
        "--encoding", metavar="NAME", help="Of text that is not Unicode, such as cp1250"
    )
    group.add_argument(
        "--header", action=BooleanOptionalAction, help="Whether the first row is a header"
    )


def _add_change_arguments(draw: ArgumentParser) -> None:
    """Each of these flags appends to `changes` a function that changes a DrawState."""
    group = draw.add_argument_group("changes", "These repeat, and apply in the order typed")

    def add(flag: str, method: Callable[..., None], text: str, *values: str) -> None:
        group.add_argument(
            flag,
            dest="changes",
            action=_Change,
            const=method,
            nargs=len(values),
            metavar=values,
            help=text,
        )

    add("--won", _won, "'Ida beat Max'; or a name alone, who wins their next match", "RESULT")
    add("--withdraw", DrawState.withdraw, "This player drops out", "NAME")
    add("--add", DrawState.add, "This player enters late", "NAME")
    add(
        "--rename", DrawState.rename, "This player keeps their place under a new name", "OLD", "NEW"
    )
    add("--reopen", reopen, "Take back a result, such as 7 or 'Ida v Max'", "MATCH")
    add("--undo", DrawState.undo, "Undo the last change")
    group.add_argument("--save", metavar="OUT", help="Write the draw, to carry on from it later")
    draw.set_defaults(changes=(), format=None)  # A saved draw must know if a format was asked for.


def _won(state: DrawState, line: str) -> None:
    enter_result(state, line, partial(round_titles, format=state.first_bracket.format))


class _Change(Action):
    def __call__(
        self, _: ArgumentParser, args: Namespace, values: Any, flag: str | None = None
    ) -> None:
        args.changes = (*args.changes, lambda state: self.const(state, *values))
