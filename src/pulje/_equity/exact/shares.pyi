from pulje._equity.results import Equity

__pyx_capi__: dict[str, object]

def exact_equity(figures: list[float], weight_exponent: int | None) -> Equity: ...
