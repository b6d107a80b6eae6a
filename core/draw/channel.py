"""The channel is told the difference between what it has been told and how the draw stands.

A ready pairing that was not called is called. A called one that is neither ready nor played is
off. That one rule covers results, corrections, late entries and a call that did not fit.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from core.draw.draw import Announcement, Call, Draw
from core.draw.player_table import PlayerId

TOP_PLACES = 8


class Told:
    """This is what a draw's announcements add up to."""

    def __init__(self, draw: Draw) -> None:
        self.standing: dict[Call, None] = {}
        self.pinged = defaultdict[PlayerId, set[Call]](set)
        self.ending: str | None = None
        for _, called, closed, finished, ending in draw.announcements:
            for call in called:
                self.standing[call] = None
                self.pinged[call.a].add(call)
                self.pinged[call.b].add(call)
            for call in closed:
                self.standing.pop(call, None)
            for player in finished:
                self.pinged.pop(player, None)
            self.ending = self.ending if ending is None else ending


@dataclass
class Untold:
    to_call: dict[Call, list[int]] = field(default_factory=dict)  # Each has the players to ping.
    off: list[Call] = field(default_factory=list)
    played: list[Call] = field(default_factory=list)
    finished: list[PlayerId] = field(default_factory=list)
    ending: str | None = None
    corrects_an_ending: bool = False


def untold(draw: Draw) -> Untold:
    """A draw that is not online has only its ending to tell."""
    told, ending = Told(draw), ending_of(draw)
    news = Untold(corrects_an_ending=told.ending is not None)
    if ending != (told.ending or "") and (ending or draw.online):
        news.ending = ending
    if not draw.online:
        return news
    ready, played = ready_calls(draw), played_calls(draw)
    for call, pair in ready.items():
        if call not in told.standing:
            news.to_call[call] = [it for it in pair if call not in told.pinged[draw.id_of(it)]]
    news.played = [call for call in told.standing if call in played]
    news.off = [call for call in told.standing if call not in played and call not in ready]
    news.finished = [it for it in map(draw.id_of, draw.standings) if told.pinged[it]]
    return news


def ready_calls(draw: Draw) -> dict[Call, Sequence[int]]:
    return {_call(draw, index, pair): pair for index, pair in draw.ready.items()}


def played_calls(draw: Draw) -> dict[Call, Sequence[int]]:
    results = draw.lookahead.tournament.results
    return {_call(draw, index, pair): pair for index, pair in results.items()}


def _call(draw: Draw, index: int, pair: Sequence[int]) -> Call:
    return Call(index, *map(draw.id_of, sorted(pair)))


def ending_of(draw: Draw) -> str:
    """Returns a checksum of the top places, or "" while any match is left."""
    if draw.ready:
        return ""
    places = [(draw.id_of(player), place.number) for player, place in draw.standings.items()]
    return f"{crc32(ascii([it for it in places if it[1] <= TOP_PLACES]).encode()):x}"


def as_newly_posted(draw: Draw) -> Draw:
    """A copy's old calls are under another post, and the copy itself shows any standings."""
    first = Announcement(0, ending=ending_of(draw))
    return replace(draw, announcements=(first,) if first.ending else ())
