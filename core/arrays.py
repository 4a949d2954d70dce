"""Names for the kinds of array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Labels = NDArray[np.int8]
"""Class indices, from 0."""
type Signs = NDArray[np.int8]
"""+1 or −1."""
type Mask = NDArray[np.bool_]
type Numbers = NDArray[Any]
"""Whatever a run computes in: float64, int64 or Python integers."""
