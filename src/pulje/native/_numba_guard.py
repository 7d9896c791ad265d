"""Refuses to compile a call that raises into a place where Numba would drop the exception.

Numba has no hook for this, so three of its functions are wrapped. Each sees the compiled code with all
that it calls, from a cache too. Code that cannot raise one of pulje's errors passes as it is.
"""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from numba.core.cpu import CPUContext
from numba.core.errors import TypingError
from numba.core.targetconfig import ConfigStack
from numba.np import npyimpl
from numba.np.ufunc import parallel

# Numba keeps the class of each exception that it raises in a constant, as a pickle.
_ERROR = re.compile(r'c"[^"]*?pulje[^"]{1,40}?(?:Card|Count|Range)Error')


def _check(modules: list[Any], place: str) -> None:
    constants = (value for module in modules for value in module.global_variables)
    if any("pickledata" in value.name and _ERROR.search(str(value)) for value in constants):
        raise TypingError(
            f"pulje.rank, Indexer.index and Showdown.values raise for bad input, and Numba drops exceptions "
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
