"""The work that needs no Discord, timed in this process."""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import openpyxl

from bench import report
from bot.chance import random_lot
from bot.files.opening import open_file
from bot.picture.lazy import picture, printout
from bot.picture.scene import bracket_scene, draw_scene
from bot.posts.post import compose
from bot.service.tuning import tune_interpreter
from bot.text.draw import post_text
from bot.text.meet import meet_reply
from bot.text.path import path_reply
from bot.text.wording import Wording
from core import Bracket, Pairing, read_roster
from core.answers import solve, solve_path
from core.bracket import Format
from core.draw import Draw
from core.draw.making import DrawOptions, make_draw
from core.draw.record import read_record, write_record
from core.engine.lookahead import numbered_lookahead
from core.engine.matches import match_list
from core.roster.columns import Choice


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


def typical(work: Callable[[], object]) -> float:
    return median(seconds(work) for _ in range(9))


def in_turn(works: list[Callable[[], object]]) -> list[float]:
    """The median of 9 for each. Taking turns gives them the same share of the machine's moods."""
    return list(map(median, zip(*(map(seconds, works) for _ in range(9)), strict=True)))


def drawn(data: bytes, **options: object) -> Draw:
    roster = open_file(data, "", Choice()).roster_or_draw()
    return make_draw(roster, DrawOptions(**options), random_lot())


def played(draw: Draw, matches: int) -> Draw:
    state = draw.replay()
    while len(state.changes) < matches and (ready := state.tournament.ready()):
        for winner, _ in list(ready.values())[: matches - len(state.changes)]:
            state.win(f"Player {winner - 1}")
    return draw.after(state)


def pictures() -> None:
    print("Pictures and prints, median of 9")
    double, large = (drawn(roster(it, 8), format=Format.DOUBLE) for it in (64, 256))
    scenes = {
        "128 numbered, two routes": bracket_scene(Bracket(128, Pairing.SEEDED), [1, 2]),
        "64 in double, whole and half played": draw_scene(played(double, 63)),
        "the same, at its end": draw_scene(played(double, 126)),
        "two players' ways among 10,000": draw_scene(drawn(roster(10_000, 8)), [1, 2]),
    }
    for name, scene in scenes.items():
        report(name, typical(partial(picture, "en", scene)), "s", at_most=0.3)
    scene = draw_scene(played(large, 510))
    report(
        "a PDF of 256 in double, all played",
        typical(partial(printout, "en", scene)),
        "s",
        at_most=3,
    )


def double_questions() -> None:
    print("Double elimination among 1,024, with nothing cached; median of 9")
    bracket = Bracket(1024, Pairing.SEEDED, Format.DOUBLE)
    questions = {
        "/meet": lambda: meet_reply(Wording(), solve(1024, 1, 2, format=Format.DOUBLE)),
        "/path": lambda: path_reply(Wording(), solve_path(bracket, 1)),
    }

    def cold(question: Callable[[], str]) -> float:
        match_list.cache_clear()
        numbered_lookahead.cache_clear()
        return seconds(question)

    for name, question in questions.items():
        report(name, median(cold(question) for _ in range(9)) * 1e3, "ms", at_most=20)


def events() -> None:
    print("An event under way, median of 9")
    halfway = played(drawn(roster(64, 8), format=Format.DOUBLE), 63)
    record, (winner, _) = write_record(halfway), next(iter(halfway.ready.values()))

    def one_result() -> None:
        state = (draw := read_record(record)).replay()
        state.win(f"#{winner}")
        compose(draw.after(state))

    report("a result among 64, double, record to picture", typical(one_result), "s", at_most=0.5)
    records = [write_record(played(drawn(roster(size, 60)), size)) for size in (1000, 10_000)]

    def replay(data: bytes) -> None:
        match_list.cache_clear()
        assert not read_record(data).ready

    small, large = in_turn([partial(replay, data) for data in records])
    report("reading and replaying a finished 10,000", large, "s", at_most=1)
    report("10,000 / 1,000 players", large / small, "x")


def workbooks() -> None:
    print("A workbook of 10,000 rows, from the file to the draw")
    for columns in (5, 40):
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        sheet.append(["Name", "Club", *(f"Question {it}" for it in range(2, columns))])
        for row in range(10_000):
            sheet.append(
                [f"Player {row}", f"Club {row % 60}", *(row + it for it in range(2, columns))]
            )
        book.save(saved := io.BytesIO())
        report(f"{columns} columns", seconds(partial(drawn, saved.getvalue())), "s", at_most=3)


def rosters() -> None:
    print("Reading a roster")
    works = [partial(read_roster, roster(size, 60)) for size in (1000, 10_000)]
    small, large = in_turn(works)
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
    return seconds(lambda: post_text(Wording(), drawn(data, protect=protect, lot=lot), []))


def lots() -> None:
    print("A draw by lot, from the file to the post's text; 16 protected, median of 15 lots")
    for name, teams in (("60 teams", 60), ("one team", 1), ("all different", None)):
        files = [roster(size, teams) for size in (1000, 10_000)]
        runs = [[draw(data, 16, lot) for data in files] for lot in range(15)]
        small, large = zip(*runs, strict=True)
        report(f"{name}: 1,000 players", median(small), "s", at_most=1)
        report(f"{name}: 10,000 / 1,000 players", median(large) / median(small), "x", at_most=15)
        report(f"{name}: the slowest lot of 10,000", max(large), "s")


def main() -> None:
    tune_interpreter()  # as the bot does
    for section in (pictures, double_questions, events, rosters, workbooks, lots):
        section()
