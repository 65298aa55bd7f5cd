"""What a check found, as sentences with the arithmetic in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from perceptron_core.checking.slips import Rule, Slip
from perceptron_core.checking.traces import Trace, follow
from perceptron_core.support import display
from perceptron_core.support.errors import Message
from perceptron_core.support.numeric import Floats


@dataclass(frozen=True, repr=False)
class Check:
    """What `check` found. It prints as a few sentences."""

    sentences: Sequence[Message]
    slip: Slip | None = None
    """The likely slip, "unknown" if it is none of the known ones, or None if the code is right."""
    step: int | None = None
    """The first update that is wrong or missing, from 1, on the points that the sentences name."""
    convention: str = ""
    """For right code: its η, start, order, tie rule and labels."""
    labels: tuple[Any, ...] = (-1, 1)
    """The labels that it was judged with."""

    @property
    def ok(self) -> bool:
        return self.slip is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join(map(str, self.sentences))

    def _repr_html_(self) -> str:
        first, *rest = (escape(str(sentence)) for sentence in self.sentences)
        colour = "#1a7f4b" if self.ok else "#c4213f"
        lines = "".join(f"<p>{line}</p>" for line in [f"<strong>{first}</strong>", *rest])
        return f'<div style="border-left: 4px solid {colour}; padding-left: 1em">{lines}</div>'


def _number(value: float) -> str:
    return display.number(value, 6).replace("-", "−")


def _factor(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)


def _vector(values: Floats) -> str:
    return display.vector(values, 6).replace("-", "−")


def _weights(row: Floats) -> str:
    tidy = np.where(np.abs(row) < 1e-12 * np.abs(row).max(), 0, row)
    return f"w = {_vector(tidy[:-1])}, b = {_number(tidy[-1])}"


def _point(trace: Trace, i: int) -> str:
    return f"x = {_vector(trace.X[i])}, y = {'+1' if trace.y[i] > 0 else '−1'}"


def the_points(trace: Trace) -> Message:
    points = "; ".join(_point(trace, i) for i in range(len(trace.X)))
    return Message("The smallest data that shows it: {points}.", points=points)


def wrong_result(trace: Trace) -> Message:
    wrong = np.flatnonzero(trace.y * trace.scores(trace.weights[-1]) <= 0)
    return Message(
        "It returned {weights}, which gets point {point} wrong. "
        "Yield (w, b) after each update, and the check can find the first wrong one.",
        weights=_weights(trace.weights[-1]),
        point=wrong[0] + 1,
    )


def first_wrong_update(trace: Trace, bent: Rule | None) -> tuple[int, list[Message]]:
    """Its number, and what it was beside what it should have been."""
    right, eta = follow(trace)
    done = len(right)
    number = trace.unseen + done + 1
    theirs, their_eta = follow(trace, bent) if bent else ([], None)
    eta = float(f"{their_eta or eta or 1:.4g}")

    before = trace.weights[done]
    margins = trace.y * trace.scores(before)
    point = _next_mistake(margins, right)
    if done == trace.updates:
        said = Message(
            "Update {k} is missing. The code stopped at {weights}.",
            k=number,
            weights=_weights(before),
        )
    else:
        said = Message(
            "Update {k} went from {before} to {after}.",
            k=number,
            before=_weights(before),
            after=_weights(trace.weights[done + 1]),
        )
        if done < len(theirs):
            point = theirs[done]
        elif trace.named[done] >= 0:
            point = trace.named[done]
    if point is None:
        return number, [said, Message("No point was wrong by then, so nothing should change.")]
    return number, [said, _right_arithmetic(trace, before, point, margins[point], eta)]


def _next_mistake(margins: Floats, picks: list[int]) -> int | None:
    wrong = np.flatnonzero(margins < 0 if (margins < 0).any() else margins == 0).tolist()
    later = [i for i in wrong if picks and i > picks[-1]]
    return next(iter(later or wrong), None)


def _right_arithmetic(trace: Trace, before: Floats, i: int, margin: float, eta: float) -> Message:
    x, y = trace.X[i], trace.y[i]
    values = {"point": i + 1, "where": _point(trace, i), "margin": _number(margin)}
    if margin > 0:
        return Message(
            "Point {point} ({where}) had y(w·x + b) = {margin} > 0, "
            "so the perceptron makes no update.",
            **values,
        )
    step = f"{_number(eta)}×{_factor(y)}"
    w, b = before[:-1], before[-1]
    return Message(
        "Point {point} ({where}) had y(w·x + b) = {margin} ≤ 0. "
        "With η = {eta}, the perceptron's update is {w} and {b}.",
        **values,
        eta=_number(eta),
        w=f"w = {_vector(w)} + {step}×{_vector(x)} = {_vector((w + eta * y * x).round(12))}",
        b=f"b = {_number(b)} + {step} = {_number(round(b + eta * y, 12))}",
    )


def convention_of(traces: list[Trace], from_zero: bool) -> str:
    """Such as: η = 1; starts at zero; takes the points in turn; a score of 0 is a mistake."""
    runs = [(trace, *follow(trace)) for trace in traces]
    etas = {f"{eta:.4g}" for _, _, eta in runs if eta}
    parts = [f"η = {etas.pop()}" if len(etas) == 1 else "η depends on the data"]
    parts.append("starts at zero" if from_zero else "does not start at zero")

    in_turn = lowest = True
    updated_at_ties = set()
    for trace, picks, _ in runs:
        for step, pick in enumerate(picks):
            wrong = trace.mistakes(step)
            lowest = lowest and not (wrong < pick).any()
            if step:
                distances = (np.append(wrong, pick) - picks[step - 1] - 1) % len(trace.X)
                in_turn = in_turn and distances.min() == distances[-1]
            if pick in trace.true_ties(step):
                updated_at_ties.add(int(trace.y[pick]))
    if in_turn:
        parts.append("takes the points in turn")
    else:
        parts.append("takes the lowest-numbered mistake" if lowest else "has its own order")

    if len(updated_at_ties) == 2:
        parts.append("a score of 0 is a mistake")
    elif updated_at_ties and from_zero:
        parts.append(f"a score of 0 is {'negative' if 1 in updated_at_ties else 'positive'}")
    return "; ".join(parts)
