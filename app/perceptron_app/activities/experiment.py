"""Experiments. The player asks for one batch of trials at a time, so each can be the last."""

import csv
import io
import math
from functools import partial
from typing import Any, Literal, NamedTuple, Self, TypedDict

import numpy as np
from pydantic import Field, model_validator

from perceptron_app.activities.findings import FINDINGS
from perceptron_app.controls import Control, menu, row
from perceptron_app.lenses import needs as need
from perceptron_app.lenses.base import Act, Lens, VisitorActions
from perceptron_app.limits import MAX_SEED
from perceptron_app.results.budget import affordable_runs, update_limit
from perceptron_app.results.result import Result, result_of
from perceptron_app.scene.validation import Seed
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import plain
from perceptron_core import InputError, experiments
from perceptron_core.support.numeric import Floats

_BATCHES = 25


class _Kind(NamedTuple):
    title: str
    question: str
    trials: int
    most: int


_KINDS = {
    "orders": _Kind(
        translatable("Many random orders"),
        translatable("How much does the order of the mistakes change k, and the line?"),
        200,
        1_000,
    ),
    "margin": _Kind(
        translatable("Margin sweep"),
        translatable("What happens to k as the gap between the classes narrows?"),
        10,
        100,
    ),
    "size": _Kind(
        translatable("More points (Caltech)"),
        translatable("With more points, how close does the learned line come to the target?"),
        1_000,
        2_000,
    ),
}


class _Plan(NamedTuple):
    kind: str
    trials: int
    seed: int


class ExperimentData(TypedDict):
    kind: str
    done: int
    goal: int
    running: bool
    columns: dict[str, Floats]
    optimal: Floats | None


def _check(plan: _Plan, result: Result) -> None:
    need.points(result)
    need.an_ending(result)
    if plan.trials > (most := affordable_runs(result.scene)):
        raise InputError("On this much data the page runs at most {most:,} trials.", most=most)


def _batch(plan: _Plan, scene: Scene | None, trials: range) -> list[Any]:
    if scene is None:
        sweep = experiments.margin_sweep if plan.kind == "margin" else experiments.learning_curve
        return list(sweep(trials, plan.seed))
    if not trials.start:
        _check(plan, result_of(scene))
    points = scene.for_training().points
    options = scene.settings.options() | {"max_updates": update_limit(scene)}
    for fixed in ("order", "seed", "picks", "max_epochs"):
        del options[fixed]
    return experiments.random_orders(points.X, points.y, trials, plan.seed, **options)


class Experiment(Lens):
    title = translatable("Experiments")
    tab = False
    takes_any_rule = False
    needs_points = False

    experiment: Literal["orders", "margin", "size"] | None = None
    """A link that names one runs it."""
    trials: int | None = Field(default=None, ge=1)
    experiment_seed: Seed | None = None
    waiting: bool = Field(default=False, exclude=True)
    """Whether it waits for Run to be pressed."""
    done: int = Field(default=0, exclude=True)
    rows: tuple[Any, ...] = Field(default=(), exclude=True)
    """The results so far."""

    @model_validator(mode="after")
    def _affordable(self) -> Self:
        if self.plan.trials > (most := _KINDS[self.plan.kind].most):
            raise InputError("“{field}” can be at most {most:,}.", field="trials", most=most)
        return self

    @property
    def plan(self) -> _Plan:
        kind = self.experiment or "orders"
        return _Plan(kind, self.trials or _KINDS[kind].trials, self.experiment_seed or 0)

    @property
    def running(self) -> bool:
        return bool(self.experiment) and not self.waiting and self.done < self.plan.trials

    @property
    def wide(self) -> bool:
        """A sweep makes its own points, so it needs no stage."""
        return self.plan.kind != "orders"

    def _emptied(self, **changes: object) -> Self:
        """Results never outlive their settings, so the link always gives what is on the page."""
        return self.with_changes(**{"done": 0, "rows": (), "waiting": True} | changes)

    def controls(self, visitor: VisitorActions) -> list[Control]:
        t = visitor.t
        kind, trials, seed = self.plan

        def number(name: str, key: str, label: str, value: int, low: int, high: int) -> Control:
            def change(given: int) -> None:
                visitor.open_lens(self._emptied(**{key: given}))

            bounds = (low, high, 1)
            return Control("number", f"experiment {name}", label, value, change, bounds=bounds)

        def choose(name: str) -> None:
            visitor.open_lens(self._emptied(experiment=name, trials=None))

        titles = {name: t(each.title) for name, each in _KINDS.items()}
        return [
            menu("experiment", t("Experiment"), kind, choose, titles),
            row(
                number("trials", "trials", t("Trials"), trials, 1, _KINDS[kind].most),
                number("seed", "experiment_seed", t("Seed"), seed, 0, MAX_SEED),
            ),
        ]

    def act(self, visitor: VisitorActions, act: Act) -> None:
        if act.action == "run":
            self._emptied(experiment=self.plan.kind, waiting=False)._run_batch(visitor)
        elif self.running and act.action == "more":
            self._run_batch(visitor)
        elif self.running:
            visitor.open_lens(self._stopped())

    def _stopped(self) -> Self:
        return self.with_changes(trials=self.done or self.trials, waiting=True)

    def _run_batch(self, visitor: VisitorActions) -> None:
        visitor.open_lens(self._stopped())  # so it stays stopped if the batch fails
        plan = self.plan
        scene = None if self.wide else visitor.scene
        batch_size = math.ceil(plan.trials / _BATCHES)
        batch = range(self.done, min(self.done + batch_size, plan.trials))
        big = scene is not None and scene.points.big
        rows = visitor.compute(partial(_batch, plan, scene, batch), big)
        visitor.open_lens(self.with_changes(done=batch.stop, rows=(*self.rows, *rows)))

    def after_change(self, new_data: bool) -> Self:
        return self if self.wide else self._emptied()

    def build(self, result: Result, t: Translator) -> tuple[str, ExperimentData]:
        kind, goal, _ = self.plan
        if not self.wide:
            _check(self.plan, result)
        question = t(_KINDS[kind].question)
        note, columns = FINDINGS[kind](self.rows, result, t) if self.rows else (question, {})
        return note, ExperimentData(
            kind=kind,
            done=self.done,
            goal=goal,
            running=self.running,
            columns=columns,
            optimal=result.report.w_opt if self.rows and not self.wide else None,
        )

    def results_csv(self) -> bytes | None:
        if not self.rows:
            return None
        first = self.rows[0]
        header = [name for name in first._fields if name != "weights"]
        if weights := getattr(first, "weights", ()):
            header += [*(f"w{number}" for number in range(1, len(weights))), "b"]
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(map(plain, np.hstack(each)) for each in self.rows)
        return text.getvalue().encode()
