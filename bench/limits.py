"""The costliest inputs that we know of inside the limits, each in a process of its own."""

import io
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import report
from bot.cli import main as terminal

MIB = 2**20
KANA = "\uff76\uff9e" * 40  # half-width, and slow to compose


def lines(row: Callable[[int], str], count: int, header: str = "") -> bytes:
    return (header + "\n".join(map(row, range(count)))).encode()


def hangul(start: int) -> str:
    return "".join(chr(0xAC00 + (start * 100 + it) * 7 % 11_172) for it in range(100))


# What it is, how to make it, and the arguments after the file.
FILES: dict[str, tuple[Callable[[], bytes], str]] = {
    "5 MiB of '€ ,' on one line": (lambda: "€ ,".encode("cp1252") * (5 * MIB // 3), ""),
    "5 MiB on one line, with an emoji": (lambda: "🔥".encode() + b"a " * (5 * MIB // 2 - 2), ""),
    "2,500 names of 990 combining marks": (
        lambda: lines(lambda i: f"{i}a" + "\u0301" * 495 + "\u0316" * 495, 2500),
        "",
    ),
    "5,000 lines of a@a-a-a-…": (lambda: lines(lambda _: "a@" + "a-" * 495, 5000), ""),
    "10,000 rows of 255 cells of U+007F": (lambda: lines(lambda _: "\x7f," * 255, 10_000), ""),
    "10,000 names, each beside 254 cells": (
        lambda: lines(lambda i: f"p{i}" + ",x" * 254, 10_000, "name" + ",x" * 254 + "\n"),
        "",
    ),
    "200 rows of 499 cells of 20 ticked boxes": (
        lambda: lines(
            lambda i: f"p{i}" + f"\t{'a;' * 19}{i % 199}x" * 499, 200, "name" + "\tx" * 499 + "\n"
        ),
        "",
    ),
    "10,000 names, each with 60 addresses": (
        lambda: lines(lambda i: f"p{i}" + " a@b.c" * 60, 10_000),
        "",
    ),
    "100,000 spare rows of 50 cells": (
        lambda: lines(lambda _: "1" + "," * 49, 99_990, "name2,name" + ",x" * 48 + "\n"),
        "",
    ),
    "a failed look-up among 10,000 × 95 U+FDFA": (
        lambda: lines(lambda i: "\ufdfa" * 95 + f"{i:05}", 10_000),
        "--path " + "\ufdfb" * 100,
    ),
    "a failed look-up among 10,000 × 80 kana": (
        lambda: lines(lambda i: f"{KANA}{i},{KANA}{i}", 10_000, "name,team\n"),
        "--path x",
    ),
    "5 MiB of Markdown in a table": (
        lambda: lines(lambda i: f"|p{i}|" + "[*_`a" * 100 + "|", 10_000, "|name|x|\n|---|---|\n"),
        "",
    ),
    "10,000 lines that end in a number": (
        lambda: lines(lambda i: f"p{i}" + " - a:1-1" * 11 + " 5", 10_000),
        "",
    ),
    "a picture of 128 with 100 Hangul each": (
        lambda: lines(lambda i: f"{hangul(i)},{hangul(i + 128)}", 128, "name,team\n"),
        "-o out.png",
    ),
    "a 10 MiB record of empty lists": (lambda: b'{"a":[' + b"[]," * (10 * MIB // 3 - 4), ""),
}


def measure(arguments: list[str]) -> None:
    before, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        terminal(["draw", "in", *arguments])
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(time.perf_counter() - started, grown * 1024 / 1e6)


def main() -> None:
    print("Costly files, through the terminal: the time, and the growth in peak resident memory")
    for name, (make, arguments) in FILES.items():
        with TemporaryDirectory() as folder:
            Path(folder, "in").write_bytes(make())
            # Through a shell, or the child would start out with this process's peak.
            command = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-m", "bench.limits"]
            output = subprocess.check_output([*command, *arguments.split()], cwd=folder)
        seconds, megabytes = map(float, output.split())
        report(name, seconds, "s", at_most=2)
        report("", megabytes, "MB", at_most=100)


if __name__ == "__main__":
    measure(sys.argv[1:])
