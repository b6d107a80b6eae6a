"""The work that needs no Discord, timed in this process."""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from bench import report
from bench.rivals import renumbering_loop
from bot.draws import DrawOptions, make_draw
from bot.picture import picture
from bot.text.draw import draw_reply
from bot.text.wording import Wording
from core import Bracket, Pairing, meeting_round, read_roster


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def roster(size: int, teams: int | None) -> bytes:
    """A form's export, in that many teams at random, or all different with None."""
    random = Random(size)
    rows = (
        f"Player {i},p{i}@example.org,Club {random.randrange(teams) if teams else i}"
        for i in range(size)
    )
    return "\r\n".join(["Name,Email,Club", *rows]).encode()


def rounds() -> None:
    print("The round, for the first and last player")
    timers = [
        timeit.Timer(f"solve({size}, 1, {size})", globals={"solve": solve})
        for solve, size in (
            (renumbering_loop, 2**20),
            (meeting_round, 2**20),
            (meeting_round, 2**53 - 1),
        )
    ]
    runs = [[timer.timeit(20_000) for timer in timers] for _ in range(25)]
    loop, core, huge = map(min, zip(*runs, strict=True))
    report("the core at 2^20", core / 20_000 * 1e9, "ns")
    report("the renumbering loop / the core, at 2^20", loop / core, "x", at_least=3)
    report("the core at 2^53 - 1 / at 2^20", huge / core, "x")


def pictures() -> None:
    print("A picture with two routes")
    work = partial(picture, "en", Bracket(64, Pairing.SEEDED), [1, 2])
    report("64 players, median of 9", median(seconds(work) for _ in range(9)), "s", at_most=0.3)


def rosters() -> None:
    print("Reading a roster")
    works = [partial(read_roster, roster(size, 60)) for size in (1000, 10_000)]
    small, large = map(median, zip(*(map(seconds, works) for _ in range(9)), strict=True))
    peaks = []
    for work in works:
        tracemalloc.start()
        work()
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    report("1,000 players", small, "s")
    report("10,000 / 1,000 players", large / small, "x")
    report("peak memory, 1,000 players", peaks[0], "MB")
    report("peak memory, 10,000 / 1,000 players", peaks[1] / peaks[0], "x")


def draw(data: bytes, protect: int, lot: int) -> float:
    options = DrawOptions(Pairing.SEEDED, protect=protect, lot=lot)
    return seconds(lambda: draw_reply(Wording(), make_draw(data, options)))


def lots() -> None:
    print("A draw by lot, from the file to the post's text; 16 protected, median of 15 lots")
    for name, teams in (("60 teams", 60), ("one team", 1), ("all different", None)):
        files = [roster(size, teams) for size in (1000, 10_000)]
        runs = [[draw(data, 16, lot) for data in files] for lot in range(15)]
        small, large = zip(*runs, strict=True)
        report(f"{name}: 1,000 players", median(small), "s", at_most=1)
        report(f"{name}: 10,000 / 1,000 players", median(large) / median(small), "x", at_most=15)
        report(f"{name}: the slowest lot of 10,000", max(large), "s")
    report(
        "10,000 players in 2 teams, 5,000 protected, 1 lot", draw(roster(10_000, 2), 5000, 0), "s"
    )


def main() -> None:
    rounds()
    pictures()
    rosters()
    lots()
