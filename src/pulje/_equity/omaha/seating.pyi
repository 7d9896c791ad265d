from pulje._equity.layout import Layout
from pulje._ranges.omaha.sets import HandSet

def seat_range(layout: Layout, number: int, sets: dict[float, HandSet], grouped: bool, /) -> None: ...
