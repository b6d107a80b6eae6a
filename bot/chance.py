"""The core is pure, so its callers supply the randomness."""

from random import Random

MAX_RANDOM_LOT = 999_999_999  # A lot number must be short enough to type.


def random_lot(seed: str | None = None) -> int:
    """The same seed gives the same lot number. With none, the system's randomness is used."""
    return Random(seed).randint(1, MAX_RANDOM_LOT)
