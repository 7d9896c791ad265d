import numpy as np
from numpy.typing import NDArray

from pulje._cards.annotations import Cards
from pulje._orders.made import HOLDEM as HOLDEM
from pulje._orders.made import Draw, Made

def made(hole: Cards, board: Cards) -> Made: ...
def draws(hole: Cards, board: Cards) -> Draw: ...
def classify_rows(
    holes: NDArray[np.uint8], boards: NDArray[np.uint8], drawing: bool, classes: NDArray[np.uint16], /
) -> int: ...
