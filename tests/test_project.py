"""The project's own rules: the direction of imports, and pins that match pyproject.toml."""

import ast
import re
import sys
import tomllib
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
IO_MODULES = {"asyncio", "logging", "os", "pathlib", "secrets", "socket", "sys", "time"}
MAY_IMPORT = {
    "text": "",
    "files": "",
    "picture": "text",
    "cli": "text files picture chance exits service",  # service: only to start the bot
    "interactions": "text picture discord",
    "posts": "text files picture chance interactions discord",
    "cogs": "text files picture interactions posts discord",
    "service": "interactions posts cogs exits discord",
}


@cache
def imported_by(file):
    found = set()
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module)
    return found


def imports(*patterns):
    files = (file for pattern in patterns for file in ROOT.glob(pattern))
    return {module for file in files for module in imported_by(file)}


def packages(modules):
    return {name.partition(".")[0] for name in modules}


def test_core_uses_only_the_standard_library_and_chardet_and_no_io():
    used = packages(imports("core/**/*.py"))
    assert used - (sys.stdlib_module_names - IO_MODULES) == {"core", "chardet"}


@pytest.mark.parametrize(("folder", "allowed"), MAY_IMPORT.items())
def test_imports_point_one_way(folder, allowed):
    modules = imports(f"bot/{folder}/**/*.py")
    ours = {name.split(".")[1] for name in modules if name.startswith("bot.")}
    assert modules and ours | (packages(modules) & {"discord"}) <= {folder, *allowed.split()}


def test_every_folder_has_its_place_in_that_order():
    assert {file.parent.name for file in ROOT.glob("bot/*/__init__.py")} == MAY_IMPORT.keys()


def source_files():
    return [it.relative_to(ROOT) for top in ("bot", "core") for it in ROOT.glob(f"{top}/**/*.py")]


def test_no_import_cycle_even_through_a_lazy_import():
    def module(file):
        return ".".join(file.with_suffix("").parts).removesuffix(".__init__")

    graph = {module(file): imports(file.as_posix()) for file in source_files()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("core.meeting") < order.index("core.answers")


def test_the_closed_forms_import_nothing_above_them():
    used = imports("core/bracket.py", "core/meeting.py", "core/opponents.py")
    assert {name for name in used if name.startswith("core")} == {"core.bracket", "core.refusal"}


def test_an_init_file_only_names_things():
    for file in (it for it in source_files() if it.name == "__init__.py"):
        _docstring, *statements = ast.parse((ROOT / file).read_text("utf-8")).body
        code = [ast.unparse(it) for it in statements]
        assert all(it.startswith(("from ", "__all__ = ", "__version__ = ")) for it in code), file


def test_the_core_is_tested_apart_from_the_bot():
    assert not packages(imports("tests/core/**/*.py")) & {"bot", "discord"}


def test_no_test_module_imports_another():
    assert not [name for name in imports("tests/**/*.py") if ".test_" in name]


def test_no_folder_has_more_than_15_files():
    files = (file for top in ("bot", "core", "tests") for file in ROOT.glob(f"{top}/**/*.py"))
    assert max(Counter(file.parent for file in files).values()) <= 15


def test_only_two_files_use_discords_internals():
    internal = re.compile(r"discord\.(?:gateway|http|state)|(?<!self)(?<!os)\._[a-z]|\.http\.")
    files = [it for it in ROOT.glob("bot/**/*.py") if internal.search(it.read_text("utf-8"))]
    assert sorted(file.name for file in files) == ["gateway.py", "rate_limits.py"]


def test_whatever_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {canonicalize_name(Requirement(it).name) for it in project["dependencies"]}
    used = packages(imports("bot/**/*.py", "core/**/*.py"))
    outside = used - sys.stdlib_module_names - {"bot", "core"}
    distributions = packages_distributions()
    assert {canonicalize_name(distributions[name][0]) for name in outside} == declared


def test_the_pins_match_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = {canonicalize_name(it.name): it for it in map(Requirement, project["dependencies"])}
    entries = re.split(r"\n(?=\S)", (ROOT / "requirements.txt").read_text().strip())
    assert all("==" in entry for entry in entries)
    direct = dict(entry.split()[0].split("==") for entry in entries if "pyproject.toml" in entry)
    assert direct.keys() == wanted.keys(), "run: make pins"
    assert all(direct[name] in wanted[name].specifier for name in wanted), "run: make pins"
