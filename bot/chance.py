"""Randomness, which core leaves to its callers."""

import secrets

MAX_RANDOM_LOT = 999_999_999  # short enough to type when checking a draw


def random_lot() -> int:
    return secrets.randbelow(MAX_RANDOM_LOT) + 1
