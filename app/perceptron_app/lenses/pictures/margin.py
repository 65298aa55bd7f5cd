"""R as a circle and γ as a band, seen along ŵ_opt."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.proof import Formulas, Landmarks, landmarks
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import about
from perceptron_core.analysis.proof import side_view
from perceptron_core.support.numeric import Floats


class MarginData(Landmarks):
    R: float
    gamma: float
    along: Floats
    across: Floats
    """Each x̂, along ŵ_opt and away from it."""
    onStage: bool
    """Whether R and γ are lengths among the points themselves."""
    definitions: list[str]
    caveat: str


class Margin(Picture):
    title = translatable("R and γ")
    needs = (need.bound,)

    def build(self, result: Result, t: Translator) -> tuple[str, MarginData]:
        run, report = result.run, result.report
        assert report.gamma is not None
        formulas = Formulas(result)
        along, across = side_view(run, report)
        note = t(
            "Seen from the side, with each point at its true distance from the origin and from "
            "the best boundary."
        )
        return note, MarginData(
            R=report.R,
            gamma=report.gamma,
            along=along,
            across=across,
            onStage=run.linear and run.problem.features == 2 and not run.problem.bias,
            definitions=[
                f"R = max ‖{formulas.x}‖{_radius_by_kernel(result)} {about(report.R)}",
                f"γ = min {formulas.y}(ŵₒₚₜ·{formulas.x}) {about(report.gamma)}",
            ],
            caveat=_caveat(result, t),
            **landmarks(result),
        )


def _radius_by_kernel(result: Result) -> str:
    if result.run.linear:
        return ""
    settings = result.scene.settings
    x = notation_of(settings).symbols.x
    return f" = max √(K({x}, {x}) + 1)" if settings.bias else f" = max √K({x}, {x})"


def _caveat(result: Result, t: Translator) -> str:
    """Says in which space R and γ are lengths, unless that is the plot's own."""
    settings, linear = result.scene.settings, result.run.linear
    if linear and not settings.bias:
        return ""
    symbols = notation_of(settings).symbols
    features = symbols.x if linear else f"φ({symbols.x})"
    augmented = f"({features}, 1)" if settings.bias else features
    definition = f"{symbols.augmented} = {augmented}"
    if not linear:
        return t("Both are measured in the kernel's feature space, where {x}.", x=definition)
    space = t("Both are lengths in the space of {x}, not on the plot.", x=definition)
    if result.scene.points.width > 2:
        return space
    band = t("There, the band is where {where}.", where=f"|ŵₒₚₜ·{symbols.augmented}| < γ")
    return f"{space} {band}"
