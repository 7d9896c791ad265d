"""The structure that docs/development.md shows is the true one."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "pulje"
FOLDERS = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs" / "development.md").read_text(encoding="utf-8"), re.M)
FILES = [path for path in SOURCE.glob("*/**/*") if path.suffix in (".py", ".pyx", ".pxi", ".pxd", ".pyi")]
TYPE = re.compile(r'^ *(?:cdef |ctypedef )?(?:packed )?(?:class|struct) _?(\w+)(?:[:(]| ")', re.M)


def module_of(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = set(map(module_of, FILES))


def imported(text):
    """The modules of pulje's that a source names, wherever the statement stands."""
    found = set(re.findall(r"^ *c?import (pulje[\w.]*)", text, re.M))
    for home, names in re.findall(r"^ *from (pulje[\w.]*) c?import (\([^)]*\)|.*)", text, re.M):
        inner = {f"{home}.{name}" for name in re.findall(r"\w+", names)} & MODULES
        found |= inner or {home}
    return found


def test_the_manual_lists_every_folder_and_no_module_stands_loose():
    assert sorted(FOLDERS) == sorted({path.relative_to(SOURCE).parts[0] for path in FILES})
    assert {path.stem for path in SOURCE.glob("*.p[yx]*")} == {"__init__", "__main__"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_imports_only_from_those_above_it(folder):
    allowed = {*FOLDERS[: FOLDERS.index(folder)]} - {"reference"} | {folder}
    strays = [
        (module_of(path), module)
        for path in FILES
        for module in imported(path.read_text(encoding="utf-8").replace("from pulje import __version__", ""))
        if path.is_relative_to(SOURCE / folder) and [*module.split("."), ""][1] not in allowed
    ]
    assert strays == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set() for module in MODULES}
    for path in FILES:
        graph[module_of(path)] |= imported(path.read_text(encoding="utf-8")) - {module_of(path)}
    assert set(TopologicalSorter(graph).static_order()) >= MODULES


def test_each_compiled_module_has_a_stub():
    assert [path for path in FILES if path.suffix == ".pyx" and path.with_suffix(".pyi") not in FILES] == []


def test_a_folder_has_one_compiled_module():
    assert {path.name for path in FILES if path.suffix == ".pyx"} == {"_compiled.pyx"}


def test_no_name_stands_for_two_types():
    """The reference's twins have the names of what they check, and two public modules have a `State`."""
    homes = defaultdict(set)
    for path in FILES:
        if path.suffix != ".pyi" and path.name != "_compiled.pxd" and "reference" not in path.parts:
            for name in TYPE.findall(path.read_text(encoding="utf-8")):
                homes[name].add(module_of(path))
    assert {name: modules for name, modules in homes.items() if len(modules) > 1 and name != "State"} == {}
