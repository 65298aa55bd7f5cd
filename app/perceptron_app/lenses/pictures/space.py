"""Weight space: the path of ŵ, the points as constraints, and the cone of solutions."""

from typing import TypedDict

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.verdict import ending_of
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import variable
from perceptron_core import solution_cone
from perceptron_core.support.numeric import Floats


class SpaceData(TypedDict):
    axes: list[str]
    cone: Floats | None


def weight_names(result: Result) -> list[str]:
    """One for each weight that is learned."""
    problem = result.run.problem
    symbols = notation_of(result.scene.settings).symbols
    names = [variable(number, "w") for number in range(1, problem.features + 1)]
    bias = f"−{symbols.b}" if symbols.threshold else symbols.b
    return [*names, bias] if problem.bias else names


class Space(Picture):
    title = translatable("Whole space")
    needs = (need.weight_space, need.book_rule)
    tells_ending = True

    def build(self, result: Result, t: Translator) -> tuple[str, SpaceData]:
        axes, best = weight_names(result), result.report.w_opt
        cone = None
        if best is not None:
            cone = solution_cone(result.run.problem.signed[:, : len(axes)], best[: len(axes)])
        return what_is_left(result, t), SpaceData(axes=axes, cone=cone)


def what_is_left(result: Result, t: Translator) -> str:
    if result.report.w_opt is not None:
        left = t("Every ŵ in the green cone is a solution.")
    elif result.scene.settings.tie != "mistake" and result.report.separable is False:
        left = t("Any solution lies on the constraints themselves.")
    elif ending_of(result) == "not separable":
        left = t("Nothing is left: the cone of solutions is empty.")
    else:
        left = t("The cone of solutions could not be computed.")
    return f"{t('Each point forbids half of this space.')} {left}"
