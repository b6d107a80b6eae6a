"""An entry sheet, as people really save one: bytes -> rows -> a choice of columns -> players."""

from core.roster.reader import read_roster

__all__ = ["read_roster"]
