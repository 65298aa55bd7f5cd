"""Where a student's run on the stage first leaves the perceptron's rule, and the likely reason."""

from typing import NamedTuple

import numpy as np

from perceptron_app.learners.own import OwnLearner
from perceptron_core import Run
from perceptron_core.checking.slips import BENT, SAYINGS, saying
from perceptron_core.checking.traces import Trace, follow, from_first_yield, starts_at_zero
from perceptron_core.checking.wording import first_wrong_update
from perceptron_core.support.errors import Message

_MOST_WORK = 20_000_000  # numbers compared, so that reviewing never takes longer than running


class Review(NamedTuple):
    as_the_book: bool = False
    """Whether every update is known to be the perceptron's, from the start that step 0 shows."""
    step: int | None = None
    """The first update that is not the perceptron's. It may be the one after the last."""
    slip: Message | None = None
    """Only for a known slip. Any other rule may be different on purpose."""
    arithmetic: tuple[Message, ...] = ()
    start_unknown: bool = False


def review(learner: OwnLearner, run: Run, book: Run) -> Review:
    found = learner.checked()
    slip = saying(found.slip) if found.slip in SAYINGS and found.slip != "unknown" else None
    never_ends = slip if found.slip == "endless loop" else None
    same_length = run.weights.shape == book.weights.shape
    if same_length and np.allclose(run.weights, book.weights, rtol=1e-9, atol=0):
        return Review(as_the_book=True, slip=never_ends)
    if found.slip == "b not updated" and not book.problem.bias:
        return Review()  # the scene does not learn b either
    if run.only_result:
        return Review(slip=slip)

    steps = min(run.updates, _MOST_WORK // run.problem.X.size + 1)
    trace = Trace(run.problem.X, run.problem.y, run.weights[: steps + 1], run.picks)
    start_unknown = False
    if steps and not run.weights[0].any():
        start_unknown = "does not start at zero" in found.convention or not starts_at_zero(trace)
    if start_unknown:
        trace = from_first_yield(trace, unseen=1)
    all_right = len(follow(trace).picks) == trace.updates
    stops_early = run.outcome in ("stopped", "stuck") and steps == run.updates
    if found.ok or (all_right and not stops_early):
        known = all_right and steps == run.updates and not start_unknown
        return Review(as_the_book=known, slip=never_ends, start_unknown=start_unknown)

    rules = (rule for rule in BENT if rule.slip == found.slip)
    bent = max(rules, key=lambda rule: len(follow(trace, rule).picks), default=None)
    step, arithmetic = first_wrong_update(trace, bent)
    return Review(False, step, slip, tuple(arithmetic), start_unknown)
