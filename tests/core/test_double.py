from collections import defaultdict
from itertools import permutations
from random import Random

import pytest

from core import Bracket, Pairing, Refusal
from core.answers import solve, solve_path
from core.bracket import Format
from core.engine.lookahead import numbered_lookahead
from tests.core import played


def double(size, pairing=None):
    return Bracket.asked(size, pairing, Format.DOUBLE)


def written_out(size):
    """Each match as "W1 4-5": its side and round, then seeds, or w or l and a match's number."""
    numbering = numbered_lookahead(double(size)).numbering

    def slot(at):
        kind, source = numbering.feeds[at]
        return (
            numbering.player_on[source]
            if kind == "line"
            else f"{kind[0]}{numbering.numbers[source]}"
        )

    rounds = {index: numbering.round_of(index) for index in numbering.numbers}
    return ", ".join(
        f"{side[0].upper()}{round_} {slot(2 * index)}-{slot(2 * index + 1)}"
        for index, (side, round_, _) in rounds.items()
    )


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (2, "W1 1-2, F1 w1-l1, F2 w2-l2"),
        (3, "W1 2-3, W2 1-w1, L1 l2-l1, F1 w2-w3, F2 w4-l4"),
        (4, "W1 1-4, W1 2-3, L1 l1-l2, W2 w1-w2, L2 l4-w3, F1 w4-w5, F2 w6-l6"),
        (
            6,
            "W1 4-5, W1 3-6, W2 1-w1, W2 2-w2, L1 l4-l1, L1 l3-l2, L2 w5-w6, W3 w3-w4, L3 l8-w7, "
            "F1 w8-w9, F2 w10-l10",
        ),
    ],
)
def test_small_layouts(size, expected):
    assert written_out(size) == expected


@pytest.mark.parametrize(
    ("size", "a", "b", "expected"),
    [
        (16, 4, 5, (2, 1, 5)),
        (16, 7, 9, (4, 3, None)),
        (23, 10, 23, (1, None, 4)),
        (23, 6, 12, (5, 3, None)),
    ],
)
def test_worked_meetings(size, a, b, expected):
    answer = solve(size, a, b, format=Format.DOUBLE)
    assert (answer.round.number, answer.others.first, answer.others.rematch) == expected


def test_the_worked_path():
    ahead = solve_path(double(23), 12)
    assert [step.drops_to.number for step in ahead.steps] == [1, 1, 3, 5, 7]
    run = [(match.opponent, match.won) for match in ahead.run.matches]
    assert run == [(21, True), (5, False), (18, True), (13, True), (6, False)]
    assert ahead.run.place == (9, True)


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("size", range(2, 9))
def test_against_every_outcome(size, pairing):
    earliest, drops = defaultdict(list), defaultdict(set)
    for log in played.every_double(size, pairing):
        met, dropped = set(), {}
        for side, round_, winner, loser in log:
            pair = frozenset((winner, loser))
            if side == "losers":
                earliest[pair, pair in met].append(round_)
            for player in pair & dropped.keys():
                drops[player, dropped.pop(player)].add((side, round_))
            if side == "winners":
                dropped[loser] = round_
            met.add(pair)

    for a, b in permutations(range(1, size + 1), 2):
        others = solve(size, a, b, pairing, Format.DOUBLE).others
        expected = [
            min(earliest[frozenset((a, b)), again], default=None) for again in (False, True)
        ]
        assert [others.first, others.rematch] == expected
    for player in range(1, size + 1):
        for step in solve_path(double(size, pairing), player).steps:
            assert drops[player, step.round.number] == (
                {step.drops_to[:2]} if step.count else set()
            )


@pytest.mark.parametrize("size", [2, 3, 5, 13, 23, 41, 64, 100, 260])
def test_projections_against_a_played_tournament(size):
    log = played.play_double(size, "seeded", lambda side, stage, x, y: x < y)
    eliminated = {loser: (side == "final", at) for side, at, _, loser in log if side != "winners"}
    for player in range(1, size + 1):
        run = solve_path(double(size), player).run
        mine = [(side, at, x + y - player) for side, at, x, y in log if player in (x, y)]
        assert [(*match.round[:2], match.opponent) for match in run.matches] == mine
        later = [it for it in eliminated.values() if player > 1 and it > eliminated[player]]
        assert run.place.number == (len(later) + 2 if player > 1 else 1)
    for a, b in (Random(it).sample(range(1, size + 1), 2) for it in range(50)):
        projected = solve(size, a, b, format=Format.DOUBLE).others.projected
        assert [it[:2] for it in projected] == [it[:2] for it in log if {a, b} == set(it[2:])]


def test_only_seeded_brackets_are_projected():
    assert solve_path(double(8, Pairing.ADJACENT), 1).run is None
    assert solve(8, 1, 2, Pairing.ADJACENT, Format.DOUBLE).others.projected is None


def test_the_limit():
    assert solve(1024, 1, 2, format=Format.DOUBLE).round.number == 10
    with pytest.raises(Refusal, match="too_big_for_double"):
        solve(1025, 1, 2, format=Format.DOUBLE)
