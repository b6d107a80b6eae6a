import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Bracket, Pairing, Refusal, meeting_round, opponents
from tests.core import played
from tests.core.strategies import pairs


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("size", [*range(2, 19), 37])
def test_against_played_tournaments(size, pairing):
    everyone = range(1, size + 1)
    for player in everyone:
        met = {it: played.meeting(size, pairing, player, it)[0] for it in everyone if it != player}
        rounds = range(1, len(played.play(size, pairing, ())) + 1)
        rivals = [[it for it in met if met[it] == round_] for round_ in rounds]
        assert [
            (it.count, list(it.lowest)) for it in opponents(Bracket(size, pairing), player)
        ] == [(len(group), group[:8]) for group in rivals]


@given(pairs(), st.sampled_from(Pairing))
def test_everyone_else_is_met_exactly_once(case, pairing):
    size, player, _ = case
    rounds = opponents(Bracket(size, pairing), player)
    assert sum(it.count for it in rounds) == size - 1
    for it in rounds:
        assert all(meeting_round(size, player, rival, pairing) == it.round for rival in it.lowest)


@pytest.mark.parametrize(("size", "code"), [(5, "no_such_player"), (1, "too_few_players")])
def test_a_player_outside_the_bracket(size, code):
    with pytest.raises(Refusal, match=code):
        opponents(Bracket(size), 7)
