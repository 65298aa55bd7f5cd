"""What the reader is asked, and what it answers."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.support.errors import InputError

Role = Literal["header", "used", "unused"]


@dataclass(frozen=True)
class Choices:
    """None means the default. Rows are numbered as an editor or a spreadsheet shows them."""

    sheet: str | None = None
    encoding: str | None = None
    header: int | None = None  # 0 for no header
    first: int | None = None
    last: int | None = None
    label: str | None = None  # a column's name, or its number from 1
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None  # "" for all the other classes


class Problem(NamedTuple):
    message: InputError
    choice: str | None  # the field of `Choices` that settles it


class PreviewRow(NamedTuple):
    line: int
    cells: list[str]
    role: Role


@dataclass(frozen=True, eq=False)
class Selection:
    X: NDArray[np.float64]
    y: NDArray[np.int8]
    features: tuple[str, ...]  # "" for a column without a title
    classes: tuple[str, str]


@dataclass(frozen=True)
class Reading:
    """Filled as far as reading got, so that an error leaves the menus that could mend it."""

    choices: Choices  # as really made: passed back, they give the same points and no doubts
    sheets: tuple[str, ...]
    preview: list[PreviewRow]
    columns: tuple[str, ...]
    classes: tuple[str, ...]
    selection: Selection | None
    error: Problem | None
    doubts: tuple[Problem, ...]  # guesses that could change the answer
    notes: tuple[InputError, ...]


@dataclass
class Draft:
    """What the stages of one reading have found so far."""

    given: Choices
    made: Choices = field(default_factory=Choices)
    topic: str | None = None  # the choice that would mend an error raised now
    sheets: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    doubts: list[Problem] = field(default_factory=list)
    notes: list[InputError] = field(default_factory=list)

    def settle(self, **choices: Any) -> None:
        self.made = replace(self.made, **choices)

    def ask(self, choice: str, message: InputError) -> None:
        """Raise a doubt, unless the user has already made that choice."""
        if getattr(self.given, choice) is None:
            self.doubts.append(Problem(message, choice))
