from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Bracket, Pairing, Player, Refusal, draw_by_lot
from core.lot.teams import lot_would_help, teammates_round
from tests.core import played


def roster(teams):
    """One player for each character, which is their team; "." is none."""
    return [Player(f"p{i}", None if team == "." else str(team)) for i, team in enumerate(teams)]


@cache
def played_round(size, a, b, pairing="seeded"):
    return played.meeting(size, pairing, a + 1, b + 1)[0]


def pairs_by_round(teams, pairing="seeded"):
    """How many pairs of teammates can meet in rounds 1, 2, ...: lower is better, in that order."""
    rounds = Counter(
        played_round(len(teams), a, b, pairing)
        for a, b in combinations(range(len(teams)), 2)
        if teams[a] and teams[a] == teams[b]
    )
    return [rounds[round_] for round_ in range(1, 8)]


def orders(counts):
    """Every distinct order of a multiset."""
    if not counts:
        yield ()
    for item in counts:
        yield from ((item, *rest) for rest in orders(counts - Counter([item])))


def best_possible(teams, protect):
    return min(pairs_by_round((*teams[:protect], *it)) for it in orders(Counter(teams[protect:])))


def random_cases(count):
    random = Random(1)
    for lot in range(count):
        size = random.randint(3, 10)
        players = roster(random.choices("ABC."[random.randint(0, 2) :], k=size))
        yield players, lot, random.randint(max(1, size - 7), size - 1)


def numbered(players):
    return dict(enumerate(players, 1))


def teams_of(players):
    return [player.team for player in players]


def chi_square_fits(counts, cells):
    """Whether the counts could be uniform: within four standard deviations of the statistic."""
    expected = counts.total() / len(cells)
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return statistic < len(cells) + 4 * (2 * len(cells)) ** 0.5


def test_protected_draws_equal_exhaustive_search():
    for players, lot, protect in random_cases(400):
        drawn = draw_by_lot(players, lot, protect)
        assert list(drawn[:protect]) == players[:protect] and Counter(drawn) == Counter(players)
        assert pairs_by_round(teams_of(drawn)) == best_possible(teams_of(players), protect)


def test_round_one_is_the_best_possible_even_when_the_search_is_cut_short(monkeypatch):
    monkeypatch.setattr("core.lot.search.MAX_EFFORT", 0)
    for players, lot, protect in random_cases(200):
        drawn = draw_by_lot(players, lot, protect)
        assert pairs_by_round(teams_of(drawn))[0] == best_possible(teams_of(players), protect)[0]


def test_the_search_stops_at_its_limit_and_only_there(monkeypatch):
    players = roster(Random(3).choices("ABCDEFGH", k=90))
    whole = draw_by_lot(players, 1, 40)
    monkeypatch.setattr("core.lot.search.MAX_EFFORT", 0)
    assert pairs_by_round(teams_of(whole)) < pairs_by_round(teams_of(draw_by_lot(players, 1, 40)))


@given(st.text("ABCDEF.", min_size=2, max_size=150), st.integers(0, 2**53 - 1))
def test_with_nobody_protected_every_team_is_split_evenly(teams, lot):
    drawn = draw_by_lot(roster(teams), lot)
    lines = [seed and drawn[seed - 1].team for seed in played.lines(len(drawn), "seeded")]
    blocks = [lines]
    while len(blocks[0]) > 1:
        half = len(blocks[0]) // 2
        blocks = [part for block in blocks for part in (block[:half], block[half:])]
        for team in set(teams) - {"."}:
            counts = [block.count(team) for block in blocks]
            assert max(counts) - min(counts) <= 1


def test_team_names_match_ignoring_case_spacing_and_final_punctuation():
    players = [Player("a", "Red Star"), Player("b"), Player("c"), Player("d", "REDSTAR.")]
    assert teammates_round(Bracket(4, Pairing.SEEDED), numbered(players)) == 1
    for lot in range(20):
        assert teammates_round(Bracket(4, Pairing.SEEDED), numbered(draw_by_lot(players, lot))) == 2


def test_teams_that_differ_in_a_symbol_are_two():
    assert teammates_round(Bracket(3), numbered(roster(["C", "C#", "C++"]))) is None


def test_the_same_lot_gives_the_same_draw_on_every_python():
    """Pinned, not derived: a posted lot number must keep giving the draw that it gave."""

    def numbers(teams, lot, protect):
        return " ".join(it.name[1:] for it in draw_by_lot(roster(teams), lot, protect))

    assert numbers("." * 8, 7, 0) == "0 5 7 1 6 3 2 4"
    assert numbers("AABAB.CABCA.BBA", 2026, 6) == "0 1 2 3 4 5 12 6 8 7 14 10 13 9 11"


@pytest.mark.parametrize("protect", [0, 1])
def test_with_no_teams_every_free_seed_is_equally_likely(protect):
    players, counts = roster("." * 6), Counter()  # seeds 1 and 2 have byes
    for lot in range(3000):
        counts.update(list(enumerate(draw_by_lot(players, lot, protect)))[protect:])
    cells = [(seed, player) for seed in range(protect, 6) for player in players[protect:]]
    assert chi_square_fits(counts, cells)


@pytest.mark.parametrize("protect", [0, 2])
def test_with_teams_neither_order_nor_spelling_gives_an_edge(protect):
    """The players of equal teams are interchangeable, so each must get a seed equally often."""
    players = roster("AAZZ.MM..")
    seeds = {player: Counter() for player in players}
    for lot in range(2000):
        for seed, player in enumerate(draw_by_lot(players, lot, protect)):
            seeds[player][seed] += 1
    teamed = [it for it in players[protect:] if it.team]
    for alike in (teamed, [it for it in players if not it.team]):
        for seed in range(protect, len(players)):
            counts = Counter({player: seeds[player][seed] for player in alike})
            assert not counts.total() or chi_square_fits(counts, alike)


@pytest.mark.parametrize(("lot", "protect"), [(1, 5), (1, -1), (-1, 0)])
def test_bad_options(lot, protect):
    with pytest.raises(Refusal, match="bad_lot" if lot < 0 else "bad_protect"):
        draw_by_lot(roster("...."), lot, protect)


@given(st.text("ABC.", min_size=2, max_size=7), st.sampled_from(Pairing))
def test_clashes_against_played_tournaments(letters, pairing):
    teams = teams_of(players := roster(letters))
    found, profile = (
        teammates_round(Bracket(len(teams), pairing), numbered(players)),
        pairs_by_round(teams, pairing),
    )
    if not any(profile):
        assert found is None
        return
    assert found == next(round_ for round_, count in enumerate(profile, 1) if count)
    could_be_better = best_possible(teams, 0) < profile
    assert lot_would_help(Bracket(len(teams), pairing), numbered(players)) == could_be_better
