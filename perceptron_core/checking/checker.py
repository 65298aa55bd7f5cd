"""Runs a learner on a few tiny data sets, and judges every step that it takes."""

import dis
import io
import random
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from itertools import pairwise
from types import CodeType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core.checking.judging import judge_results, judge_steps
from perceptron_core.checking.replays import ZERO, Weights
from perceptron_core.checking.traces import Trace, from_first_yield, starts_at_zero
from perceptron_core.checking.wording import Check
from perceptron_core.support.errors import InputError, Message
from perceptron_core.support.numeric import Floats, Learner
from perceptron_core.support.recording import LearnerError, Recording, record_learner
from perceptron_core.support.watchdog import Watchdog

# The smallest come first. Each class comes first in some, and the larger ones need a positive or a
# negative b. From a zero start none takes over three passes, so a fixed number of passes does.
_DATA = (
    ([[1, 2], [2, -1]], [1, -1]),
    ([[2, 1], [-1, 2]], [-1, 1]),
    ([[1, 3], [1, 1]], [1, -1]),
    ([[3, 2], [1, 2]], [-1, 1]),
    ([[1, 3], [-2, 2], [2, -1]], [1, -1, -1]),
    ([[1, 3], [-1, 1], [3, -2]], [-1, 1, 1]),
    ([[-1, -1], [2, -2], [2, 3], [-2, -1]], [-1, 1, -1, -1]),
    ([[3, -1], [-1, -1], [2, 3], [-2, 2]], [-1, -1, 1, -1]),
    ([[2, -2], [-2, 3], [-2, 1], [-1, -2]], [1, 1, 1, -1]),
    ([[-1, -2], [-1, -1], [1, -1], [3, 1], [-1, 3]], [1, 1, 1, -1, 1]),
    # From the last weights alone, these tell the tie rules apart, and one pass from ten tiny ones.
    ([[-200, -100], [100, 200]], [1, -1]),
    ([[-200, -100], [100, 200]], [-1, 1]),
)
_MOST_UPDATES = 200
_MOST_LINES, _FEWEST_LINES = 1_000_000, 20_000  # without an update, before the code is stopped


def check(learner: Learner, labels: Sequence[Any] | None = None) -> Check:
    """Whether this code is a perceptron: in any order, and with any η, start and tie rule.

    Args:
        learner: A function of (X, y), as for `train`.
        labels: The two labels that it expects. By default −1 and +1 are tried, then 0 and 1.

    >>> def forgets_b(X, y):
    ...     w = np.zeros(2)
    ...     for x, label in list(zip(X, y)) * 10:
    ...         if label * (w @ x) <= 0:
    ...             w = w + label * x
    ...             yield w, 0
    >>> found = check(forgets_b)
    >>> found.ok, found.step, found.slip
    (False, 1, 'b not updated')
    """
    if not callable(learner):
        raise InputError("Give the function itself: check(f), not check(f(X, y)).")
    if labels is not None and len(set(labels)) != 2:
        raise InputError("Give the two labels, such as labels=(0, 1).")
    runner = _Runner(learner)
    with quietly():
        found = runner.judge((-1, 1) if labels is None else sorted(labels))
    if labels is None and not found.ok:
        with quietly():
            other = runner.judge((0, 1))
        # A ±1 rule that is given 0/1 labels shows that slip, which would not be its author's.
        explained = other.slip not in ("0/1 labels", "unknown", "error", "endless loop")
        if other.ok or (explained and found.slip in ("unknown", "error", "endless loop")):
            return other
    return found


