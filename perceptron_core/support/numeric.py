"""The kinds of array that the core uses, and what a float means."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Integers = NDArray[Any]  # int64 where that cannot overflow, otherwise Python ints
Table = Any  # a learner's X or y: an array or a list, of floats or of fractions

Updates = Iterator[tuple[Any, Any, Any]]
"""What a learner yields: (w, b, point) after each update."""
Learner = Callable[[Any, Any], Any]
"""A function of (X, y). It yields (w, b) or (w, b, point), or returns the last (w, b)."""


def fraction(value: float) -> Fraction:
    """The shortest decimal that reads back as this float."""
    return Fraction(Decimal(repr(float(value))))
