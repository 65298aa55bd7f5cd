"""The points lifted into three dimensions, where a plane can do what no line can."""

from typing import TypedDict

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import equation, variable
from perceptron_core.analysis.lift import Feature, lift
from perceptron_core.support.numeric import Floats


class ThirdFeature(TypedDict):
    feature: Feature
    heights: Floats
    plane: Floats | None


class LiftData(TypedDict):
    third: ThirdFeature | None
    """None under a kernel, where the height is the model's own score."""
    axis: str
    caption: str


class Lift(Picture):
    title = translatable("Lift to 3D")
    needs = (need.two_features, need.few_points)

    def build(self, result: Result, t: Translator) -> tuple[str, LiftData]:
        if not result.run.linear:
            caption = t(
                "Each point is as high as its score. "
                "The plane at 0 cuts the surface along the boundary."
            )
            note = t("A kernel lifts the points too. Drag to turn.")
            return note, LiftData(third=None, axis=t("score"), caption=caption)

        points = result.scene.points
        x = notation_of(result.scene.settings).symbols.x
        names = {"product": f"{x}₁{x}₂", "squares": f"{x}₁² + {x}₂²"}
        feature, heights, plane = lift(points.X, points.y)
        if plane is None:
            note = t("Drag to turn.")
            caption = t(
                "Neither {product} nor {squares} lets a plane split these points. Try a kernel.",
                **names,
            )
        else:
            note = t("From above, the cut is the green curve. Drag to turn.")
            caption = t(
                "With {third}, a plane splits the classes: {plane}.",
                third=f"{x}₃ = {names[feature]}",
                plane=_rough_equation(plane, x),
            )
        third = ThirdFeature(feature=feature, heights=heights, plane=plane)
        return note, LiftData(third=third, axis=names[feature], caption=caption)


def _rough_equation(plane: Floats, x: str) -> str:
    """To three digits, scaled so that the third feature's weight is ±1, and kept on one line."""
    scale = abs(plane[2]) if abs(plane[2]) > 1e-9 else 1
    weights = [float(f"{weight:.3g}") for weight in (plane / scale).round(6)]
    text = equation(weights, [variable(number, x) for number in (1, 2, 3)])
    return f"{text} ≈ 0".replace("-", "−").replace(" ", "\N{NO-BREAK SPACE}")
