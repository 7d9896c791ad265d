from pulje._ranges.text import MAX_RANGE_TEXT as MAX_RANGE_TEXT

__pyx_capi__: dict[str, object]

def plain_weights(text: str, /) -> dict[int, float] | None: ...
