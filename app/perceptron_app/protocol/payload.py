"""Everything that the player needs to draw every step of a scene."""

from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from perceptron_app.lenses.pictured import Pictured
from perceptron_app.lenses.pixels import Pixels
from perceptron_app.results.long_digits import LongDigits
from perceptron_app.results.notation import Notation
from perceptron_app.scene.settings import Settings
from perceptron_core.support.numeric import Floats, Indices


class DrawnPoints(TypedDict):
    X: Floats
    y: NDArray[np.int8]
    features: tuple[str, ...]
    classes: tuple[str, str]
    axes: list[str]
    legend: list[str]
    pixels: Pixels | None
    """None unless the features form a square image."""


class DrawnTest(TypedDict):
    X: Floats
    y: NDArray[np.int8]
    held: int
    """The first so many are held out of the scene's own points; the rest are from a file."""


class Epochs(TypedDict):
    updates: Indices
    gaps: Indices
    """How many visits each update took."""
    visits: int


class Departure(TypedDict):
    """The first update that is not the perceptron's."""

    step: int
    """Where to look. For an update that is missing, this is the last step."""
    label: str
    slip: str
    """The likely slip. It is empty for a rule that may differ on purpose."""
    arithmetic: str


class OtherRule(TypedDict):
    """A run of a relative, or of a student's code. Its steps need not be mistakes."""

    book: Floats
    """The plain perceptron's weights, step by step. From its last row on, they stay."""
    margin: float | None
    """The margin perceptron's μ."""
    chances: bool
    """Whether a score stands for a probability."""
    onlyResult: bool
    """Whether the code yielded no steps, so that its one update is the whole run."""
    departure: Departure | None


class DrawnRun(TypedDict):
    picks: Indices
    rate: float
    """What an update multiplies yx by: η, or 2η."""
    cycle: tuple[int, int] | None
    tests: Floats
    biases: Floats
    norms: Floats
    weights: Floats | None
    epochs: Epochs | None
    used: Indices | None
    """In batch mode, the points used so far."""
    sums: Floats | None
    """In batch mode, each update's Σ yx̂."""
    wrong: NDArray[np.uint8] | None
    """A bit for each step and point. Where that is too much to send, the player works it out."""
    unmarked: int | None
    """The step whose mistakes the student is to find. Its bits are all 0."""
    digits: LongDigits | None
    """The weights in full, unless their floats spell them."""
    other: OtherRule | None
    """None for the book's rule."""


class DrawnVerdict(TypedDict):
    tone: Literal["good", "bad", "open"]
    title: str
    detail: str
    canGoOn: bool
    scaleHint: str | None
    bound: float | None
    boundText: str
    parts: str


class DrawnPicture(TypedDict):
    title: str
    script: str
    answer: str
    """The words on the button that shows a hidden answer, if it has one."""
    tellsEnding: bool
    state: Literal["built", "refused", "closed"]
    """A closed picture is built once the player has opened it."""
    note: str
    """What to look for, or the reason for a refusal."""
    data: Any


class DrawnLens(TypedDict):
    wide: bool
    choices: Pictured | None
    """A tab's link keys."""
    pictures: dict[str, DrawnPicture]


class Payload(TypedDict):
    points: DrawnPoints
    test: DrawnTest
    settings: Settings
    notation: Notation
    run: DrawnRun | None
    """None until there is one: the points can be drawn and edited meanwhile."""
    verdict: DrawnVerdict
    lenses: dict[str, DrawnLens]
    inForce: dict[str, str]
    """The settings that are not the usual ones, in a few words each."""
    facts: dict[str, str]
    """The numbers that the open card quotes."""
