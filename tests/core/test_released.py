"""What programs rely on, with values taken from version 1.0.0. Add to these; never change one."""

from hashlib import sha256
from importlib import import_module
from random import Random

import pytest

import core
from core import Player, draw_by_lot

EXPORTS = {
    "core.bracket": ["Bracket", "Pairing"],
    "core.lot": ["draw_by_lot"],
    "core.meeting": ["Meeting", "meet", "meeting_round"],
    "core.opponents": ["Opponents", "opponents"],
    "core.players": ["Player"],
    "core.refusal": ["Refusal"],
    "core.roster": ["read_roster"],
}


def test_the_exported_names_and_their_modules():
    assert core.__all__ == sorted(name for names in EXPORTS.values() for name in names)
    for module, names in EXPORTS.items():
        for name in names:
            assert getattr(import_module(module), name) is getattr(core, name)


def digest(sizes):
    """Of one protected lot for each size, with even, skewed and missing teams."""
    random = Random(2026).random  # the one method that is the same on every Python
    total = sha256()
    for lot, size in enumerate(sizes):
        teams, skew = 2 + int(random() * size / 3), 1 + lot % 3
        players = [
            Player(str(index), f"t{int(random() ** skew * teams)}" if random() < 0.9 else None)
            for index in range(size)
        ]
        drawn = draw_by_lot(players, lot, protect=1 + int(random() * size * 0.7))
        total.update(" ".join(player.name for player in drawn).encode() + b"\n")
    return total.hexdigest()[:16]


@pytest.mark.sweep
def test_200_protected_lots():
    assert digest(5 + lot * 7 % 96 for lot in range(200)) == "89591ad2df78cb45"


@pytest.mark.sweep
def test_a_lot_with_a_long_search():
    assert digest([700]) == "5c2cbc62997f76be"
