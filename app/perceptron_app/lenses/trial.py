"""Try it yourself: the student's own line, with its mistakes and loss."""

from typing import Any

import numpy as np

from perceptron_app.i18n import Translator
from perceptron_app.scene import Scene
from perceptron_app.study import Study
from perceptron_app.view import View
from perceptron_core import InputError, loss


def trial_line(scene: Scene, view: View) -> tuple[float, ...]:
    """Until it is moved, the line slants through the middle of the data."""
    X = scene.points.X
    middle = (X.min(axis=0) + X.max(axis=0)) / 2 if len(X) else np.zeros(2)
    w1, w2, b = view.trial or (3.0, -2.0, round(float(2 * middle[-1] - 3 * middle[0]), 1))
    return w1, w2, b if scene.settings.bias else 0.0


def restage(scene: Scene, view: View) -> Scene:
    if scene.points.width != 2 or scene.settings.dual:
        return scene
    return scene.with_settings(start=trial_line(scene, view), max_updates=0)


def build(study: Study, view: View, t: Translator) -> dict[str, Any]:
    if study.scene.points.width != 2 or study.scene.settings.dual:
        raise InputError("Trying a line needs two features and the primal form.")
    note = t("Drag the two handles until no point is wrong, or let the perceptron finish the job.")
    return {"note": note, "untouched": view.trial is None, **loss(study.run)._asdict()}
