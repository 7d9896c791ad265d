from sys import byteorder as byteorder

__pyx_capi__: dict[str, object]
