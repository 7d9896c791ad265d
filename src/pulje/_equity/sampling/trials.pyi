from pulje._equity.sampling.weighted_deal import WeightedDeal

def play_trials(
    draw: WeightedDeal, seed: int, chunk: int, count: int, /
) -> tuple[list[float], bytes | None]: ...
