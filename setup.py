"""Generates the lookup tables and compiles the Cython core. The metadata is in pyproject.toml."""

import os
import re
import sys
from importlib import import_module
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
HEADERS = [SOURCE / "pulje/_core", *sorted(SOURCE.glob("pulje/*/simd"))]
SANITIZE = os.environ.get("PULJE_SANITIZE") == "1"
OPTIMIZE = os.environ.get("PULJE_OPTIMIZE", "-O3")  # -O1 compiles sooner, for a build that is only tested

# Headers that give compiled code the limits and the enums of these modules.
CONSTANTS = {
    "base_limits.h": "pulje._base.limits",
    "orders.h": "pulje._orders",
    "terms.h": "pulje._play.engine.terms",
}

# Set here, not per file: inline functions from a .pxd see only these.
DIRECTIVES = {
    "language_level": 3,
    "binding": False,  # saves 13 ns a call
    "embedsignature": True,
    "embedsignature.format": "clinic",  # gives inspect.signature back
    "boundscheck": SANITIZE,
    "initializedcheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "autotestdict": False,
    "freethreading_compatible": True,
}


def files(*patterns: str) -> list[str]:
    return sorted(path.as_posix() for pattern in patterns for path in SOURCE.rglob(pattern))


def extension(pyx: str) -> Extension:
    name = ".".join(Path(pyx).relative_to(SOURCE).with_suffix("").parts)
    kernels = sorted(path.as_posix() for path in Path(pyx).parent.glob("simd/*.c"))
    return Extension(name, [pyx, *kernels], include_dirs=[folder.as_posix() for folder in HEADERS])


def update(path: Path, text: str) -> None:
    """Leaves an equal file alone, so that nothing is rebuilt for it."""
    if not path.exists() or path.read_text(encoding="ascii") != text:
        path.write_text(text, encoding="ascii")


def included(source: Path, folders: list[Path]) -> set[Path]:
    """The project's headers that a C file includes, at any depth."""
    names = set(re.findall(r'^#include "(.+)"', source.read_text(encoding="utf-8"), re.M))
    found = {
        path for name in names for folder in (source.parent, *folders) if (path := folder / name).exists()
    }
    return found.union(*(included(header, folders) for header in found))


class BuildCore(build_ext):
    def run(self) -> None:
        from Cython.Build import cythonize
        from numpy import get_include

        generated = Path(self.build_temp, "generated")
        self.write_headers(generated)
        translated = cythonize(
            self.extensions,
            build_dir=str(generated),
            include_path=[str(SOURCE)],
            compiler_directives=DIRECTIVES,
            nthreads=os.cpu_count() if sys.platform == "linux" else 0,
        )
        by_name = {module.name: module for module in translated}
        for module in self.extensions:
            module.sources = by_name[module.name].sources
            # Only a class that is made from a spec can name its public module.
            module.define_macros.append(("CYTHON_USE_TYPE_SPECS", "1"))
            module.include_dirs += [str(generated), get_include()]
            module.depends = [
                str(h) for c in module.sources for h in included(Path(c), [*HEADERS, generated])
            ]
        self.parallel = self.parallel or os.cpu_count()
        super().run()
        self.write_declarations()

    def write_declarations(self) -> None:
        """Beside pulje.h, where that will be installed from."""
        from pulje._tablegen import declarations_header

        pxd = (SOURCE / "pulje/native/_compiled.pxd").read_text(encoding="ascii")
        folder = Path(self.get_ext_fullpath("pulje.native._compiled")).with_name("include")
        folder.mkdir(exist_ok=True)
        update(folder / "pulje_declarations.h", declarations_header(pxd))

    def write_headers(self, folder: Path) -> None:
        sys.path.insert(0, str(SOURCE))
        from pulje._tablegen import constants_header, table_header

        folder.mkdir(parents=True, exist_ok=True)
        for name, module in CONSTANTS.items():
            update(folder / name, constants_header(vars(import_module(module))))
        tables = folder / "table_data.h"
        newest = max(Path(path).stat().st_mtime for path in files("_tablegen/*.py", "_orders/*.py"))
        if not tables.exists() or tables.stat().st_mtime < newest:
            tables.write_text(table_header(), encoding="ascii")

    def get_source_files(self) -> list[str]:
        """For the sdist, which would else lack what the modules cimport and include."""
        return files("*.pyx", "*.pxi", "*.pxd", "*.h", "*.c")

    def build_extensions(self) -> None:
        compile_flags, link_flags = self.flags()
        for module in self.extensions:
            module.extra_compile_args += compile_flags
            module.extra_link_args += link_flags
        super().build_extensions()

    def flags(self) -> tuple[list[str], list[str]]:
        if self.compiler.compiler_type == "msvc":
            return ["/O2", "/std:c11", "/fp:precise"], []
        # Fused multiply-adds would make a seeded equity differ between machines.
        common = ["-Wall", "-ffp-contract=off", "-fvisibility=hidden"]
        if SANITIZE:
            checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
            # Python's own flags define signed overflow, which would hide it from UBSan.
            return [*common, *checks, "-O1", "-g1", "-fno-wrapv", "-fno-omit-frame-pointer"], checks
        return [*common, OPTIMIZE, "-g0"], []


setup(
    ext_modules=[extension(pyx) for pyx in files("*.pyx")],
    cmdclass={"build_ext": BuildCore},
    # A folder of its own, or the next ordinary build would take its modules as up to date.
    options={"build": {"build_base": "build/sanitize"}} if SANITIZE else {},
)
