"""The interpreter's settings. The benchmark gives its rival bots the same."""

import gc
import sys


def tune_interpreter() -> None:
    # The event loop asks for the GIL again after every socket call. At the default 5 ms a turn,
    # a job on the other thread would make a crowd's answers late.
    sys.setswitchinterval(0.0002)
    # Imports leave objects that are never garbage, and a burst of commands leaves many that die
    # in a moment. Collecting either is wasted work, and pauses the loop.
    gc.freeze()
    gc.set_threshold(5000, 1, 2)
