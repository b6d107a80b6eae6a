"""From a roster and the organiser's options to a draw, for both front ends."""

import secrets
from dataclasses import dataclass

from core import Bracket, Pairing, Player, Refusal, draw_by_lot, read_roster

MAX_RANDOM_LOT = 999_999_999  # short enough to type when checking a draw


@dataclass(frozen=True)
class DrawOptions:
    pairing: Pairing
    shuffle: bool = False
    protect: int | None = None
    lot: int | None = None

    def __post_init__(self) -> None:
        if self.by_lot and self.pairing != Pairing.SEEDED:
            raise Refusal("lot_needs_seeded")

    @property
    def by_lot(self) -> bool:
        return self.shuffle or self.protect is not None or self.lot is not None


@dataclass(frozen=True)
class Draw:
    options: DrawOptions
    players: tuple[Player, ...]
    lot: int | None

    @property
    def bracket(self) -> Bracket:
        return Bracket(len(self.players), self.options.pairing)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


def make_draw(roster: bytes | str, options: DrawOptions) -> Draw:
    players = read_roster(roster)
    if not options.by_lot:
        return Draw(options, players, lot=None)
    lot = secrets.randbelow(MAX_RANDOM_LOT) + 1 if options.lot is None else options.lot
    return Draw(options, draw_by_lot(players, lot, options.protect or 0), lot)
