"""The kinds of array that the core uses, and what a float means."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Integers = NDArray[Any]  # int64 where that cannot overflow, otherwise Python ints
Exact = Any  # a whole number or an array of them, in a type that will not round it


def fraction(value: float) -> Fraction:
    """The shortest decimal that reads back as this float."""
    return Fraction(Decimal(repr(float(value))))
