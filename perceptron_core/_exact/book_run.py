"""Runs the book's rule to its end: convergence, a proven cycle, or a limit."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_core._exact.cycles import ByStates, BySums, Cycle, Watcher
from perceptron_core._exact.fast_dual import FastDual
from perceptron_core._exact.fast_primal import FastPrimal
from perceptron_core._exact.rbf import SignInDoubt
from perceptron_core.kernels import Kernel
from perceptron_core.support.deadline import checkpoint, paced
from perceptron_core.support.numeric import Indices
from perceptron_core.support.orders import Model, Order
from perceptron_core.support.outcomes import PROGRESS_EVERY, Outcome, Progress
from perceptron_core.support.problem import Problem


class BookRun(NamedTuple):
    picks: Indices
    uses: Indices
    outcome: Outcome
    cycle: Cycle | None = None
    out_of_epochs: bool = False


def run_book_rule(
    problem: Problem, order: Order, kernel: Kernel | None, limit: int, progress: Progress | None
) -> BookRun:
    """With a kernel, even the linear one, it works in the dual form."""

    def replay(picks: list[int]) -> Model:
        model: Model
        if kernel:
            model = FastDual(problem, kernel, limit * problem.most_per_update)
        else:
            model = FastPrimal(problem, limit)
        for i in paced(picks, 1):
            model.learn_from(i)
        return model

    model = replay([])
    watcher: Watcher | None
    if order.name == "random":
        watcher = None
    elif kernel or problem.batch:
        watcher = ByStates(model, replay)
    else:
        watcher = BySums(problem, len(order.given))

    picks: list[int] = []
    try:
        outcome, cycle, out_of_epochs = _learn(model, order, limit, watcher, progress, picks)
    except SignInDoubt:
        picks.pop()
        return BookRun(np.array(picks, np.intp), replay(picks).uses(), "rounding")
    # A cycle may be found some steps late, so the model may have gone further than the picks.
    indices = np.array(picks, np.intp)
    uses = model.uses() if problem.batch else np.bincount(indices, minlength=problem.size)
    return BookRun(indices, uses, outcome, cycle, out_of_epochs)


def _learn(
    model: Model,
    order: Order,
    limit: int,
    watcher: Watcher | None,
    progress: Progress | None,
    picks: list[int],
) -> tuple[Outcome, Cycle | None, bool]:
    """Fills `picks`. Most steps only learn: all else is done in a pause, every few steps."""
    learn_from: Callable[[int], None] = model.learn_from
    between_pauses = 1 if order.name == "batch" or order.max_epochs is not None else 20
    look_at = len(order.given)
    pause_at = epoch = 0
    for step, i in enumerate(order.mistakes(model)):
        picks.append(i)
        if step == pause_at:
            checkpoint()
            out_of_epochs = False
            if order.max_epochs is not None:
                if step == 0 or order.name == "batch" or i <= picks[-2]:
                    epoch += 1
                out_of_epochs = epoch > order.max_epochs
            stops = step == limit or out_of_epochs

            if watcher and step >= len(order.given) and (stops or step >= look_at):
                look_at = watcher.next_look(step)
                if cycle := watcher.look(picks):
                    end = sum(cycle)
                    del picks[end:]
                    return "cycle", cycle, out_of_epochs and end == step
            if progress and step and step % PROGRESS_EVERY == 0:
                progress(step)
            if stops:
                picks.pop()
                return "limit", None, out_of_epochs
            pause_at = min(step + between_pauses - step % between_pauses, limit)
            if watcher:
                pause_at = min(pause_at, look_at)
        learn_from(i)
    return "converged", None, False
