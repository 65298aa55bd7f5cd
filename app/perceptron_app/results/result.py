"""What the core makes of a scene: its run, and Novikoff's report."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from perceptron_app.learners.own import OwnLearner
from perceptron_app.learners.review import Review, review
from perceptron_app.results.budget import epoch_limit, update_limit
from perceptron_app.scene.value import Scene
from perceptron_core import InputError, Report, Run, train
from perceptron_core.analysis.margin import report_on
from perceptron_core.checking.checker import quietly
from perceptron_core.support.numeric import Floats, Learner
from perceptron_core.support.recording import LearnerError

progress: ContextVar[Callable[[int], object] | None] = ContextVar("progress", default=None)
"""Told the update count during a long run."""


@dataclass(frozen=True)
class Result:
    scene: Scene
    """As it was trained: any held-out points are in its test set."""
    run: Run
    found: Report | None
    """None when there are no points."""
    learner: OwnLearner | None = None
    review: Review | None = None
    """Of that learner's run."""
    failure: LearnerError | None = None
    """Why that learner gave no run."""
    book: Run | None = None
    """The plain perceptron's run on the same points, if `run` is another rule's."""

    @property
    def report(self) -> Report:
        if self.found is None:
            raise InputError("Add some points first.")
        return self.found

    @property
    def fixed_threshold(self) -> bool:
        return self.run.problem.fixed_threshold


def run_scene(scene: Scene, limit: int | None, epochs: int | None = None) -> Result:
    """`epochs` takes the place of the scene's own limit on passes."""
    scene = scene.for_training()
    points, options = scene.points, scene.settings.options()
    if epochs is not None:
        options["max_epochs"] = epochs
    run = train(points.X, points.y, max_updates=limit, progress=progress.get(), **options)
    report = report_on(run.problem, run.kernel, options.get("margin", 0)) if len(points) else None
    return Result(scene, run, report)


def result_of(scene: Scene, learner: OwnLearner | None = None) -> Result:
    """Within the page's limits. A big scene is not remembered, so that its memory goes with it."""
    return (_result if scene.points.big else remembered)(scene, learner)


def _result(scene: Scene, learner: OwnLearner | None) -> Result:
    if learner and len(scene.for_training().points):
        return _own_result(scene, learner)
    result = run_scene(scene, update_limit(scene), epoch_limit(scene))
    if result.run.by_the_book:
        return replace(result, learner=learner)  # with no points, the code is only shown
    return Result(result.scene, result.run, result.found, book=_book_result(scene).run)


remembered = lru_cache(maxsize=4)(_result)


def _book_result(scene: Scene) -> Result:
    if scene.settings.rule != "perceptron":
        scene = scene.with_settings(rule="perceptron", max_updates=None, max_epochs=None)
    return run_scene(scene, update_limit(scene))


def _own_result(scene: Scene, learner: OwnLearner) -> Result:
    book = _book_result(scene)
    points, settings = book.scene.points, book.scene.settings

    def run_with(function: Learner, start: Floats | None = None) -> Run:
        with quietly():
            return train(
                points.X,
                points.y,
                learner=function,
                start=start,
                tie=settings.tie,
                max_updates=update_limit(scene, own_code=True),
                progress=progress.get(),
            )

    try:
        function = learner.taking_signs()
        run = run_with(function)
        # Code need not yield its start. If it begins as the book's run does, it has that start.
        both_move = run.updates and book.run.updates
        if settings.start and both_move and np.allclose(run.weights[1], book.run.weights[1]):
            run = run_with(function, book.run.problem.start)
    except LearnerError as failure:
        nothing = run_with(lambda X, y: iter(()))
        return Result(book.scene, nothing, book.found, learner, Review(), failure, book.run)
    found = review(learner, run, book.run)
    return Result(book.scene, run, book.found, learner, found, None, book.run)
