"""A final place is 1, plus the number of players who outlasted the player's last round."""

from collections import Counter
from typing import NamedTuple

from core.engine.matches import Side
from core.engine.numbering import Numbering
from core.engine.tournament import Tournament


class FinalPlace(NamedTuple):
    number: int
    is_joint: bool = False


class StandingsRule:
    """This gives the place for going out in each match, which no result can alter."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.matches = numbering, numbering.matches
        self.is_double = self.matches.grand_final is not None
        last_chance = Side.LOSERS if self.is_double else Side.WINNERS
        listed = (self.matches[index] for index in numbering.numbers)
        self.out_by_stage = Counter(match.stage for match in listed if match.side == last_chance)

    def of_loser(self, index: int) -> FinalPlace:
        side, stage, _ = self.matches[index]
        if side == Side.FINAL:
            return FinalPlace(2)
        if side == Side.THIRD:
            return FinalPlace(4)
        out_later = sum(count for later, count in self.out_by_stage.items() if later > stage)
        finalists = 2 if self.is_double else 1
        return FinalPlace(finalists + out_later + 1, self.out_by_stage[stage] > 1)

    def of_absentee(self, index: int) -> FinalPlace:
        """Places a player as if they lost the match that they missed, and any that it drops to."""
        drop = self.matches.loser_to.get(index)
        onward = () if drop is None else self.matches.matches_from(drop)
        return self.of_loser(next((it for it in onward if it in self.numbering.numbers), index))


def standings(
    tournament: Tournament, missed: dict[int, int], standings_rule: StandingsRule
) -> dict[int, FinalPlace]:
    """Returns everybody whose place is settled, best first."""
    settled = {
        player: standings_rule.of_loser(index) for player, index in tournament.beaten.items()
    }
    settled |= {player: standings_rule.of_absentee(index) for player, index in missed.items()}
    for player, number in ((tournament.champion, 1), (tournament.third, 3)):
        if player:
            settled[player] = FinalPlace(number)
    sharing = Counter(place.number for place in settled.values())
    return {
        player: FinalPlace(number, is_joint or sharing[number] > 1)
        for player, (number, is_joint) in sorted(
            settled.items(), key=lambda pair: (pair[1][0], pair[0])
        )
    }
