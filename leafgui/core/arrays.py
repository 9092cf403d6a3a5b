"""Names for the arrays that pass between modules.

Points are (x, y) in the upright picture's own pixels, y down, with pixel centres on whole
numbers. The aliases say what an array means; OpenCV's stubs are too loose to hold its dtype.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
RGB: TypeAlias = Array  # (height, width, 3) uint8
Mask: TypeAlias = Array  # (height, width) bool
Points: TypeAlias = Array  # (n, 2) float
Vector: TypeAlias = Array  # (n,) float
Matrix: TypeAlias = Array  # (rows, n) float

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[int, int, int, int]  # x, y, width, height
