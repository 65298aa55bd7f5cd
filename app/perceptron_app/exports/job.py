"""What every download is made from."""

from typing import NamedTuple

from perceptron_app.i18n import Translator
from perceptron_app.scene import Scene
from perceptron_app.view import View


class Job(NamedTuple):
    scene: Scene
    view: View
    t: Translator
    step: int = 0
    frames: tuple[str, ...] = ()
