"""Ways to read a sheet, and to show what was read."""

import pytest
from hypothesis import strategies as st

from core import Refusal, read_roster
from core.roster.columns import Choice, Role, assign_roles
from core.roster.reader import read_sheet
from core.roster.structure import open_sheet

WORDS = "Berg;Ida;1990-04-01;Owls\nRoth;Max;1988-11-23;Bats"


def read(text, header=None, **columns):
    choice = Choice({Role(role): typed.split("+") for role, typed in columns.items()}, header)
    sheet = open_sheet(text, choice.has_header, choice.header_keys)
    roster = read_sheet(sheet, assign_roles(sheet, choice))
    if roster.repeats:
        raise roster.repeats
    return roster


def shown(roster):
    return " ".join(
        f"{it.name}{f'@{it.team}' if it.team else ''}" if it else "-" for it in roster.lineup
    )


FRAGMENTS = [
    *'\n\r\t ,;"-.1#:\x00\ufeff\u2028é가',
    "name",
    "team",
    "seed",
    "sep=",
    "a@b.c",
    "Ida\n",
]


rosterish = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=30).map("".join)


def names(source):
    return [player.name for player in read_roster(source)]


def refusal(source):
    with pytest.raises(Refusal) as caught:
        read_roster(source)
    return caught.value
