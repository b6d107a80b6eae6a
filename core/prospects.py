"""What lies ahead of one player, in any bracket or draw."""

from dataclasses import dataclass

from core.bracket import Bracket, Format, Pairing
from core.double import Run, projected_run
from core.matches import Round, Side
from core.meeting import Solution, solve_in
from core.opponents import opponents
from core.outlook import Exit, Outlook, Step, numbered_outlook


@dataclass(frozen=True, slots=True)
class Prospects:
    bracket: Bracket
    player: int
    steps: tuple[Step, ...] = ()  # none for the champion
    run: Run | None = None
    exit: Exit | None = None


def prospects(bracket: Bracket, player: int) -> Prospects:
    """Of a numbered player. Single elimination builds nothing, so it works at any size."""
    rounds = opponents(bracket, player)  # which also refuses a player who is not there
    if bracket.format == Format.DOUBLE:
        return prospects_in(numbered_outlook(bracket), player)
    steps = (Step(Round(Side.WINNERS, it.round, len(rounds)), it.count, it.lowest) for it in rounds)
    return Prospects(bracket, player, tuple(steps))


def about(
    bracket: Bracket, players: list[int], chosen: Pairing | None
) -> Solution | Prospects | None:
    """What a picture's routes show: a meeting for two players, and the prospects of one."""
    if len(players) == 2:
        return solve_in(bracket, players[0], players[1], chosen)
    return prospects(bracket, players[0]) if players else None


def prospects_in(outlook: Outlook, player: int) -> Prospects:
    exit_ = outlook.exit(player)
    if exit_ or player == outlook.tournament.champion:
        return Prospects(outlook.bracket, player, exit=exit_)
    # Until the winners' side is won, the grand final's opponent could be almost anybody.
    is_unbeaten = outlook.side(outlook.tournament.slot_of(player)) == Side.WINNERS
    steps = outlook.steps(player, before=outlook.wiring.grand_final if is_unbeaten else None)
    return Prospects(outlook.bracket, player, steps, projected_run(outlook, player))