@contextmanager
def quietly() -> Iterator[None]:
    """Someone's code prints nothing, reads no input, and always gets the same random numbers."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002 (it is what students use)
    _seed()
    sink = _Sink()
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings(action="ignore"):
            yield
    finally:
        sys.stdin = keyboard
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


def _seed() -> None:
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _Runner:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._lines = _MOST_LINES
        self._longest = 0
        self._code: set[CodeType] = set()

    def judge(self, labels: Sequence[Any]) -> Check:
        negative, positive = labels
        data = [(np.array(X, dtype=float), np.array(y, dtype=float)) for X, y in _DATA]
        try:
            recordings = [self._record(X, np.where(y > 0, positive, negative)) for X, y in data]
        except LearnerError as error:
            return Check([Message("The code could not be run."), error], "error")

        # Later runs get labels that the code may loop on for ever, so they are stopped sooner.
        self._lines = min(self._lines, _FEWEST_LINES + 5 * self._longest)

        traces = [
            Trace(X, y, np.array(it.weights), it.picks, it.ending)
            for (X, y), it in zip(data, recordings, strict=True)
        ]
        strict = _compares_strictly(self._code)
        if all(it.only_result or not it.picks for it in recordings):
            found = judge_results(traces, strict, self._guess_starts(labels))
        else:
            found = _judge_from_their_start(traces, recordings, strict)
        found = replace(found, labels=tuple(labels))
        if not found.ok:
            return found
        convention = "{}; labels {} and {}".format(found.convention, *labels)
        sentences = [*found.sentences, Message("Its convention: {parts}.", parts=convention)]
        return replace(found, sentences=sentences, convention=convention)

    def _guess_starts(self, labels: Sequence[Any]) -> Iterator[list[Weights]]:
        """Each guess has a start for every data set. The cheapest guesses come first."""
        yield [ZERO] * len(_DATA)

        # Points at the origin never move w. If all have the class that b gives, b stays too.
        starts = []
        for label in labels:
            if result := self._result(np.zeros((2, 2)), [label] * 2):
                w1, w2, b = result
                starts += [(w1, w2, 0.0), (w1, w2, b)]
        for start in dict.fromkeys(starts):
            if start != ZERO:
                yield [start] * len(_DATA)

        # Some code starts b from the data, such as from the largest x1.
        if starts and any(w := starts[0][:-1]):
            yield [self._start_on(np.array(X, dtype=float), w, labels) for X, _ in _DATA]

    def _start_on(self, X: Floats, w: tuple[float, float], labels: Sequence[Any]) -> Weights:
        """Labels the points so that the start gets them all right. The code then returns it."""
        negative, positive = labels
        scores = X @ w
        for threshold in [*np.sort(scores), np.inf]:
            result = self._result(X, np.where(scores >= threshold, positive, negative))
            if result and result[:-1] == w:
                return result
        return ZERO

    def _result(self, X: Floats, y: ArrayLike) -> Weights | None:
        try:
            w1, w2, b = self._record(X, np.array(y)).weights[-1].tolist()
        except LearnerError:  # some code insists on two classes
            return None
        return w1, w2, b

    def _record(self, X: Floats, y: Any) -> Recording:
        watchdog = Watchdog(self._lines)
        recording = record_learner(self._learner, X, y, np.zeros(3), _MOST_UPDATES, watchdog)
        if recording.only_result:
            _seed()  # so that a random start is the same each time, and can be found
        self._code |= watchdog.seen
        self._longest = max(self._longest, watchdog.lines_run)
        if recording.ending == "stuck":
            self._lines = _FEWEST_LINES
        return recording


def _compares_strictly(functions: set[CodeType]) -> bool:
    """Whether the code has `< 0` in it. From a zero start that slip makes no update at all, and so
    would many others, so the steps alone cannot tell."""
    return any(
        (first.argval, second.argval) == (0, "<") and first.opname.startswith("LOAD")
        for code in functions
        for first, second in pairwise(dis.get_instructions(code))
    )


def _judge_from_their_start(
    traces: list[Trace], recordings: list[Recording], strict: bool
) -> Check:
    """A learner need not yield its start. Unless that is zero, its first yield stands for it."""
    moved = [trace for trace in traces if trace.updates]
    if any(it.gave_start for it in recordings):
        return judge_steps(traces, strict)
    is_start = len({trace.weights[1].tobytes() for trace in moved}) == 1
    later = [from_first_yield(trace, unseen=0 if is_start else 1) for trace in moved]
    if not all(map(starts_at_zero, moved)):
        return judge_steps(later, strict)

    # w starts at zero. That b does so too is only a guess, until it explains the steps.
    found = judge_steps(traces, strict)
    if found.slip == "unknown" and len(moved) > len(traces) / 2:
        other = judge_steps(later, strict)
        # Without its first update, a run says too little about when the code stops.
        return found if other.slip in ("unknown", "one update", "one pass") else other
    return found
