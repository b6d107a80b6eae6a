"""A reproducible draw by lot that keeps teammates apart."""

from core.lot.drawing import draw_by_lot

__all__ = ["draw_by_lot"]
