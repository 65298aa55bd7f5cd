"""The dual form's arithmetic and table."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.dual_form import DualSteps, dual_steps
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class DualTable(Picture):
    title = translatable("Table")
    link_key = "table"
    needs = (need.dual_form,)

    def build(self, result: Result, t: Translator) -> tuple[str, DualSteps]:
        notation = notation_of(result.scene.settings)
        alpha = notation.symbols.dual + "ᵢ"
        if notation.eta:
            note = t(
                "{alpha} is {eta} times the updates on point i.", alpha=alpha, eta=notation.eta
            )
        else:
            note = t("{alpha} is the number of updates on point i.", alpha=alpha)
        return note, dual_steps(result)
