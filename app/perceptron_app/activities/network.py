"""Two layers: the student places two hidden units, and the perceptron learns the output unit."""

from dataclasses import replace
from typing import Self, TypedDict

import numpy as np
from pydantic import field_validator

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.results.budget import update_limit
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict, test_error
from perceptron_app.results.verdict import ending_of, verdict_of
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError, train
from perceptron_core.kernels import MAX_DUAL_POINTS
from perceptron_core.support.inputs import as_start
from perceptron_core.support.numeric import Floats

Units = tuple[float, ...]
"""(w₁, w₂, b) of the first hidden unit, and then of the second."""

OR_AND_NAND: Units = (1, 1, -0.5, -1, -1, 1.5)
_MOST_UPDATES = 500  # four corners need far fewer, and Python can mark the mistakes of them all


class NetworkData(TypedDict):
    units: Units
    hidden: Floats
    """Each training point's place (h₁, h₂) in the hidden square."""
    gates: Units
    """OR and NAND, which the player offers if the features are 0s and 1s."""


def _as_units(values: Units | list[float]) -> Units:
    if len(values) != 6:
        raise InputError("This needs {count} numbers.", count=6)
    lines = (as_start(line, 2, bias=True) for line in (values[:3], values[3:]))
    return tuple(np.concatenate(list(lines)).tolist())


def _opening_units(points: Points) -> Units:
    """Two upright lines across the points. They leave XOR unsolved."""
    low, high = (points.X[:, 0].min(), points.X[:, 0].max()) if len(points) else (-5, 5)
    first, second = (float(f"{low + share * (high - low):.3g}") for share in (0.3, 0.7))
    return 1, 0, -first, -1, 0, second


def _hidden(points: Points, units: Units) -> Points:
    """A unit answers 1 where its score is at least 0. The core decides that exactly."""
    answers = np.ones((len(points), 2))
    all_positive = np.ones(len(points))
    for j, line in enumerate((units[:3], units[3:])):
        unit = train(points.X, all_positive, start=line, tie="positive", max_updates=0)
        answers[unit.wrong_at(0), j] = 0
    return points.with_rows(answers, points.y)


def _suits(scene: Scene) -> bool:
    points = scene.for_training().points
    return points.width == 2 and len(points) <= MAX_DUAL_POINTS and not scene.settings.dual


class Network(Lens):
    title = translatable("Two layers")
    tab = False
    takes_any_rule = False
    needs = (need.two_features, need.few_points, need.primal_form)

    units: Units | None = None
    _checked = field_validator("units")(_as_units)

    def settled(self, scene: Scene) -> Self:
        return self.with_changes(units=self.units or _opening_units(scene.points))

    def staged(self, scene: Scene) -> Scene | None:
        """The perceptron runs on the hidden square, while the stage keeps the points themselves."""
        if not _suits(scene):
            return None
        units = self.units or _opening_units(scene.points)
        hidden = replace(
            scene.with_points(_hidden(scene.points, units)),
            test=scene.test and _hidden(scene.test, units),
        )
        return hidden.with_settings(max_updates=min(update_limit(hidden), _MOST_UPDATES))

    def verdict(self, result: Result, t: Translator) -> Verdict:
        usual = verdict_of(result, t)
        if not _suits(result.scene) or ending_of(result) != "not separable":
            return usual
        if not result.scene.settings.bias:
            return usual
        detail = t("No line splits the classes in the hidden square. Move a hidden line.")
        detail = f"{detail} {test_error(result, t)}".strip()
        return Verdict("open", t("These hidden units do not work"), detail)

    def build(self, result: Result, t: Translator) -> tuple[str, NetworkData]:
        assert self.units is not None
        note = t("Drag the two lines. Each answers 1 on its arrow's side, and 0 on the other.")
        return note, NetworkData(units=self.units, hidden=result.scene.points.X, gates=OR_AND_NAND)

    def act(self, visitor: VisitorActions, act: Act) -> None:
        units = _as_units(numbers(act.values, 6))
        visitor.revise(self.with_changes(units=units), act.gesture)

    def after_change(self, new_data: bool) -> Self:
        return self.with_changes(units=None) if new_data else self
