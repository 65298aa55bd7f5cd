"""Reads y. Any two values can be the labels, and the later one in sorted order is +1."""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_core.support.errors import InputError
from perceptron_core.support.numeric import Floats

Labels = NDArray[Any]


def as_column(y: ArrayLike, count: int) -> Labels:
    """One label for each of `count` points, with none missing."""
    try:
        labels = np.asarray(y)
    except ValueError:
        raise InputError("y needs one label for each point.") from None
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
    if labels.dtype.kind == "f":
        missing = ~np.isfinite(labels)
    elif labels.dtype == object:
        missing = np.array([not _is_label(label) for label in labels], dtype=bool)
    else:
        return labels
    if missing.any():
        raise InputError("y has no label in row {row}.", row=missing.argmax() + 1)
    return labels


def _is_label(value: object) -> bool:
    """None, NaN and pandas's NA are not."""
    return isinstance(value, str | Number | np.bool_) and bool(value == value)


def sorted_classes(labels: Labels) -> Labels:
    try:
        return np.unique(labels)
    except TypeError:
        raise InputError("y mixes text with numbers. Use one kind for all the labels.") from None


def as_labels(y: ArrayLike, count: int) -> tuple[Floats, Labels]:
    """Each label as ±1, and the two classes: the negative, then the positive."""
    labels = as_column(y, count)
    classes = usual_classes(labels)
    if classes is None:
        classes = sorted_classes(labels)
    first = repr(classes.tolist()[0])
    if len(classes) == 1:
        raise InputError(
            "Every label is {label}, so the class cannot be told. Use two labels, or ±1.",
            label=first,
        )
    if len(classes) > 2:
        raise InputError(
            "y has {count} different labels, and a perceptron separates two. "
            "For one class against the rest, write: y = np.asarray(y) == {label}",
            count=len(classes),
            label=first,
        )
    return np.where(labels == classes[1], 1.0, -1.0), classes


def usual_classes(labels: Labels) -> Labels | None:
    """The classes if the labels are ±1, 0/1 or booleans. Then one class alone is clear too."""
    if labels.dtype.kind in "US":
        return None
    others = labels[labels != 1]
    if labels.dtype.kind not in "bu" and (others == -1).all():
        return np.array([-1, 1], labels.dtype)
    if (others == 0).all():
        return np.array([0, 1], labels.dtype)
    return None


def signs_in(classes: Labels, y: ArrayLike, count: int) -> Floats:
    """New points' labels as ±1, by the classes that a run was trained on."""
    labels = as_column(y, count)
    if usual_classes(classes) is not None and usual_classes(labels) is not None:
        return np.where(labels == 1, 1.0, -1.0)
    negative, positive = classes.tolist()
    for label in sorted_classes(labels).tolist():
        if label not in (negative, positive):
            raise InputError(
                "The run was trained on the labels {negative} and {positive}, not {label}.",
                negative=repr(negative),
                positive=repr(positive),
                label=repr(label),
            )
    signs: Floats = np.where(labels == positive, 1.0, -1.0)
    return signs
