"""An entry sheet goes from bytes to rows, then to a choice of columns, then to players."""

from core.roster.reader import read_roster

__all__ = ["read_roster"]
