"""The cone of solutions, stretched until it fills the view."""

from typing import TypedDict

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.pictures.space import weight_names, what_is_left
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core.analysis.hulls import cone_section
from perceptron_core.support.numeric import Floats, Indices


class ConeData(TypedDict):
    axes: list[str]
    corners: Floats
    walls: Floats
    """Each point's line in this view. The weights that get it right are on its positive side."""
    tight: Indices
    """The points whose walls touch the cone."""
    path: Floats


class Cone(Picture):
    title = translatable("Cone close up")
    needs = (need.weight_space, need.book_rule, need.solutions)
    tells_ending = True

    def build(self, result: Result, t: Translator) -> tuple[str, ConeData]:
        run, best = result.run, result.report.w_opt
        assert best is not None
        axes = weight_names(result)
        learned = slice(len(axes))
        cut = cone_section(run.problem.signed[:, learned], best[learned], run.weights[:, learned])
        return what_is_left(result, t), ConeData(
            axes=axes, corners=cut.corners, walls=cut.walls, tight=cut.tight, path=cut.path
        )
