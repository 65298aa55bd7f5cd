"""Turns what a caller passed into clean arrays, or says what is wrong with it."""

from numbers import Integral, Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

LARGEST = 1e50
SMALLEST = 1e-50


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


def as_labels(y: ArrayLike, count: int) -> Floats:
    try:
        labels = as_numbers(y, "y")
    except InputError as cause:
        raise InputError("Labels must be ±1, 0/1 or booleans. {cause}", cause=cause) from None
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise InputError("y needs one label for each point.")
    if len(labels) != count:
        raise InputError(
            "The lengths differ: X has {points} points and y has {labels} labels.",
            points=count,
            labels=len(labels),
        )
    positive = labels == 1
    if not ((positive | (labels == -1)).all() or (positive | (labels == 0)).all()):
        found = ", ".join(f"{label:g}" for label in np.unique(labels)[:6])
        raise InputError("Labels must be ±1, 0/1 or booleans, not {found}.", found=found)
    return np.asarray(positive * 2.0 - 1)


def classes_of(y: ArrayLike) -> NDArray[Any]:
    """The negative and the positive label, in the style of these checked labels."""
    given = np.asarray(y)
    lowest = np.asarray(given.min() if given.size else -1)
    from_zero = lowest == 0 or lowest.dtype.kind in "bu"
    return np.array([0 if from_zero else -1, 1]).astype(lowest.dtype)


def as_rate(eta: float) -> float:
    if not isinstance(eta, Real) or not eta > 0:
        raise InputError("The learning rate η (eta) must be positive, not {eta}.", eta=repr(eta))
    return float(as_numbers(eta, "η"))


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
