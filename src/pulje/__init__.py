"""Poker's rules: hand ranks, equity, betting, pots and hand histories.

The public names are listed in `__init__.pyi`. Each loads on first use, which keeps `import pulje` light.
Each call's docstring says which `PokerError` it raises for a bad value. A wrong type is always a `TypeError`.
"""

__version__ = "0.3.0"

_stub = __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi").decode()
_HOMES = {words[3]: words[1] for words in map(str.split, _stub.splitlines()) if words[:1] == ["from"]}
__all__ = sorted(_HOMES)


def __getattr__(name):
    if name not in _HOMES:
        raise AttributeError(f"module 'pulje' has no attribute {name!r}")
    if _HOMES[name] == __name__:
        return __import__(f"pulje.{name}", fromlist=["__name__"])
    value = getattr(__import__(_HOMES[name], fromlist=[name]), name)
    if value.__module__ != __name__:
        value.__module__ = __name__  # pickles must not name a private module
    globals()[name] = value
    return value


def __dir__():
    return [*__all__, "__version__"]
