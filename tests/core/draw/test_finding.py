import pytest

from core import Player, Refusal
from core.draw.finding import NameIndex
from core.draw.player_table import PlayerTable

NAMES = ["Ann A", "Anna", "Annabel", "1", "50 Pence", "김가람"]
NAMES += [
    "Luz Prado",
    "ASH | Quill",
    "바다 / 구름",
    "@Zoë",
    "Łukasz Delprado",
    "Ana Roth",
    "Bo Roth",
]


def find_player(names, typed):
    return NameIndex(dict(enumerate(map(Player, names), 1))).find(typed)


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
        ("prado", 7),  # a word beats part of one
        ("Quill", 8),
        ("TSM | quill", 8),
        ("구름", 9),
        ("가람", 6),
        ("zoe", 10),
        ("@lukasz", 11),
        ("delpr", 11),
    ],
)
def test_finding(typed, number):
    assert find_player(NAMES, typed) == number


@pytest.mark.parametrize(
    ("typed", "code", "first"),
    [
        ("anna", "several_players", ((1, "Ann A"), (2, "Anna"))),
        ("ann", "several_players", ((1, "Ann A"), (2, "Anna"), (3, "Annabel"))),
        ("roth", "several_players", ((12, "Ana Roth"), (13, "Bo Roth"))),
        ("rad", "several_players", ((7, "Luz Prado"), (11, "Łukasz Delprado"))),
        ("Anabel", "unknown_player", ((3, "Annabel"),)),
        ("김가랑", "unknown_player", ((6, "김가람"),)),
        ("#99", "unknown_player", ()),
    ],
)
def test_an_unclear_name_is_never_guessed(typed, code, first):
    with pytest.raises(Refusal, match=code) as caught:
        find_player(NAMES, typed)
    assert caught.value.values["candidates"][: len(first)] == first


def test_a_name_of_ligatures_is_not_spelled_out():
    """Thousands of these, 18 letters to a character, would take seconds and tens of megabytes."""
    index = NameIndex({1: Player("\ufdfa" * 95), 2: Player("\ufb01n")})
    assert index.loose == {1: "\ufdfa" * 95, 2: "fin"}


def test_a_whole_name_is_found_without_building_the_slow_index(monkeypatch):
    monkeypatch.delattr("core.draw.player_table.NameIndex")
    assert PlayerTable([Player("Ida"), Player("Max")]).find("MAX") == 2
