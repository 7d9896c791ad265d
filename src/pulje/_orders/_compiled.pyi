from typing import TypeVar

_Kind = TypeVar("_Kind", bound=type[int])

def untracked(kind: _Kind, /) -> _Kind: ...

__pyx_capi__: dict[str, object]
