"""What one point costs under each rule, against its y(w·x + b). The player does the sums."""

from typing import Literal, TypedDict

from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_app.text.notation import plain

Curve = Literal["count", "perceptron", "hinge", "square", "logistic"]

_CURVE_OF_RULE: dict[str | None, Curve] = {
    "margin": "hinge",
    "adaline": "square",
    "logistic": "logistic",
}


class LossCurve(TypedDict):
    key: Curve
    name: str
    formula: str
    remark: str


class LossesData(TypedDict):
    curves: list[LossCurve]
    running: Curve
    """The loss of the rule that made the run."""
    mu: float
    """Where the hinge bends."""
    axis: str


class Losses(Picture):
    title = translatable("Five losses")
    rides_along = True

    def build(self, result: Result, t: Translator) -> tuple[str, LossesData]:
        settings, rule = result.scene.settings, result.run.rule
        mu = settings.margin if rule == "margin" else 1.0
        return t("Each rule steps downhill on its own curve."), LossesData(
            curves=_curves(mu, t),
            running=_CURVE_OF_RULE.get(rule, "perceptron"),
            mu=mu,
            axis=f"m = {notation_of(settings).margin}",
        )


def _curves(mu: float, t: Translator) -> list[LossCurve]:
    return [
        LossCurve(
            key="count",
            name=t("Count"),
            formula=t("1 for a mistake"),
            remark=t("It is flat, so there is no slope to follow."),
        ),
        LossCurve(
            key="perceptron",
            name=t("Perceptron"),
            formula="max(0, −m)",
            remark=t("Only a wrong point moves the line."),
        ),
        LossCurve(
            key="hinge",
            name=t("Hinge"),
            formula=f"max(0, {plain(mu)} − m)",
            remark=t("The margin perceptron's. A right point moves the line if it is close."),
        ),
        LossCurve(
            key="square",
            name=t("Square"),
            formula="½(1 − m)²",
            remark=t("Adaline's. Even a point far on its own side pulls the line."),
        ),
        LossCurve(
            key="logistic",
            name=t("Logistic"),
            formula="ln(1 + e⁻ᵐ)",
            remark=t("Logistic regression's. It never reaches 0, so the rule never ends."),
        ),
    ]
