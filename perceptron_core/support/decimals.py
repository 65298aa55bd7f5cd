"""The digits that `repr` prints, for a whole array of floats in a few NumPy calls."""

from decimal import Context, Decimal

import numpy as np

from perceptron_core.support.numeric import Floats, Integers

FLOAT_DIGITS = 17
_CONTEXT = Context(prec=FLOAT_DIGITS)
_POWERS = np.array([float(10**places) for places in range(23)])  # all that a float holds exactly
_CLOSE_CALL = 1e-9


def shortest_of(value: float) -> tuple[int, int]:
    """(digits, places), where the float means digits / 10ᵖˡᵃᶜᵉˢ."""
    decimal = Decimal(repr(value)).normalize(_CONTEXT)
    places = -int(decimal.as_tuple().exponent)
    return int(decimal.scaleb(places, _CONTEXT)), places


def shortest(values: Floats) -> tuple[Integers, Integers]:
    """The same for each value, perhaps with trailing zeros. The digits stay below 2⁵⁷."""
    given = np.abs(values)
    sizes = given.clip(1.1e-6, 9e14)
    places = FLOAT_DIGITS - 1 - np.floor(np.log10(sizes)).astype(np.intp)
    powers = _POWERS[places]
    high, low = _exact_product(sizes, powers)
    whole = high.astype(np.int64)
    hundreds = whole // 100 * 100
    rest = (whole - hundreds) + low
    # Decimals within half a gap read back as this float. repr takes the roundest, then the nearest.
    reach = np.ldexp(powers, np.frexp(sizes)[1] - 54)
    ending = np.rint(rest)
    unsure = np.abs(rest - ending) > 0.5 - _CLOSE_CALL
    for step in (10, 100):
        rounder = np.rint(rest / step) * step
        gap = np.abs(rest - rounder)
        ending = np.where(gap < reach, rounder, ending)
        unsure |= np.abs(gap - np.minimum(reach, step / 2)) < _CLOSE_CALL
    digits = (hundreds + ending.astype(np.int64)) * np.sign(values).astype(np.int64)
    places *= given > 0
    for at in np.flatnonzero((unsure | (sizes != given)) & (given > 0)).tolist():
        digits.flat[at], places.flat[at] = shortest_of(values.item(at))
    return digits, places


def _exact_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """ab rounded, and what the rounding lost, by Dekker's method."""
    (a1, a2), (b1, b2), product = _halves(a), _halves(b), a * b
    return product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2


def _halves(values: Floats) -> tuple[Floats, Floats]:
    spread = values * (2.0**27 + 1)
    high = spread - (spread - values)
    return high, values - high
