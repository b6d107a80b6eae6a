"""The one exception for a request that cannot be served."""

from collections.abc import Iterator
from contextlib import contextmanager

Value = int | str | tuple[tuple[int, str], ...]  # A tuple lists numbered players or columns.


class Refusal(ValueError):
    """Carries a code and values rather than a sentence, so that any language can word it."""

    def __init__(self, code: str, *, line: int | str | None = None, **values: Value) -> None:
        super().__init__(code)
        self.code = code
        self.line = line  # When one line of the input is the cause, this is its number or its text.
        self.values = values
        self.also: list[Refusal] = []  # These were wrong with the same input too.

    def drop_frames(self) -> None:
        """Lets go of the tracebacks, whose frames may hold a whole file or a replayed draw."""
        for refusal in (self, *self.also):
            refusal.__traceback__ = refusal.__context__ = None


class Refusals(list[Refusal]):
    """This gathers refusals, so that a user hears of every bad line at once."""

    @contextmanager
    def collected(self, line: str | None = None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.line = line
            self.extend([refusal, *refusal.also])

    def raise_any(self) -> None:
        if self:
            self[0].also = self[1:]
            raise self[0]
