"""bracketbot's wording and its two front ends: the terminal and Discord."""

__version__ = "1.7.0"
