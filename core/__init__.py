"""Knockout-bracket arithmetic, with no I/O and no wording. Only these names are stable."""

from core.bracket import Bracket, Pairing
from core.meeting import Meeting, meet, meeting_round
from core.opponents import Opponents, opponents
from core.players import Player
from core.refusal import Refusal

__all__ = [
    "Bracket",
    "Meeting",
    "Opponents",
    "Pairing",
    "Player",
    "Refusal",
    "meet",
    "meeting_round",
    "opponents",
]
