"""The one exception for a request that cannot be served."""

Value = int | str | tuple[tuple[int, str], ...]  # the last: numbered players or columns


class Refusal(ValueError):
    """Carries a code and values rather than a sentence, so that any language can word it."""

    def __init__(self, code: str, *, line: int | None = None, **values: Value) -> None:
        super().__init__(code)
        self.code = code
        self.line = line  # of the input, when one line is the cause
        self.values = values
