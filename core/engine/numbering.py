"""The matches that are left once byes are removed, with the numbers that people see."""

from collections.abc import Mapping

from core.bracket import Bracket
from core.engine.matches import Round, Side, match_list


class Numbering:
    def __init__(self, bracket: Bracket, player_on: Mapping[int, int]) -> None:
        self.matches = matches = match_list(bracket.rounds, bracket.format, bracket.third_place)
        self.last_winners_round = bracket.rounds
        self.player_on = player_on
        # This gives each slot's feed, looking through byes. A slot that nobody can reach has none.
        self.feeds = {line: matches.feeds[line] for line in self.player_on}
        # This maps a match's index to the number that people see.
        self.numbers: dict[int, int] = {}
        self.byes = 0
        for index, match in enumerate(matches):
            upper, lower = self.feeds.get(2 * index), self.feeds.get(2 * index + 1)
            onward = matches.winner_to[index]
            if upper and lower:
                self.numbers[index] = len(self.numbers) + 1
                self.feeds[onward] = matches.feeds[onward]
                if (drop := matches.loser_to.get(index)) is not None:
                    self.feeds[drop] = matches.feeds[drop]
            elif only := upper or lower:
                self.feeds[onward] = only
                self.byes += match.side == Side.WINNERS
        listed = (matches[index] for index in self.numbers)
        stages = sorted({match.stage for match in listed if match.side == Side.LOSERS})
        self.losers_rounds = {stage: number for number, stage in enumerate(stages, 1)}

    def round_of(self, index: int) -> Round:
        side, stage, _ = self.matches[index]
        if side == Side.LOSERS:
            return Round(side, self.losers_rounds[stage], len(self.losers_rounds))
        last = {Side.WINNERS: self.last_winners_round, Side.FINAL: 2, Side.THIRD: 1}
        return Round(side, stage, last[side])
