"""Runs a learner to its end, and returns the whole run."""

import inspect
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.book_run import run_book_rule
from perceptron_core._exact.history import BookWeights, History, KernelScores, RecordedWeights
from perceptron_core.kernels import Kernel, KernelName, as_kernel, check_dual
from perceptron_core.relatives import RULES, as_rule, good_eta, settings_of_rule
from perceptron_core.run import Run
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import MAX_UPDATES, as_count, as_margin, as_points
from perceptron_core.support.numeric import Learner
from perceptron_core.support.orders import Order, OrderName
from perceptron_core.support.outcomes import Outcome, Progress
from perceptron_core.support.problem import Problem, Tie
from perceptron_core.support.recording import Recording, record, record_learner
from perceptron_core.support.watchdog import Watchdog

Form = Literal["primal", "dual"]

DEFAULT_UPDATES = 10_000
DEFAULT_EPOCHS = 50
"""For the rules that never finish."""
_BLOWN_UP = 1_000  # times the length at which the weights began, or that scores near ±1 need


def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learner: Learner | None = None,
    rule: str = "perceptron",
    margin: float | None = None,
    max_updates: int | None = None,
    max_epochs: int | None = None,
    eta: float | None = None,
    order: OrderName = "cyclic",
    seed: int | None = 0,
    picks: Iterable[int] | None = None,
    start: ArrayLike | None = None,
    bias: bool = True,
    tie: Tie = "mistake",
    doubled: bool = False,
    form: Form = "primal",
    kernel: Kernel | KernelName = "linear",
    progress: Progress | None = None,
) -> Run:
    """Repeats w ← w + ηyx, b ← b + ηy on points with y(w·x + b) ≤ 0, and returns the whole run.

    Args:
        X, y, order, seed, picks, start, bias, tie, doubled: As for `steps`.
        learner: A function of your own to run in place of that rule. It gets X as floats and y as
            ±1. It yields (w, b) or (w, b, point) after each update, or returns the last (w, b).
        rule: "perceptron", or one of its relatives: "margin", "adaline" or "logistic".
        margin: The margin perceptron updates while y(w·x + b) is at most this. It is 1 by default.
        eta: The learning rate η. By default 1, or for Adaline and logistic one that suits the data.
        max_updates: Stop after this many updates. By default 10,000, unless the rule never ends.
        max_epochs: Stop after this many passes over the data. Those rules make 50 by default.
        form: "primal", or "dual" for the same steps through α and the Gram matrix.
        kernel: "linear", "polynomial", "rbf" or a `Kernel`. All but the first imply the dual form.
        progress: Called with the number of updates, every 1,000 of them.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.outcome, run.updates, run.w.tolist(), run.b
    ('converged', 7, [1.0, 1.0], -3.0)
    >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, -1], rule="margin", margin=1)
    Converged after 14 updates: w = (2, 2), b = -6
    """
    if form not in ("primal", "dual"):
        raise InputError("The form must be primal or dual, not {form}.", form=form)
    kernel = as_kernel(kernel)
    picks = [] if picks is None else list(picks)
    dual = form == "dual" or kernel.name != "linear"
    in_use = {
        "rule": rule != "perceptron",
        "margin": margin is not None,
        "max_epochs": max_epochs is not None,
        "eta": eta is not None,
        "order": order != "cyclic",
        "picks": bool(picks),
        "bias": not bias,
        "tie": tie != "mistake",
        "doubled": doubled,
        "form" if form == "dual" else "kernel": dual,
    }
    _refuse_unused([name for name in in_use if in_use[name]], as_rule(rule), learner)

    endless = rule in RULES and not RULES[rule].finishes
    if max_updates is None:
        max_updates = MAX_UPDATES if endless else DEFAULT_UPDATES
    limit = as_count(max_updates, "max_updates", MAX_UPDATES)
    if max_epochs is not None:
        max_epochs = as_count(max_epochs, "max_epochs", MAX_UPDATES)
    elif endless:
        max_epochs = DEFAULT_EPOCHS
    if eta is None:
        eta = good_eta(rule, as_points(X)) if rule in RULES else 1

    problem = Problem(X, y, eta, start, bias, tie, doubled, order == "batch")
    chooser = Order(problem.size, order, seed, picks, max_epochs)
    if learner is not None:
        return _own_learner(problem, learner, limit, progress)
    if rule in RULES:
        margin = 1.0 if margin is None else as_margin(margin)
        return _relative(problem, chooser, rule, {"eta": eta, "margin": margin}, limit, progress)
    if dual:
        check_dual(problem, kernel)
    return _book_rule(problem, chooser, kernel if dual else None, limit, progress)


