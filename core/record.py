"""draw.txt, stored format 1. Posted draws depend on it: read it this way for ever."""

from collections.abc import Iterable

from core.refusal import Refusal


def write_record(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()


def read_record(data: bytes) -> list[str]:
    """Line for line, with none of a roster's tidying: "1. FC" and "Lee, Bo" are names here."""
    try:
        *names, rest = data.decode().split("\n")
    except UnicodeDecodeError:
        raise Refusal("damaged_record") from None
    if rest or len(names) < 2 or not all(names):
        raise Refusal("damaged_record")
    return names
