"""Calling the players of an online draw to their matches."""

from collections.abc import Container
from dataclasses import replace

from core.draw.draw import Draw

MAX_CALLED = 64  # Further matches are only counted.
Calls = dict[int, list[int]]  # This lists the members to ping for each match.


def pairings(draw: Draw) -> set[tuple[object, ...]]:
    """Returns the ready matches, in a form that differs if anybody in one is replaced."""
    return {_pairing(draw, index) for index in draw.ready}


def _pairing(draw: Draw, index: int) -> tuple[object, ...]:
    return index, *(draw.players[it].members or draw.players[it].name for it in draw.ready[index])


def newly_ready(draw: Draw, earlier: Container[tuple[object, ...]]) -> list[int]:
    return [index for index in draw.ready if _pairing(draw, index) not in earlier]


def call(draw: Draw, matches: list[int]) -> tuple[Draw, Calls]:
    """The draw remembers each ping, so that no reopening pings a member twice for one match."""
    calls: Calls = {index: [] for index in matches}
    for index in matches[:MAX_CALLED]:
        members = (it for player in draw.ready[index] for it in draw.players[player].members)
        calls[index] = [member for member in members if (index, member) not in draw.pinged]
    pinged = {(index, member) for index, members in calls.items() for member in members}
    return replace(draw, pinged=draw.pinged | pinged) if pinged else draw, calls
