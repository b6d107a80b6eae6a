"""Writing pictures and saved draws."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.picture.lazy import picture, printout
from bot.picture.scene import Scene
from core import Refusal

_OTHER_PICTURES = ".avif .bmp .eps .gif .heic .ico .jpeg .jpg .ps .svg .tif .tiff .webp"


def is_pdf(file: str) -> bool:
    """A name that is no picture's, such as /dev/stdout, gets a PNG."""
    extension = Path(file).suffix.lower()
    if extension in _OTHER_PICTURES.split():
        raise Refusal("picture_type", extension=extension)
    return extension == ".pdf"


def write_picture(file: str, language: str, scene: Scene) -> bool:
    """Returns False if the draw is too large for a picture."""
    data = (printout if is_pdf(file) else picture)(language, scene)
    if data:
        with _explained(file):
            Path(file).write_bytes(data)
    return bool(data)


def write_whole(file: str, data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves the old one whole."""
    with _explained(file):
        if Path(file).exists() and not Path(file).is_file():  # A device must not be replaced.
            Path(file).write_bytes(data)
            return
        target = Path(os.path.realpath(file))
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as output:
                output.write(data)
                output.flush()
                os.fsync(output.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("cannot_write", file=file, cause=str(error.strerror)) from None
