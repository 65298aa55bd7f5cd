"""Weights for every step, in a form from which the player can get each exact decimal back."""

from typing import TypedDict

import numpy as np

from perceptron_core.support.numeric import Integers

_FLOAT_DIGITS = 10**15  # no two decimals this short share a float


class LongDigits(TypedDict):
    integers: bytes
    """The weights × 10^places, as little-endian integers of equal size."""
    places: int


def long_digits(weights: Integers, unit: int) -> LongDigits | None:
    """For weights in units of 1 / unit. None if their floats spell them."""
    places = next(places for places in range(unit.bit_length()) if 10**places % unit == 0)
    factor = 10**places // unit
    largest = int(np.abs(weights).max()) * factor
    if largest < _FLOAT_DIGITS:
        return None
    size = largest.bit_length() // 8 + 1
    numbers = (weight * factor for weight in weights.ravel().tolist())
    integers = b"".join(number.to_bytes(size, "little", signed=True) for number in numbers)
    return LongDigits(integers=integers, places=places)
