"""Reading the arguments, standard input and a roster file."""

import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from core import Refusal
from core.decoding import unicode_encoding
from core.roster import MAX_BYTES

MAX_INTEGER = 2**53 - 1  # Discord's largest, so that both front ends take the same questions
MAX_LINE = 10_000


def integer(text: str) -> int:
    if not re.fullmatch(r"\s*[+-]?\d+\s*", text):
        raise Refusal("not_a_number", text=text)
    number = Decimal(text)  # int() gives up on very long numbers
    if not -MAX_INTEGER <= number <= MAX_INTEGER:
        raise Refusal("past_limit", text=text, limit=MAX_INTEGER)
    return int(number)


def question(words: Sequence[str]) -> tuple[int, int, int]:
    numbers = [integer(word) for word in words]
    if len(numbers) != 3:
        raise Refusal("three_numbers", count=len(numbers))
    return numbers[0], numbers[1], numbers[2]


def questions_on_stdin() -> Iterator[tuple[int, int, int]]:
    with open(0, "rb", closefd=False) as data:
        text = io.TextIOWrapper(data, unicode_encoding(data.peek(2)), errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            try:
                if len(line.rstrip("\n")) > MAX_LINE:
                    raise Refusal("long_line", limit=MAX_LINE)
                if words := line.replace("\ufeff", " ").split():  # files joined with cat
                    yield question(words)
            except Refusal as refusal:
                refusal.line = number
                raise


def roster_file(file: str) -> bytes:
    try:
        with open(file, "rb") as data:
            return data.read(MAX_BYTES + 1)  # just enough to be refused
    except OSError as error:
        raise Refusal("cannot_read", file=file, cause=str(error.strerror)) from None
