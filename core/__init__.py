"""Knockout-bracket arithmetic, with no I/O and no wording. Only these names are stable."""

from core.bracket import Bracket, Pairing
from core.lot import draw_by_lot
from core.meeting import Meeting, meet, meeting_round
from core.opponents import Opponents, opponents
from core.players import Player
from core.refusal import Refusal
from core.roster import read_roster

__all__ = [
    "Bracket",
    "Meeting",
    "Opponents",
    "Pairing",
    "Player",
    "Refusal",
    "draw_by_lot",
    "meet",
    "meeting_round",
    "opponents",
    "read_roster",
]
