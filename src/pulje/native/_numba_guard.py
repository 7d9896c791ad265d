"""Keeps Numba from dropping an exception of pulje's, and from running code that it cached with other tables.

Numba has no hooks for this, so five of its functions are wrapped. Each sees the compiled code with all
that it calls, from a cache too. Other code passes as it is.
"""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any
from weakref import WeakSet

from numba.core.caching import IndexDataCacheFile
from numba.core.cpu import CPUContext
from numba.core.dispatcher import Dispatcher
from numba.core.errors import TypingError
from numba.core.targetconfig import ConfigStack
from numba.np import npyimpl
from numba.np.ufunc import parallel

from pulje.native._numba_cards import PREFIX

# Numba keeps the class of each exception that it raises in a constant, as a pickle.
_ERROR = re.compile(r'c"[^"]*?pulje[^"]{1,40}?FailedCall')
_STALE_SYMBOL = re.compile(rb"\0_?(?!%b)pulje_\w+\0" % PREFIX.encode())
_PASSED: WeakSet[Any] = WeakSet()  # libraries, as one is asked for at every call that passes its function


def _check(modules: list[Any], place: str, error: type[Exception] = TypingError) -> None:
    constants = (value for module in modules for value in module.global_variables)
    if any("pickledata" in value.name and _ERROR.search(str(value)) for value in constants):
        raise error(
            "pulje.rank and the calls of pulje.solver raise for bad input, and Numba drops exceptions "
            f"in {place}, which leaves wrong results. There, and in the functions called from there, use "
            "pulje.native.rank_cards, which gives 0 for bad input, or native.index and native.values, "
            "which give -1"
        )


def _check_parallel(library: Any, context: Any, info: Any, *rest: Any, **options: Any) -> None:
    _check([info.library._get_module_for_linking()], "prange and other parallel loops")


def _check_ufunc(kernel: Any, *rest: Any) -> None:
    _check([kernel.cres.library._get_module_for_linking()], "a ufunc that compiled code calls")


def _check_cfunc(context: Any, library: Any, *rest: Any, **options: Any) -> None:
    flags = ConfigStack.top_or_none()
    # Other functions get this wrapper too, beside the one by which Python calls them.
    if flags is not None and flags.no_compile and flags.no_cpython_wrapper:
        called = [other._get_module_for_linking() for other in library._linking_libraries]
        _check([library._final_module, *called], "a cfunc")


def _checking_pointers(get_compile_result: Callable[..., Any]) -> Callable[..., Any]:
    """Nothing tells which loop will call through a pointer. Numba would swallow a TypingError here."""

    def checked(dispatcher: Any, signature: Any) -> Any:
        compiled = get_compile_result(dispatcher, signature)
        if compiled.library not in _PASSED:
            modules = [compiled.library._get_module_for_linking()]
            _check(modules, "a first-class function that a parallel loop calls", TypeError)
            _PASSED.add(compiled.library)
        return compiled

    return checked


def _check_cached(cache: Any, name: str) -> None:
    if _STALE_SYMBOL.search(Path(cache._data_path(name)).read_bytes()):
        raise OSError("compiled for another release of pulje")  # as for a lost file, Numba compiles again


def _check_before(owner: Any, name: str, check: Callable[..., None]) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def checked(*arguments: Any, **options: Any) -> Any:
        check(*arguments, **options)
        return original(*arguments, **options)

    setattr(owner, name, checked)


def register() -> None:
    _check_before(parallel, "build_gufunc_kernel", _check_parallel)
    _check_before(CPUContext, "create_cfunc_wrapper", _check_cfunc)
    _check_before(npyimpl._Kernel, "generate", _check_ufunc)
    _check_before(IndexDataCacheFile, "_load_data", _check_cached)
    checked = _checking_pointers(Dispatcher.get_compile_result)
    Dispatcher.get_compile_result = checked  # type: ignore[method-assign, unused-ignore]
