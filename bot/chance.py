"""The core is pure, so its callers supply the randomness."""

import secrets

MAX_RANDOM_LOT = 999_999_999  # A lot number must be short enough to type.


def random_lot() -> int:
    return secrets.randbelow(MAX_RANDOM_LOT) + 1
