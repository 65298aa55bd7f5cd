"""Runs either form to its end: convergence, a proven cycle, or a limit."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.draft import Draft, DraftInDoubt, worth_drafting
from perceptron_core._exact.history import weight_history
from perceptron_core._exact.rbf import SignInDoubt
from perceptron_core.dual import Dual
from perceptron_core.kernels import Kernel, KernelName, as_kernel, check_dual
from perceptron_core.primal import Primal
from perceptron_core.run import Outcome, Run
from perceptron_core.support.deadline import checkpoint, paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_count
from perceptron_core.support.orders import Order, OrderName
from perceptron_core.support.problem import Problem, Tie

Form = Literal["primal", "dual"]
Learner = Primal | Dual
DEFAULT_UPDATES = 10_000
MAX_UPDATES = 10_000_000


def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_updates: int = DEFAULT_UPDATES,
    max_epochs: int | None = None,
    eta: float = 1.0,
    order: OrderName = "cyclic",
    seed: int | None = 0,
    picks: Iterable[int] | None = None,
    start: ArrayLike | None = None,
    bias: bool = True,
    tie: Tie = "mistake",
    doubled: bool = False,
    form: Form = "primal",
    kernel: Kernel | KernelName = "linear",
    progress: Callable[[int], object] | None = None,
) -> Run:
    """Repeats w ← w + ηyx, b ← b + ηy on points with y(w·x + b) ≤ 0, and returns the whole run.

    Args:
        X, y, eta, order, seed, picks, start, bias, tie, doubled: As for `steps`.
        max_updates: Stop after this many updates.
        max_epochs: Stop after this many passes over the data, in the cyclic or batch order.
        form: "primal", or "dual" for the same steps through α and the Gram matrix.
        kernel: "linear", "polynomial", "rbf" or a `Kernel`. All but the first imply the dual form.
        progress: Called with the number of updates, every 1,000 of them.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.outcome, run.updates, run.w.tolist(), run.b
    ('converged', 7, [1.0, 1.0], -3.0)
    """
    if form not in ("primal", "dual"):
        raise InputError("The form must be primal or dual, not {form}.", form=form)
    limit = as_count(max_updates, "max_updates", MAX_UPDATES)
    if max_epochs is not None:
        max_epochs = as_count(max_epochs, "max_epochs", MAX_UPDATES)
    problem = Problem(X, y, eta, start, bias, tie, doubled, order == "batch")
    chooser = Order(problem.size, order, seed, picks, max_epochs)
    kernel = as_kernel(kernel)
    dual = form == "dual" or kernel.name != "linear"
    if dual:
        check_dual(problem, kernel)

    reported = 0

    def after(updates: list[int]) -> Learner:
        uses = limit * problem.most_per_update
        model = Dual(problem, kernel, uses) if dual else Primal(problem, limit)
        for i in paced(updates, 1):
            model.learn_from(i)
        return model

    def is_back(model: Learner, updates: list[int]) -> bool:
        if dual:
            return after(updates).state() == model.state()
        weights = weight_history(problem, np.array(updates, np.intp))
        return bool(weights[-1].tolist() == model.exact_weights())

    def to_the_end(model: Learner, watch: bool) -> Run:
        nonlocal reported
        taken: list[int] = []
        seen: dict[int, int] = {}  # the hash of (ŵ, the next mistake) → its step
        watch_from = len(chooser.given) if watch else limit + 1
        epoch, out_of_epochs, pace = 0, False, 1 if problem.batch else 20

        def ended(outcome: Outcome, cycle: tuple[int, int] | None = None) -> Run:
            last = model.exact_weights()
            return Run(problem, kernel, taken, outcome, cycle, chooser, dual, out_of_epochs, last)

        for k, i in enumerate(chooser.mistakes(model)):
            if max_epochs is not None:
                epoch += k == 0 or problem.batch or i <= taken[-1]
                out_of_epochs = epoch > max_epochs
            if k >= watch_from:
                key = hash(model.state()) + i
                while (then := seen.setdefault(key, k)) != k:
                    if taken[then] == i and is_back(model, taken[:then]):
                        return ended("cycle", (then, k - then))
                    key += 1  # different states, same hash
            if k == limit or out_of_epochs:
                return ended("limit")
            try:
                model.learn_from(i)
            except SignInDoubt:
                model = after(taken)
                return ended("rounding")
            taken.append(i)
            if k % pace == pace - 1:
                checkpoint()
                if progress and len(taken) == reported + 1_000:
                    progress(reported := len(taken))
        return ended("converged")

    if not dual and worth_drafting(problem, limit):
        with suppress(DraftInDoubt):
            return to_the_end(Draft(problem), watch=False)
    return to_the_end(after([]), watch=order != "random")
