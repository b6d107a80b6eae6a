"""An event of named players: making one, asking it, changing it, and storing it."""

from core.draw.draw import Draw

__all__ = ["Draw"]
