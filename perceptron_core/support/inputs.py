"""Turns what a caller passed into clean arrays, or says what is wrong with it."""

from numbers import Integral, Number, Real

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

LARGEST = 1e50
SMALLEST = 1e-50
MAX_UPDATES = 10_000_000


def as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(
            "The rows of {name} are ragged: their lengths differ.", name=name
        ) from None
    if array.dtype.kind not in "biuf":
        for value in array.ravel().tolist():
            if isinstance(value, list | tuple | np.ndarray):
                raise InputError("The rows of {name} are ragged: their lengths differ.", name=name)
            if not isinstance(value, Number | np.bool_) or isinstance(value, complex):
                raise InputError(
                    "{name} holds {value}, which is not a number.", name=name, value=repr(value)
                )
    elif array.dtype in (np.float16, np.float32):
        array = array.astype(str)  # a float32 0.1 also means one tenth
    try:
        numbers = array.astype(float)
    except OverflowError:
        raise _out_of_range(name, "> 1e308") from None
    sizes = np.abs(numbers)
    largest = sizes.max(initial=0)
    if not np.isfinite(largest):
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0] + 1
        raise InputError("{name} has NaN or infinity in row {row}.", name=name, row=row)
    if largest > LARGEST:
        raise _out_of_range(name, largest)
    tiny = sizes[sizes < SMALLEST]
    if tiny.any():
        raise _out_of_range(name, tiny.max())
    return numbers


def _out_of_range(name: str, size: object) -> InputError:
    return InputError(
        "{name} has a value of magnitude {size}. The limit is 1e-50 to 1e50, or 0.",
        name=name,
        size=size,
    )


def as_points(X: ArrayLike) -> Floats:
    # A frame with mixed column types would widen its float32 columns before they are read.
    if any(dtype == np.float32 for dtype in getattr(X, "dtypes", ())):
        columns = [as_numbers(column, "X") for _, column in X.items()]  # type: ignore[union-attr]
        X = np.column_stack(columns)
    points = as_numbers(X, "X")
    if points.shape == (0,):
        raise InputError("There are no points.")
    if points.ndim == 1:
        points = points[:, None]
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("X needs one row for each point and one column for each feature.")
    return points


def as_rate(eta: float) -> float:
    if not isinstance(eta, Real) or not eta > 0:
        raise InputError("The learning rate η (eta) must be positive, not {eta}.", eta=repr(eta))
    return float(as_numbers(eta, "η"))


def as_margin(margin: float) -> float:
    if not isinstance(margin, Real) or not float(margin) >= 0:
        raise InputError("The margin μ must be 0 or more, not {margin}.", margin=repr(margin))
    return float(as_numbers(margin, "μ"))


def as_start(start: ArrayLike | None, features: int, bias: bool) -> Floats:
    if start is None:
        return np.zeros(features + 1)
    values = as_numbers(start, "start")
    if values.ndim == 2 and 1 in values.shape:
        values = values.ravel()
    if not bias and values.shape == (features,):
        values = np.append(values, 0.0)
    if values.shape != (features + 1,):
        raise InputError("The start needs {count} numbers: w, then b.", count=features + 1)
    return values


def as_count(value: int, name: str, most: int) -> int:
    if not isinstance(value, Integral) or not 0 <= value <= most:
        raise InputError(
            "{name} must be a whole number from 0 to {most:,}, not {value}.",
            name=name,
            most=most,
            value=repr(value),
        )
    return int(value)
