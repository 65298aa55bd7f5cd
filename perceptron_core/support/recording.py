"""Runs a learner and writes down what it yields, assuming nothing about its rule."""

import linecache
import traceback
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, Literal, cast

import numpy as np

from perceptron_core.support.deadline import OutOfTime, checkpoint
from perceptron_core.support.errors import InputError, Message
from perceptron_core.support.inputs import LARGEST, SMALLEST
from perceptron_core.support.numeric import Floats, Learner, Table
from perceptron_core.support.outcomes import PROGRESS_EVERY, Progress
from perceptron_core.support.watchdog import OutOfLines, Watchdog, is_users

NO_POINT = -1


class LearnerError(InputError):
    """Someone's code raised an error, or gave something other than weights."""


@dataclass
class Recording:
    weights: list[Floats]
    """The start, then (w, b) after each update."""
    picks: list[int] = field(default_factory=list)
    ending: Literal["returned", "limit", "epochs", "stuck", "diverged"] = "returned"
    only_result: bool = False
    gave_start: bool = False
    """Whether the learner yielded its start, as (w, b, None)."""


def record(
    steps: Iterable[Any],
    X: Floats,
    recording: Recording,
    limit: int,
    max_epochs: int | None = None,
    progress: Progress | None = None,
    watchdog: Watchdog | None = None,
) -> None:
    """Adds these steps to the recording.

    A watchdog marks the steps as those of someone's own code. It may yield at every visit, so a
    step that changes nothing is left out.
    """
    weights, picks = recording.weights, recording.picks
    epoch = 0
    with np.errstate(all="ignore"):  # weights that overflow end the run as "diverged"
        for number, step in enumerate(steps):
            checkpoint()
            row = _weights_in(step, X.shape[1])
            if not np.abs(row).max() <= LARGEST:
                recording.ending = "diverged"
                return
            if number == 0 and len(step) == 3 and step[2] is None:
                weights[0], recording.gave_start = row, True
                continue
            if watchdog:
                if (row == weights[-1]).all():
                    continue
                watchdog.feed()

            pick = _index_of(step[2], X) if len(step) == 3 else NO_POINT
            if not picks or pick <= picks[-1]:
                epoch += 1
            if max_epochs is not None and epoch > max_epochs:
                recording.ending = "epochs"
                return
            if len(picks) == limit:
                recording.ending = "limit"
                return
            weights.append(row)
            picks.append(pick)
            if progress and len(picks) % PROGRESS_EVERY == 0:
                progress(len(picks))


def record_learner(
    learner: Learner,
    X: Floats,
    y: Table,
    start: Floats,
    limit: int,
    watchdog: Watchdog,
    progress: Progress | None = None,
) -> Recording:
    """Runs someone's own code, on copies of the data in case it shuffles them."""
    recording = Recording([start])

    def steps() -> Iterator[Any]:
        given = learner(X.copy(), y.copy())
        if isinstance(given, Iterator):
            given = yield from cast(Generator[Any, None, Any], given)
            if not isinstance(given, tuple):  # a generator may return its last weights as well
                return
        else:
            recording.only_result = True
        if not isinstance(given, tuple | list) or len(given) != 2:
            raise _wrong_shape(given, X.shape[1])
        yield given

    try:
        with blaming_the_code(), watchdog.watch():
            record(steps(), X, recording, limit, None, progress, watchdog)
    except OutOfLines:
        recording.ending = "stuck"
    return recording


@contextmanager
def blaming_the_code() -> Iterator[None]:
    """Turns an error in someone's code into a sentence that shows their own line."""
    try:
        yield
    except LearnerError, OutOfTime:
        raise
    except (Exception, SystemExit) as error:
        said = traceback.format_exception_only(error)[-1].strip()[:300]
        if isinstance(error, SyntaxError) and error.lineno:
            number, line = error.lineno, error.text or ""
        elif own := [it for it in traceback.walk_tb(error.__traceback__) if is_users(it[0])]:
            frame, number = own[-1]
            line = linecache.getline(frame.f_code.co_filename, number)
        else:
            raise LearnerError("{error}. {shape}", error=said, shape=_SHAPE) from error
        raise LearnerError(
            "{error}, on line {number}: {line}", error=said, number=number, line=line.strip()[:200]
        ) from error


_SHAPE = Message(
    "A learner is a function of (X, y) that yields (w, b) or (w, b, point), or returns (w, b). "
    "For another shape, write an adapter such as: "
    "lambda X, y: ((m := Model().fit(X, y)).w, m.b)"
)


def _wrong_shape(given: object, features: int) -> LearnerError:
    return LearnerError(
        "The code gave {given}, where w should be {count} numbers and b one. {shape}",
        given=" ".join(repr(given).split())[:80],
        count=features,
        shape=_SHAPE,
    )


def _weights_in(step: Any, features: int) -> Floats:
    """A copy of (w, b) as one row, since learners often change w in place. w may be a column."""
    if not isinstance(step, tuple | list) or len(step) not in (2, 3):
        raise _wrong_shape(step, features)
    try:
        w, b = np.asarray(step[0], dtype=float), np.asarray(step[1], dtype=float)
    except OverflowError:
        return np.array([np.inf])
    except TypeError, ValueError:
        raise _wrong_shape(step, features) from None
    if w.size != features or b.size != 1 or step[0] is None or step[1] is None:
        raise _wrong_shape(step, features)
    row = np.concatenate([w, b], axis=None)
    row[np.abs(row) < SMALLEST] = 0
    return row


def _index_of(point: Any, X: Floats) -> int:
    """A point may be named by its index, by what `steps` yields, or by its coordinates."""
    if isinstance(getattr(point, "index", None), Integral):
        point = point.index
    if isinstance(point, int | np.integer):
        return int(point) if 0 <= point < len(X) else NO_POINT
    try:
        same = (np.asarray(point, dtype=float).reshape(X.shape[1]) == X).all(axis=1)
    except TypeError, ValueError:
        return NO_POINT
    return int(same.argmax()) if same.any() else NO_POINT
