import numpy as np
from numpy.typing import NDArray

__pyx_capi__: dict[str, object]

def ranks_on(board: object, /) -> NDArray[np.uint16]: ...
