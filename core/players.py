"""Named players."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    team: str | None = None
