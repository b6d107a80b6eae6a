"""The one exception for a request that cannot be served."""


class Refusal(ValueError):
    """Carries a code and values rather than a sentence, so that any language can word it."""

    def __init__(
        self, code: str, *, line: int | None = None, **values: int | str | tuple[str, ...]
    ) -> None:
        super().__init__(code)
        self.code = code
        self.line = line  # of the input, when one line is the cause
        self.values = values
