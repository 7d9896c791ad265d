"""Builds a user's extension, for the tests and the benchmarks."""

import importlib.util
import os
import subprocess
import sys
import sysconfig

SETUP = """
import sys, pulje
from Cython.Build import cythonize
from setuptools import Extension, setup

name, file = sys.argv[1:]
if file.endswith(".pyx"):
    modules = cythonize(file, language_level=3)
else:
    modules = [Extension(name, [file], include_dirs=[pulje.get_include()])]
setup(ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


def build(folder, file, source, flags=""):
    name = file.partition(".")[0]
    (folder / file).write_text(source, encoding="utf-8")
    command = [sys.executable, "-c", SETUP, name, file]
    settings = os.environ | {"CFLAGS": f"{os.environ.get('CFLAGS', '')} {flags}"} if flags else None
    result = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    path = folder / (name + sysconfig.get_config_var("EXT_SUFFIX"))
    spec = importlib.util.spec_from_file_location(name, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
