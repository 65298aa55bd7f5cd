"""Labelled points as one immutable value."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_app.limits import MAX_NUMBERS, MAX_POINTS
from perceptron_app.text.notation import variable
from perceptron_core import InputError
from perceptron_core.support.numeric import Floats

_BIG = 20_000


def _as_text(name: str) -> str:
    """JSON can spell half of a surrogate pair, which no encoding can write."""
    return re.sub("[\ud800-\udfff]", "\ufffd", name)


@dataclass(frozen=True)
class Points:
    """Held as bytes, which hash once and compare fast. An empty name means the default one."""

    values: bytes
    labels: bytes
    features: tuple[str, ...]
    classes: tuple[str, str]

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        features: tuple[str, ...] = (),
        classes: tuple[str, str] = ("", ""),
    ) -> Self:
        values = np.asarray(X, dtype=float) + 0.0
        if len(values) > MAX_POINTS:
            raise InputError("A scene holds at most {most:,} points.", most=MAX_POINTS)
        if values.size > MAX_NUMBERS:
            raise InputError("A scene holds at most {most:,} numbers.", most=MAX_NUMBERS)
        names = tuple(map(_as_text, features)) or ("",) * values.shape[1]
        labels = np.asarray(y, dtype=np.int8).tobytes()
        return cls(values.tobytes(), labels, names, (_as_text(classes[0]), _as_text(classes[1])))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def width(self) -> int:
        return len(self.features)

    @property
    def X(self) -> Floats:
        return np.frombuffer(self.values).reshape(len(self), self.width)

    @property
    def y(self) -> NDArray[np.int8]:
        return np.frombuffer(self.labels, dtype=np.int8)

    @property
    def big(self) -> bool:
        """Whether even one pass over the numbers could hold up other visitors."""
        return len(self) * self.width > _BIG

    @property
    def axis_names(self) -> list[str]:
        return [name or variable(number) for number, name in enumerate(self.features, 1)]

    def with_rows(self, X: ArrayLike, y: ArrayLike) -> Self:
        return self.of(X, y, self.features, self.classes)

    def standardised(self, like: Points | None = None) -> Self:
        """Each feature at mean 0 and deviation 1, as `like` has them, in the fewest decimals (4 or
        more) that keep its distinct values distinct."""
        scale = (like or self).X
        X = (self.X - scale.mean(axis=0)) / np.where(np.ptp(scale, axis=0), scale.std(axis=0), 1)
        for column in X.T:
            distinct = np.unique(column)
            keeps = (p for p in range(4, 15) if np.diff(distinct.round(p)).all())
            column[:] = column.round(next(keeps, 15))
        names = tuple(f"{name.removesuffix(' (z)')} (z)" for name in self.axis_names)
        return self.of(X, self.y, names, self.classes)
