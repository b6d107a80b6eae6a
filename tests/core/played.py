"""Tournaments played out match by match: the independent source of expected values."""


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
