"""The perceptron's rule, the known ways to bend it, and what to tell someone who did."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from perceptron_core.support.errors import Message

Slip = Literal[
    "strict test",
    "wrong sign",
    "b not updated",
    "b without y",
    "b without eta",
    "b for each feature",
    "w without eta",
    "w without y",
    "0/1 labels",
    "test without y",
    "updates on right points",
    "stale weights",
    "one update",
    "one pass",
    "endless loop",
    "error",
    "unknown",
]

SAYINGS: dict[Slip, Message] = {
    "strict test": Message(
        "The test seems to use < where it needs ≤. A point on the line is a mistake too, "
        "and from a zero start every point is on the line."
    ),
    "wrong sign": Message(
        "Check the sign: the step is added for the positive class, and taken away for the other."
    ),
    "b not updated": Message("w is right, but you left {b} as it was. It moves too: {b_rule}."),
    "b without y": Message("w is right, but {b} moves the same way for both classes: {b_rule}."),
    "b without eta": Message("w is right, but the step of {b} lacks {rate}: {b_rule}."),
    "b for each feature": Message(
        "{b} moves too far. Its update seems to be inside the loop over the features, "
        "but it should be made once: {b_rule}."
    ),
    "w without eta": Message("{b} is right, but the step of w lacks {rate}: {w_rule}."),
    "w without y": Message("w moves the same way for both classes. It needs the label: {w_rule}."),
    "0/1 labels": Message(
        "Only the positive class ever moves the weights. The labels seem to be 0 and 1, "
        "but {w_rule} needs −1 and +1."
    ),
    "test without y": Message(
        "The test seems to leave out the label. A mistake has y(w·x + b) ≤ 0, not w·x + b ≤ 0."
    ),
    "updates on right points": Message(
        "It updates on points that are already right. Only a mistake may change the weights."
    ),
    "stale weights": Message(
        "It tests each point with stale weights, those from the start of the pass. "
        "Work out each score afresh, with the newest w and b."
    ),
    "one update": Message("It stops after one update. Go on until no point is wrong."),
    "one pass": Message(
        "It stops after one pass over the points. Repeat until a whole pass has no mistake."
    ),
    "endless loop": Message(
        "The loop went on for ever without changing the weights, so it was stopped. "
        "It should end after a pass with no mistake."
    ),
    "unknown": Message("This is none of the slips that the check knows."),
}

_SYMBOLS = {"b": "b", "rate": "η", "w_rule": "w ← w + ηyx", "b_rule": "b ← b + ηy"}


def saying(slip: Slip) -> Message:
    """In Li Hang's symbols. Practice fills the same sentences in with its own textbook's."""
    return Message(SAYINGS[slip].template, **_SYMBOLS)


Factor = Callable[[Any, float], Any]


def _right(y: Any, eta: float) -> Any:
    return eta * y


def _opposite(y: Any, eta: float) -> Any:
    return -eta * y


def _unsigned(y: Any, eta: float) -> Any:
    return eta * y * y


def _positive_only(y: Any, eta: float) -> Any:
    return eta * (y > 0)


class Rule(NamedTuple):
    """The perceptron's rule, but for what is given here."""

    slip: Slip | None = None
    w_factor: Factor = _right
    """From y and η: what x is multiplied by in the update of w."""
    b_factor: Factor = _right
    """From y and η: what is added to b."""
    test: Callable[[Any, Any], Any] = lambda score, y: y * score
    """It updates where this is below 0. At exactly 0, that is up to its tie rule."""
    stale: bool = False
    """Whether the test uses the weights from the start of the pass."""
    visits_all: bool = False
    """Whether it uses every point, in every pass."""


RIGHT = Rule()

BENT = (
    Rule("0/1 labels", _positive_only, _positive_only),
    Rule("one update"),
    Rule("one pass"),
    Rule("b not updated", b_factor=lambda y, eta: 0 * y),
    Rule("b without y", b_factor=_unsigned),
    Rule("b without eta", b_factor=lambda y, eta: y),
    Rule("b for each feature", b_factor=lambda y, eta: 2 * eta * y),  # the check's data has two
    Rule("w without eta", w_factor=lambda y, eta: y),
    Rule("w without y", w_factor=_unsigned),
    Rule("w without y", _unsigned, _unsigned),
    Rule("wrong sign", _opposite, _opposite),
    Rule("wrong sign", b_factor=_opposite),
    Rule("wrong sign", w_factor=_opposite),
    # From zero, many passes that use every point end as one stale pass does at a larger η.
    Rule("updates on right points", test=lambda score, y: -y * y, visits_all=True),
    Rule("stale weights", stale=True),
    Rule("updates on right points", test=lambda score, y: -y * score),
    Rule("test without y", test=lambda score, y: score),
)
"""The first that explains every step on every data set names the slip."""
