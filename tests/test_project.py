"""The project's own rules: the direction of imports, and pins that match pyproject.toml."""

import ast
import re
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
IO_MODULES = {"asyncio", "logging", "os", "pathlib", "secrets", "socket", "sys", "time"}


def imports(*patterns):
    found = set()
    for file in (file for pattern in patterns for file in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found.add(node.module)
    return {name.partition(".")[0] for name in found}


def test_core_uses_only_the_standard_library_and_no_io():
    assert imports("core/**/*.py") - (sys.stdlib_module_names - IO_MODULES) == {"core"}


def test_only_the_discord_side_imports_discord():
    shared = imports("bot/text/*.py", "bot/picture/*.py", "bot/cli/*.py")
    assert "core" in shared and "discord" not in shared
    assert not imports("tests/core/*.py") & {"bot", "discord"}


def test_the_pins_match_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = {canonicalize_name(it.name): it for it in map(Requirement, project["dependencies"])}
    entries = re.split(r"\n(?=\S)", (ROOT / "requirements.txt").read_text().strip())
    assert all("==" in entry for entry in entries)
    direct = dict(entry.split()[0].split("==") for entry in entries if "pyproject.toml" in entry)
    assert direct.keys() == wanted.keys(), "run: make pins"
    assert all(direct[name] in wanted[name].specifier for name in wanted), "run: make pins"
