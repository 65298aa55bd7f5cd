"""Weight space: the path of ŵ, the points as constraints, and the cone of solutions."""

from typing import Literal, TypedDict

from perceptron_app.lenses.pictured import Pictured
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import ending_of
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError, solution_cone
from perceptron_core.analysis.hulls import cone_section
from perceptron_core.support.numeric import Floats, Indices

Picture = Literal["space", "cone"]


class DrawnSection(TypedDict):
    corners: Floats
    walls: Floats
    tight: Indices
    path: Floats


class WeightsData(TypedDict):
    picture: Picture
    axes: int
    cone: Floats | None
    section: DrawnSection | None


class Weights(Pictured):
    title = translatable("Weights")

    picture: Picture = "space"

    def build(self, result: Result, t: Translator) -> tuple[str, WeightsData]:
        run, best = result.run, result.report.w_opt
        if not run.linear:
            raise InputError("With a kernel, w lives in the feature space and has no coordinates.")
        if result.fixed_threshold:
            raise InputError("With a fixed threshold, the solutions do not form a cone.")
        axes = run.problem.features + run.problem.bias
        if axes not in (2, 3):
            raise InputError(
                "Weight space can be drawn for two or three weights. This run has {count}.",
                count=axes,
            )
        cone = section = None
        if best is not None:
            signed = run.problem.signed[:, :axes]
            cone = solution_cone(signed, best[:axes])
            cut = cone_section(signed, best[:axes], run.weights[:, :axes])
            section = DrawnSection(
                corners=cut.corners, walls=cut.walls, tight=cut.tight, path=cut.path
            )
            note = t(
                "Each point forbids half of this space. Every ŵ in the green cone is a solution."
            )
        elif result.scene.settings.tie != "mistake" and result.report.separable is False:
            note = t(
                "Each point forbids half of this space. "
                "Any solution lies on the constraints themselves."
            )
        elif ending_of(result) == "not separable":
            note = t(
                "Each point forbids half of this space. Nothing is left: "
                "the cone of solutions is empty."
            )
        else:
            note = t(
                "Each point forbids half of this space. "
                "The cone of solutions could not be computed."
            )
        return note, WeightsData(picture=self.picture, axes=axes, cone=cone, section=section)
