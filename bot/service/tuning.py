"""The interpreter's settings. The benchmark gives its rival bots the same."""

import ctypes
import gc
import sys
from contextlib import suppress

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # These are options of glibc's allocator.


def tune_interpreter() -> None:
    # The event loop asks for the GIL again after every socket call. At the default 5 ms a turn,
    # a job on the other thread would make a crowd's answers late.
    sys.setswitchinterval(0.0002)
    # Imports leave objects that are never garbage, and a burst of commands leaves many that die
    # in a moment. Collecting either is wasted work, and pauses the loop.
    gc.freeze()
    gc.set_threshold(5000, 1, 2)
    # Without these, each thread keeps the most memory that any of its jobs has needed.
    with suppress(AttributeError, OSError, TypeError):  # Other C libraries have no mallopt.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**19)
