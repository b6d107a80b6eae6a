"""Tournaments played out match by match: the independent source of expected values."""

from itertools import product


def lines(size, pairing):
    """The players from the top of the bracket down, with None on an empty line."""
    if pairing == "adjacent":
        return list(range(1, size + 1))
    order = [1]
    while len(order) < size:
        order = [seed for best in order for seed in (best, 2 * len(order) + 1 - best)]
    return [seed if seed <= size else None for seed in order]


def play(size, pairing, favourites):
    """Each round's matches, when the favourites always win. A bye is a match against None."""
    field, rounds = lines(size, pairing), []
    while len(field) > 1:
        matches = list(zip(field[::2], [*field[1::2], None], strict=False))
        rounds.append(matches)
        field = [y if x is None or y in favourites else x for x, y in matches]
    return rounds


def meeting(size, pairing, a, b):
    """The round in which a plays b, and the (position, has a bye) of each until then."""
    steps = {a: [], b: []}
    for number, matches in enumerate(play(size, pairing, {a, b}), 1):
        field = [player for match in matches for player in match]
        for player, path in steps.items():
            index = field.index(player)
            path.append((index + 1, None in matches[index // 2]))
        if (a, b) in matches or (b, a) in matches:
            return number, [steps[a], steps[b]]
    raise AssertionError("they never met")


def play_double(size, pairing, first_wins):
    """Every match that is played, as (side, round, winner, loser), without the replay.

    `first_wins(side, stage, x, y)` decides each. Drops follow the rule's arithmetic on lines.
    """
    field = lines(size, pairing)
    rounds = (len(field) - 1).bit_length()
    field += [None] * (2**rounds - len(field))
    log = []

    def play_round(side, stage, pairs):
        winners, losers = [], []
        for x, y in pairs:
            if not x or (y and not first_wins(side, stage, x, y)):
                x, y = y, x
            if x and y:
                log.append((side, stage, x, y))
            winners.append(x)
            losers.append(y)
        return winners, losers

    def neighbours(players):
        return zip(players[::2], players[1::2], strict=True)

    field, survivors = play_round("winners", 1, neighbours(field))
    top = 2 ** (rounds - 1)
    for r in range(2, rounds + 1):
        survivors, _ = play_round("losers", 2 * r - 3, neighbours(survivors))
        field, losers = play_round("winners", r, neighbours(field))
        flip = (0 if r % 2 else top) | (top - 1 if r & 2 else 0)
        entering = {((match << r) ^ flip) >> r: loser for match, loser in enumerate(losers)}
        pairs = [(entering[match], survivor) for match, survivor in enumerate(survivors)]
        survivors, _ = play_round("losers", 2 * r - 2, pairs)
    play_round("final", 1, [(field[0], survivors[0])])
    stages = sorted({stage for side, stage, *_ in log if side == "losers"})
    return [
        (side, stages.index(stage) + 1 if side == "losers" else stage, winner, loser)
        for side, stage, winner, loser in log
    ]


def every_double(size, pairing):
    for outcomes in product((True, False), repeat=2 * size - 3):
        decisions = iter(outcomes)
        yield play_double(size, pairing, lambda *_, ahead=decisions: next(ahead, True))
