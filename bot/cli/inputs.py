"""Reading the arguments, standard input and files."""

import io
import json
import re
from collections.abc import Iterator
from decimal import Decimal

from core import Refusal
from core.draw.record import MAX_RECORD_BYTES

MAX_INTEGER = 2**53 - 1  # This is Discord's limit, so both front ends take the same questions.
MAX_LINE = 10_000


def integer(text: str) -> int:
    if not re.fullmatch(r"\s*[+-]?\d+\s*", text):
        raise Refusal("not_a_number", text=text)
    number = Decimal(text)  # int() refuses very long numbers.
    if not -MAX_INTEGER <= number <= MAX_INTEGER:
        raise Refusal("past_limit", text=text, limit=MAX_INTEGER)
    return int(number)


def question(text: str) -> tuple[int, int, int]:
    """Reads n, a and b. Spaces and commas cannot mix, or "1,000 20" would be three numbers."""
    words = (
        [it.strip() for it in text.rstrip().rstrip(",").split(",")] if "," in text else text.split()
    )
    numbers = [integer(word) for word in words]
    if len(numbers) != 3:
        raise Refusal("three_numbers", count=len(numbers))
    return numbers[0], numbers[1], numbers[2]


def questions_on_stdin() -> Iterator[tuple[int, int, int]]:
    with open(0, "rb", closefd=False) as data:
        encoding = json.detect_encoding(data.peek(4))  # PowerShell writes UTF-16.
        text = io.TextIOWrapper(data, encoding, errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            try:
                if len(line.rstrip("\n")) > MAX_LINE:
                    raise Refusal("long_line", limit=MAX_LINE)
                if line := line.replace("\ufeff", " ").strip():  # Joined files have several BOMs.
                    yield question(line)
            except Refusal as refusal:
                refusal.line = number
                raise


def file_bytes(file: str) -> bytes:
    try:
        with open(file, "rb") as data:
            return data.read(MAX_RECORD_BYTES + 1)  # One byte over the limit gets the file refused.
    except OSError as error:
        raise Refusal("cannot_read", file=file, cause=str(error.strerror)) from None