def _refuse_unused(settings: list[str], rule: str, learner: Learner | None) -> None:
    """A setting that would be ignored is an error, so that no answer is other than it seems."""
    for name in settings:
        if learner is not None and name != "tie":
            raise InputError(
                "A learner is given only X and y, so {name} would not reach it. "
                "Set that in its own code.",
                name=name,
            )
        if learner is None and name not in settings_of_rule(rule):
            raise InputError("The rule “{rule}” has no setting “{name}”.", rule=rule, name=name)
    if learner is not None and not callable(learner):
        raise InputError("The learner must be the function itself: learner=f, not learner=f(X, y).")


def _book_rule(
    problem: Problem, order: Order, kernel: Kernel | None, limit: int, progress: Progress | None
) -> Run:
    picks, hits, outcome, cycle, out_of_epochs = run_book_rule(
        problem, order, kernel, limit, progress
    )
    kernel = kernel or Kernel()
    history: History
    if kernel.name == "linear":
        history = BookWeights(problem, picks, hits)
    else:
        history = KernelScores(problem, picks, kernel)
    return Run(problem, history, outcome, hits, order, "perceptron", kernel, cycle, out_of_epochs)


def _relative(
    problem: Problem,
    order: Order,
    name: str,
    settings: dict[str, Any],
    limit: int,
    progress: Progress | None,
) -> Run:
    rule, start = RULES[name], problem.start
    taken = inspect.signature(rule.learner).parameters
    settings = {key: value for key, value in settings.items() if key in taken}
    recording = Recording([start])
    if problem.size:
        steps = rule.learner(problem.X, problem.y, w=start[:-1], b=start[-1], **settings)
        record(steps, problem.X, recording, limit, order.max_epochs, progress)

    radius = problem.lengths.max(initial=1)
    if problem.eta * radius**2 >= rule.stable_below:
        first, last = np.linalg.norm([start, recording.weights[-1]], axis=1)
        if last > _BLOWN_UP * (first + 1):
            recording.ending = "diverged"
    safe_eta = good_eta(name, problem.X) if recording.ending == "diverged" else None
    return _recorded(problem, recording, order, name, safe_eta)


def _own_learner(problem: Problem, learner: Learner, limit: int, progress: Progress | None) -> Run:
    if not problem.size:
        raise InputError("There are no points.")
    # Enough lines for hundreds of passes between two updates, as a function that only returns has.
    watchdog = Watchdog(lines=1_000_000 + 500 * problem.X.size)
    X, y = problem.X, problem.signs
    recording = record_learner(learner, X, y, problem.start, limit, watchdog, progress)
    return _recorded(problem, recording, None, None, None)


def _recorded(
    problem: Problem,
    recording: Recording,
    order: Order | None,
    rule: str | None,
    safe_eta: float | None,
) -> Run:
    picks = np.array(recording.picks, np.intp)
    history = RecordedWeights(problem, picks, np.array(recording.weights))
    outcome: Outcome
    if recording.ending == "limit" or recording.ending == "epochs":
        outcome = "limit"
    elif recording.ending == "diverged":
        outcome = "diverged"
    elif history.last_is_right():
        outcome = "converged"
    else:
        outcome = "stopped" if recording.ending == "returned" else "stuck"
    return Run(
        problem,
        history,
        outcome,
        hits=np.bincount(picks[picks >= 0], minlength=problem.size),
        order=order,
        rule=rule,
        out_of_epochs=recording.ending == "epochs",
        only_result=recording.only_result,
        safe_eta=safe_eta,
    )
