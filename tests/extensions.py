"""Builds a user's extension, for the tests and the benchmarks."""

import importlib.util
import os
import warnings

import pulje


def build(folder, file, source, flags=""):
    """In this process, as importing the tools takes longer than a small module takes to compile."""
    name = file.partition(".")[0]
    (folder / file).write_text(source, encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):
        from Cython.Build import cythonize
        from setuptools import Distribution, Extension

        options = [] if os.name == "nt" else flags.split()
        extension = Extension(name, [str(folder / file)], extra_compile_args=options)
        if file.endswith(".pyx"):
            (extension,) = cythonize(extension, language_level=3, quiet=True)
        else:
            extension.include_dirs.append(pulje.get_include())
        command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = str(folder)
        command.ensure_finalized()
        command.run()
    spec = importlib.util.spec_from_file_location(name, command.get_ext_fullpath(name))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
