"""The questions that are asked of a draw, by name or by the asker's own id."""

from dataclasses import dataclass

from core.bracket import Format
from core.double import OtherMeetings, other_meetings
from core.draw import Draw
from core.matches import Round
from core.outlook import Exit, Step
from core.prospects import Prospects, prospects_in


@dataclass(frozen=True, slots=True)
class Encounter:
    """Where two entrants meet if both keep winning. With no round, they never will."""

    a: int
    b: int
    round: Round | None = None
    on_the_way: tuple[tuple[Step, ...], ...] = ()  # of each, without byes
    others: OtherMeetings | None = None
    exits: tuple[Exit, ...] = ()


def ask(draw: Draw, numbers: list[int]) -> Encounter | Prospects:
    """Two players ask when they meet, and one asks for their path."""
    return encounter(draw, *numbers) if len(numbers) == 2 else prospects_in(draw.outlook, *numbers)


def encounter(draw: Draw, a: int, b: int) -> Encounter:
    outlook = draw.outlook
    if a == b:
        return Encounter(a, b)
    if exits := tuple(filter(None, map(outlook.exit, (a, b)))):
        return Encounter(a, b, exits=exits)
    match = outlook.meeting_match(a, b)
    on_the_way = tuple(
        tuple(step for step in outlook.steps(player, match, rival) if step.count)
        for player, rival in ((a, b), (b, a))
    )
    others = other_meetings(outlook, a, b) if draw.format == Format.DOUBLE else None
    return Encounter(a, b, outlook.listing.round_of(match), on_the_way, others)
