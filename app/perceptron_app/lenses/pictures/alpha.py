"""The hard points: α of each. It needs no Gram matrix, so it suits any size and any start."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.dual_form import DualSteps, dual_steps
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class Alpha(Picture):
    title = translatable("Hard points")
    needs = (need.book_rule,)

    def build(self, result: Result, t: Translator) -> tuple[str, DualSteps]:
        note = t(
            "A large {alpha} marks a hard point. With {alpha} = 0 it plays no part.",
            alpha=notation_of(result.scene.settings).symbols.dual,
        )
        return note, dual_steps(result)
