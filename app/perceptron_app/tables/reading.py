"""What the reader is asked, and what it answers."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_core.support.errors import InputError

NO_LABEL = ""
THE_REST = ""


@dataclass(frozen=True)
class Choices:
    """None means the default. Rows are numbered as an editor or a spreadsheet shows them."""

    sheet: str | None = None
    encoding: str | None = None
    header: int | None = None  # 0 for no header
    first: int | None = None
    last: int | None = None
    label: str | None = None  # a column's name, its number from 1, or NO_LABEL
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None  # a class, or THE_REST


class Problem(NamedTuple):
    message: InputError
    choice: str | None  # the field of `Choices` that settles it


class PreviewRow(NamedTuple):
    line: int
    cells: list[str]
    role: Literal["header", "used", "unused"]


@dataclass(frozen=True, eq=False)
class Selection:
    X: NDArray[np.float64]
    y: NDArray[np.int8]  # all 0 under NO_LABEL
    features: tuple[str, ...]  # "" for a column without a title
    classes: tuple[str, str]
    lines: list[int]  # the row that each point comes from
    constant: list[str]  # the features that could stand in for the bias


@dataclass
class Reading:
    """Each stage of the reader adds to this, so an error leaves the menus that could mend it."""

    given: Choices
    choices: Choices = Choices()  # as made: passed back, they give the same points and no doubts
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    preview: list[PreviewRow] = field(default_factory=list)
    selection: Selection | None = None
    error: Problem | None = None
    doubts: tuple[Problem, ...] = ()  # guesses that could change the answer
    notes: tuple[InputError, ...] = ()  # what was left out, and why
    topic: str | None = None  # the choice being made, which an error raised now is blamed on

    def choose(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)

    def ask(self, choice: str, question: InputError) -> None:
        """Record a doubt, unless the user has already made that choice, or been asked the like."""
        asked = [doubt.message.template for doubt in self.doubts]
        if getattr(self.given, choice) is None and question.template not in asked:
            self.doubts += (Problem(question, choice),)

    def note(self, message: InputError) -> None:
        self.notes += (message,)
