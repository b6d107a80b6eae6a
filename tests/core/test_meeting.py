from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Bracket, Pairing, meet, meeting_round
from tests.core import played
from tests.core.strategies import pairs


def renumber_until_equal(a, b):
    rounds = 0
    while a != b:
        a, b, rounds = (a + 1) // 2, (b + 1) // 2, rounds + 1
    return rounds


def stop_at_odd_and_successor(a, b):
    low, high, rounds = min(a, b), max(a, b), 1
    while not (low % 2 and high == low + 1):
        low, high, rounds = (low + 1) // 2, (high + 1) // 2, rounds + 1
    return rounds


def halve_from_the_top(rounds, a, b):
    half = 2 ** (rounds - 1)
    if (a > half) != (b > half):
        return rounds
    return halve_from_the_top(rounds - 1, *((a - half, b - half) if a > half else (a, b)))


def fold_seeds(rounds, a, b):
    """A winner takes over the better seed of the match, until both hold the same one."""
    for number in range(1, rounds + 1):
        total = 2 ** (rounds - number + 1) + 1
        a, b = min(a, total - a), min(b, total - b)
        if a == b:
            return number


@pytest.mark.parametrize(
    ("n", "a", "b", "expected"),
    [  # Baekjoon 1057 and Programmers 12985
        (16, 1, 2, 1),
        (16, 8, 9, 4),
        (1000, 20, 31, 4),
        (65536, 1000, 35000, 16),
        (60000, 101, 891, 10),
        (8, 4, 7, 3),
    ],
)
def test_published_answers(n, a, b, expected):
    assert meeting_round(n, a, b) == meet(Bracket(n), a, b).round == expected


def test_ncaa_region():
    rounds = {(1, 16): 1, (6, 11): 1, (1, 9): 2, (4, 5): 2}
    rounds |= {(6, 7): 3, (5, 8): 3, (1, 2): 4, (15, 16): 4}
    assert {pair: meeting_round(16, *pair, Pairing.SEEDED) for pair in rounds} == rounds


@pytest.mark.parametrize(
    "order", ["1 8 4 5 2 7 3 6", "1 16 8 9 4 13 5 12 2 15 7 10 3 14 6 11", "1 - 4 5 2 - 3 6"]
)
def test_standard_seed_orders(order):
    lines = {int(seed): line for line, seed in enumerate(order.split(), 1) if seed != "-"}
    assert {seed: Bracket(len(lines), Pairing.SEEDED).line(seed) for seed in lines} == lines


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize(
    ("n", "a", "b", "reason"),
    [
        (5, 1, 7, "no_such_player"),
        (5, 0, 1, "no_such_player"),
        (5, 7, 7, "no_such_player"),
        (8, 3, 3, "same_player"),
        (2, 2, 2, "same_player"),
        (1, 1, 1, "too_few_players"),
        (-4, 1, 2, "too_few_players"),
    ],
)
def test_never(n, a, b, reason, pairing):
    meeting = meet(Bracket(n, pairing), a, b)
    assert (meeting.round, meeting.paths, meeting.reason) == (-1, (), reason)
    assert meeting_round(n, a, b, pairing) == -1


@pytest.mark.parametrize("pairing", Pairing)
def test_every_pair_against_a_played_tournament(pairing):
    for size in [*range(2, 22), 32, 33]:
        bracket, rounds = Bracket(size, pairing), played.play(size, pairing, ())
        assert bracket.rounds == len(rounds)
        assert bracket.byes == sum(None in match for matches in rounds for match in matches)
        for a, b in permutations(range(1, size + 1), 2):
            meeting = meet(bracket, a, b)
            steps = [
                [(position, at in path.byes) for at, position in enumerate(path.positions, 1)]
                for path in meeting.paths
            ]
            assert (meeting.round, steps) == played.meeting(size, pairing, a, b)


@given(pairs())
def test_known_methods_agree_up_to_the_limit(case):
    size, a, b = case
    rounds = renumber_until_equal(1, size)
    assert Bracket(size).rounds == rounds
    assert (
        meeting_round(size, a, b)
        == renumber_until_equal(a, b)
        == stop_at_odd_and_successor(a, b)
        == halve_from_the_top(rounds, a, b)
    )
    assert meeting_round(size, a, b, Pairing.SEEDED) == fold_seeds(rounds, a, b)


@given(pairs(), st.sampled_from(Pairing))
def test_paths_halve_and_end_in_one_match(case, pairing):
    size, a, b = case
    meeting = meet(Bracket(size, pairing), a, b)
    assert meet(Bracket(size, pairing), b, a).paths == meeting.paths[::-1]
    for path in meeting.paths:
        assert len(path.positions) == meeting.round
        assert path.positions[1:] == tuple((p + 1) // 2 for p in path.positions[:-1])
    low, high = sorted(path.positions[-1] for path in meeting.paths)
    assert (low % 2, high) == (1, low + 1)
