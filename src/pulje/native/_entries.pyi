_TABLE: object
NUMBA_SYMBOLS: dict[str, int]
__pyx_capi__: dict[str, object]
