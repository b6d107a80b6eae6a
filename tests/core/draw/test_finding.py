from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Player, Refusal
from core.draw.changes import Added, Renamed, Submission
from core.draw.finding import NameIndex
from core.draw.player_table import PlayerTable
from core.draw.record import read_record, write_record
from tests.core.draw.events import new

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


@pytest.mark.parametrize(
    ("names", "typed", "number"),
    [
        (["Josephine", "José"], "Jose", 2),
        (["Kaito", "ASH | Kai"], "Kai", 2),
        (["Minjun Parker", "Min-jun Park"], "minjun park", 2),
        (["GEN | Kai", "T1 | Kái"], "t1|kai", 2),
        (["Una Max-Roth", "Maximilian"], "Maxi", 2),
        (["Joseph Kim", "José Ruiz"], "José", 2),
        (["ASH | 2", "Ida"], "2", 2),
        (["Ida", "ASH | Kai", "Una |"], "ash |", 2),
        (["T1 | Ida", "@-@"], "@-", 2),
        (["Ida", "Bo O'Dell"], "Bo O’Dell", 2),
        (["Ida", "“Ace” Kim"], '"ace"', 2),
    ],
)
def test_a_whole_name_comes_before_the_start_of_a_longer_one(names, typed, number):
    assert find_player(names, typed) == number


@pytest.mark.parametrize(
    ("names", "typed"),
    [
        (["Ida Lee", "Leena Roy"], "Lee"),
        (["Lee Chong", "Ida Lee"], "Lee"),
        (["Kaito", "ASH | Kaiser"], "Kai"),
        (["José Ruiz", "Joseph Kim"], "Jose"),
        (["José", "ASH | Jose"], "Jose"),
        (["GEN | Kai", "T1 | Kai"], "Kai"),
        (["GEN | Kaito", "T1 | Kai"], "GEN | Kai"),
    ],
)
def test_a_text_that_fits_two_as_well_asks(names, typed):
    with pytest.raises(Refusal, match="several_players") as caught:
        find_player([*names, "Sleeper", "Mikail"], typed)
    assert caught.value.values["candidates"] == tuple(enumerate(names, 1))


@st.composite
def spellings(draw, letters):
    """Any accents, case, quotes, hyphens, spaces and sponsor, on these letters."""
    forms = {"a": "aAá", "e": "eÉè", "k": "kK", "'": "'’"}
    joints = st.sampled_from(["", "", " ", "-"])
    first, *rest = (draw(st.sampled_from(forms[it])) for it in letters)
    sponsor = draw(st.sampled_from(["", "", "KA | ", "ae|"]))
    return sponsor + first + "".join(draw(joints) + letter for letter in rest)


@given(st.lists(st.text("aek'", min_size=1, max_size=4), min_size=2, unique=True), st.data())
def test_a_whole_name_in_any_spelling_finds_its_own_player(letters, data):
    table = PlayerTable(Player(data.draw(spellings(it))) for it in letters)
    for number, own in enumerate(letters, 1):
        typed = data.draw(spellings(own))
        try:
            assert table.find(typed) == number
        except Refusal as question:  # Its sponsor may be that of a longer name.
            assert "|" in typed and question.code == "several_players"


def test_nobody_enters_or_is_renamed_to_a_name_with_other_quotes():
    state = new(["Bo O'Dell", "Ida", "T1 | Kai", "José", "Al"]).replay()
    for change in (lambda name: state.add(name), lambda name: state.rename("Ida", name)):
        with pytest.raises(Refusal, match="already_entered"):
            change("bo o’dell")
    state.rename("Bo O'Dell", "Bo O’Dell")
    state.rename("Ida", "Bo O’ Dell")
    for name in ("GEN | Kai", "Jose"):
        state.add(name)
    assert [it.name for it in state.players.values()] == [
        *("Bo O’Dell", "Bo O’ Dell", "T1 | Kai", "José", "Al", "GEN | Kai", "Jose")
    ]


@pytest.mark.parametrize(
    ("name", "number"), [("O'Dell", 1), ("O’Dell", 2), ("D'Arcy", 3), ("D’Arcy", 4), ("D‘Arcy", 8)]
)
def test_a_saved_draw_with_both_quotes_opens_and_keeps_its_players_apart(name, number):
    changes = Renamed(4, "D’Arcy"), Added(8, Player("D‘Arcy"))
    saved = new(["O'Dell", "O’Dell", "D'Arcy", "Ida", "Al"])
    state = read_record(write_record(replace(saved, log=(Submission(1, 7, changes),)))).replay()
    state.withdraw(name)
    assert list(state.tournament.withdrawn) == [number]
    state.add(name)
    assert not state.tournament.withdrawn and len(state.players) == 6
