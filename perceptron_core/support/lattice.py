"""Decimals as integers, so that a number means what was typed: 0.1 is one tenth."""

import math

import numpy as np
from numpy.typing import DTypeLike

from perceptron_core.support.deadline import blocks
from perceptron_core.support.decimals import FLOAT_DIGITS, shortest, shortest_of
from perceptron_core.support.numeric import Floats, Indices, Integers

EPSILON = 2.0**-52
SAFE_INTEGER = 2.0**53
_UNIQUE_BELOW = 1e15  # no two decimals of 15 digits share a float
_MOST_SHIFT = 120  # values span 10⁻⁵⁰ to 10⁵⁰, with 17 digits
_FEW = 100  # numbers, which Python converts sooner than NumPy


def rounded(integers: Integers, unit: int, times: int = 1) -> Floats:
    """integers × times / unit, rounded once."""
    small = integers.dtype != object and max(unit, times) < SAFE_INTEGER
    if small and int(np.abs(integers).max(initial=0)) * times < SAFE_INTEGER:
        quotients: Floats = integers * float(times) / float(unit)
        return quotients
    floats = np.empty(integers.shape)
    for block in blocks(len(integers), integers[:1].size):
        floats[block] = integers[block].astype(object) * times / unit
    return floats


def whole(values: Floats, bits: int) -> Integers:
    """values × 2ᵇⁱᵗˢ as Python integers."""
    return np.array([int(value) for value in np.ldexp(values, bits)], dtype=object)


def rounding_slack(terms: int) -> float:
    """A float dot product of this many terms is off by less than slack × Σ|aⱼbⱼ|."""
    return (terms + 4) * EPSILON


def direction(integers: Integers) -> Floats:
    """A vector as floats, scaled by a positive factor that keeps it in range."""
    return rounded(integers, max(np.abs(integers).max(), 1))


def distinct_rows(values: Floats) -> tuple[Indices, Indices]:
    """The first index of each different row, and each row's place in that list."""
    rows = np.ascontiguousarray(values + 0.0)  # −0.0 + 0.0 is 0.0
    keys = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return (firsts, places) if len(firsts) < len(rows) else (np.arange(len(rows)),) * 2


class Lattice:
    """A matrix of decimals as integer multiples of 1 / unit."""

    def __init__(self, values: Floats) -> None:
        self._values = values
        self._rows: dict[int, Integers] = {}
        self.short: Floats | None = None
        """All the integers, held in floats, if every value has few enough digits."""
        fewest = max([0, *(shortest_of(value)[1] for value in values.flat[:4].tolist())])
        for places in range(fewest, 16):
            if len(values) < 200 or _scaled(values[:32], places) is not None:
                self.short = _scaled(values, places)
                if self.short is not None:
                    break
        else:
            smallest = np.abs(values).min(where=values != 0, initial=1.0)
            places = FLOAT_DIGITS - math.floor(math.log10(smallest))
        self._places = places
        self.unit: int = 10**places

    def __getitem__(self, index: int) -> Integers:
        """One row in Python integers. Rows are converted on demand: a run touches few of them."""
        row = self._rows.get(index)
        if row is None:
            if self.short is not None:
                integers = self.short[index].astype(np.int64).tolist()
            else:
                integers = [_shifted(repr(v), self._places) for v in self._values[index].tolist()]
            row = self._rows[index] = np.array(integers, dtype=object)
        return row

    def rows(self, indices: Indices, dtype: DTypeLike = object) -> Integers:
        """Several rows. Only a short lattice can give another type than Python's integers."""
        if self.short is not None:
            return self.short[indices].astype(np.int64).astype(dtype, copy=False)
        rows = np.empty((len(indices), self._values.shape[1]), object)
        if rows.size < _FEW:
            for place, index in enumerate(indices.tolist()):
                rows[place] = self[index]
            return rows
        for block in blocks(*rows.shape):
            digits, shifts = self._digits(indices[block])
            rows[block] = digits * _tens(shifts.max() + 1)[shifts]
        return rows

    def total(self, indices: Indices, amounts: Integers) -> Integers:
        """amounts @ rows(indices), with few Python integers. Σ|amounts| may reach 2 × 10¹⁰."""
        width = self._values.shape[1]
        if self.short is not None:
            rows = self.short[indices]
            if np.abs(rows).max(initial=0) * np.abs(amounts).sum() < SAFE_INTEGER:
                return np.asarray(amounts @ rows).astype(np.int64).astype(object)
        if len(indices) * width < _FEW:
            return np.asarray(amounts.astype(object) @ self.rows(indices))
        # Each half of the digits is summed apart, for each power of ten and each column.
        sums, most = np.zeros((2, _MOST_SHIFT * width), np.int64), 0
        for block in blocks(len(indices), width):
            digits, shifts = self._digits(indices[block])
            cells, most = (shifts * width + np.arange(width)).ravel(), max(most, shifts.max())
            for half, into in zip((digits >> 28, digits & 2**28 - 1), sums, strict=True):
                np.add.at(into, cells, (half * amounts[block, None]).ravel())
        high, low = _tens(most + 1) @ sums.reshape(2, -1, width)[:, : most + 1].astype(object)
        return np.asarray(high * 2**28 + low)

    def _digits(self, indices: Indices) -> tuple[Integers, Integers]:
        """Some rows as digits × 10ˢʰⁱᶠᵗˢ."""
        if self.short is not None:
            digits = self.rows(indices, np.int64)
            return digits, np.zeros_like(digits)
        digits, places = shortest(self._values[indices])
        return digits, self._places - places


def _tens(count: int) -> Integers:
    return np.array([10**shift for shift in range(count)], dtype=object)


def _shifted(decimal: str, places: int) -> int:
    """The decimal × 10ᵖˡᵃᶜᵉˢ. Moving the point in the text is quicker than Decimal."""
    mantissa, _, exponent = decimal.partition("e")
    before, _, after = mantissa.partition(".")
    return int(before + after.ljust(places + int(exponent or 0), "0"))


def _scaled(values: Floats, places: int) -> Floats | None:
    scaled = values * 10.0**places
    np.rint(scaled, out=scaled)
    short = max(scaled.max(initial=0), -scaled.min(initial=0)) < _UNIQUE_BELOW
    return scaled if short and np.array_equal(scaled / 10.0**places, values) else None
