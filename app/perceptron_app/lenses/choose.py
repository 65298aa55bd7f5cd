"""You choose: the run goes only as far as the student's picks."""

from typing import Any

from perceptron_app.i18n import Translator
from perceptron_app.scene import Scene
from perceptron_app.study import Study
from perceptron_app.view import View


def restage(scene: Scene, view: View) -> Scene:
    return scene.with_settings(max_updates=len(scene.settings.picks))


def build(study: Study, view: View, t: Translator) -> dict[str, Any]:
    return {
        "note": t(
            "Click a wrong point to use it for the next update. "
            "A different choice can end on a different line."
        )
    }
