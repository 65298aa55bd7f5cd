"""Try it yourself: the student's own line, with its mistakes and loss."""

from typing import Any

import numpy as np

from perceptron_app.i18n import Translator
from perceptron_app.scene import Scene
from perceptron_app.study import Study
from perceptron_app.view import View
from perceptron_core import InputError, loss


def trial_line(scene: Scene, view: View) -> tuple[float, ...]:
    """Until it is moved, the line is level and passes through the middle of the data."""
    points = scene.points
    middle = float(np.median(points.X[:, -1]).round(1)) if len(points) else 0.0
    w1, w2, b = view.trial or (0.0, 1.0, -middle)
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
