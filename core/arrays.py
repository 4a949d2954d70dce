"""Names for the kinds of array that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Labels: TypeAlias = NDArray[np.int8]
"""Class indices, from 0."""
Signs: TypeAlias = NDArray[np.int8]
"""+1 or −1."""
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
"""Whatever a run computes in: float64, int64 or Python integers."""
