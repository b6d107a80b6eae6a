"""`python -m bench [SECTION...]`, or all of them."""

import asyncio
import os
import platform
import sys

from bench import computing, limits, memory, recovery, serving, strain, waiting
from tests.standin.server import ROOT

SECTIONS = {
    "computing": computing.main,
    "limits": limits.main,
    "serving": lambda: asyncio.run(serving.main()),
    "strain": lambda: asyncio.run(strain.main()),
    "memory": lambda: asyncio.run(memory.main()),
    "waiting": lambda: asyncio.run(waiting.main()),
    "recovery": lambda: asyncio.run(recovery.main()),
}

deployed = (ROOT / ".python-version").read_text().strip()
if not platform.python_version().startswith(f"{deployed}."):
    sys.exit(f"Hosts run Python {deployed}, so: rm -r .venv && make bench PYTHON=python{deployed}")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or SECTIONS:
    SECTIONS[name]()
