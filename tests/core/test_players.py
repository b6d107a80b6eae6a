import pytest

from core import Refusal
from core.players import find_player

NAMES = ["Ann A", "Anna", "Annabel", "1", "50 Pence", "김가람"]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        (" Anna ", 2),  # exact beats a looser match and a prefix
        ("ANNA BEL", 3),
        ("1", 4),  # a name beats a number
        ("#1", 1),
        ("5", 5),
        ("3", 3),
        ("50", 5),  # no such number, so a prefix
        ("annab", 3),
        ("\u1100\u1175\u11b7", 6),  # 김, decomposed
    ],
)
def test_finding(typed, number):
    assert find_player(NAMES, typed) == number


@pytest.mark.parametrize(
    ("typed", "code", "first"),
    [
        ("anna", "several_players", ("#1 Ann A", "#2 Anna")),
        ("an", "several_players", ("#1 Ann A", "#2 Anna", "#3 Annabel")),
        ("Anabel", "unknown_player", ("#3 Annabel",)),
        ("가람", "unknown_player", ("#6 김가람",)),
    ],
)
def test_it_never_guesses(typed, code, first):
    with pytest.raises(Refusal, match=code) as caught:
        find_player(NAMES, typed)
    assert caught.value.values["candidates"][: len(first)] == first
