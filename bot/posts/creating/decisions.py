"""All that the organiser has chosen for a draft."""

from dataclasses import dataclass, field, replace

from discord import Reaction

from bot.posts.creating.sources import Source
from core.draw.making import DrawOptions
from core.roster.columns import Choice


@dataclass(frozen=True)
class Decisions:
    sources: tuple[Source, ...]
    options: DrawOptions
    chosen_source: int = 0
    retyped: str | None = None  # The source was refused, and this is its text as corrected in Edit.
    choice: Choice = field(default_factory=Choice)
    redraws: bool = False  # The source is a saved draw, and only its players are wanted.
    edits: str | None = None  # This is the list of players, as the organiser rewrote it.
    page: int = 0  # A menu that cannot hold all the columns shows them in pages.

    @property
    def source(self) -> Source:
        return self.sources[self.chosen_source]

    def with_source(self, chosen: int) -> "Decisions":
        """Reactions have no order, so they start out by lot."""
        is_unordered = isinstance(self.sources[chosen].content, Reaction)
        options = replace(self.options, shuffle=is_unordered, pairing=None)
        return Decisions(self.sources, options, chosen)
