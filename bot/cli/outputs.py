"""Writing pictures and saved draws."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from bot.cli.inputs import file_bytes
from bot.picture.lazy import picture, printout
from bot.picture.scene import Scene
from bot.picture.signature import is_our_picture
from bot.text.wording import Wording
from core import Refusal
from core.draw import Draw
from core.draw.record import read_record

LOCK_WAIT, LOCK_POLL = 10, 0.05


def is_pdf(file: str) -> bool:
    """A name with no extension, such as /dev/stdout, gets a PNG."""
    extension = Path(file).suffix.lower()
    if extension not in ("", ".png", ".pdf"):
        raise Refusal("picture_type", extension=extension)
    return extension == ".pdf"


@contextmanager
def locked(file: str | None) -> Iterator[None]:
    """Makes runs that save one file take turns, so that each reads what the last one wrote."""
    if not file or _is_special(file):
        yield
        return
    lock, deadline = Path(f"{os.path.realpath(file)}.lock"), time.monotonic() + LOCK_WAIT
    with _explained(file):
        while not _create(lock):
            if time.monotonic() > deadline:
                raise Refusal("file_locked", file=file, lock=str(lock))
            time.sleep(LOCK_POLL)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _create(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def check_outputs(source: str, picture: str | None, save: str | None, is_sheet: bool) -> None:
    """Only a saved draw may be replaced, and only by itself carried on."""
    if picture and _is_same_file(picture, source):
        raise Refusal("output_is_input", file=picture)
    if save and is_sheet and _is_same_file(save, source):
        raise Refusal("would_overwrite", file=save)
    if save and picture and _is_same_file(save, picture):
        raise Refusal("same_outputs", file=save)


def _is_same_file(a: str, b: str) -> bool:
    if os.path.exists(b):  # A device can be written twice.
        return os.path.isfile(a) and os.path.samefile(a, b)
    return os.path.realpath(a) == os.path.realpath(b)


def write_output(say: Wording, file: str, data: bytes, draw: Draw | None = None) -> list[str]:
    """Writes a picture, or else that draw's record. Returns a note if a copy had to be kept."""
    notes = []
    if os.path.isfile(file) and not _may_replace(file_bytes(file), draw):
        notes.append(say("saving.kept", file=file, copy=_keep_a_copy(Path(file))))
    _write_whole(file, data)
    return notes


def _may_replace(old: bytes, draw: Draw | None) -> bool:
    """A picture may replace one of ours, and a draw may replace itself carried on."""
    if not old:
        return True
    if not draw:
        return is_our_picture(old)
    with suppress(Refusal):
        return draw.carries_on(read_record(old))
    return False


def _keep_a_copy(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with _explained(str(copy)), _draft_of(copy) as draft:
        shutil.copy2(path, draft)
    return copy


def write_picture(say: Wording, file: str, scene: Scene) -> bool:
    """Returns False if it is too large. Standard output may be the picture, so it gets no note."""
    if not (data := (printout if is_pdf(file) else picture)(say.language, scene)):
        return False
    for note in write_output(say, file, data):
        print(note, file=sys.stderr)
    return True


def _write_whole(file: str, data: bytes) -> None:
    with _explained(file):
        if _is_special(file):
            with open(file, "wb") as output:
                output.write(data)
            return
        target = Path(os.path.realpath(file))
        with _draft_of(target) as draft:
            with draft.open("wb") as output:
                output.write(data)
                output.flush()
                os.fsync(output.fileno())
            if target.exists():
                shutil.copymode(target, draft)


def _is_special(file: str) -> bool:
    """A device must not be replaced, and "out/" must be refused as a folder."""
    return not os.path.basename(file) or (os.path.exists(file) and not os.path.isfile(file))


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """The draft takes the target's name in one step, so that a failure leaves no half file."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal("cannot_write", file=file, cause=str(error.strerror)) from None
