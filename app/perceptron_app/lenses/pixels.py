"""Features that are the pixels of a square image, row after row."""

from math import isqrt
from typing import TypedDict

from perceptron_app.scene.presets import PRESETS, Fixed
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator

_LEAST_SIDE = 3


class Pixels(TypedDict):
    side: int
    blank: float
    """The value of a pixel with no ink."""
    full: float
    credit: str


def image_side(scene: Scene) -> int | None:
    """Pixels are numbered or have no names, which tells them from nine or sixteen measurements."""
    points = scene.points
    side = isqrt(points.width)
    numbered = all(not name or any(map(str.isdigit, name)) for name in points.features)
    is_image = side >= _LEAST_SIDE and side**2 == points.width and numbered
    return side if is_image and len(points) else None


def pixels_of(scene: Scene, t: Translator) -> Pixels | None:
    side = image_side(scene)
    if side is None:
        return None
    preset = PRESETS[scene.source.preset] if scene.source else None
    return Pixels(
        side=side,
        blank=float(scene.points.X.min()),
        full=float(scene.points.X.max()),
        credit=t(preset.credit) if isinstance(preset, Fixed) else "",
    )
