"""`make bench`: every speed and memory figure in docs/benchmark.md."""


def report(
    what: str,
    value: float,
    unit: str = "",
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"at most {at_most}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"at least {at_least}: {'met' if value >= at_least else 'MISSED'}"
    print(f"  {what:<52}{value:>9.4g} {unit:<4} {verdict}".rstrip(), flush=True)
