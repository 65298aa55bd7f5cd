"""The arithmetic of each update, and the book's table. The run itself has all the numbers."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class Table(Picture):
    title = translatable("Table")
    needs = (need.weights,)
    rides_along = True

    def build(self, result: Result, t: Translator) -> tuple[str, None]:
        settings = result.scene.settings
        notation = notation_of(settings)
        if not result.run.by_the_book:
            note = t("The weights before and after each update. Code shows the rule.")
        elif settings.order == "batch":
            note = t("Each update adds up the steps of all the wrong points.")
        elif settings.bias and not notation.symbols.by_error:
            note = t(
                "Each update takes one wrong point and adds {w_step} to w and {b_step} to {b}.",
                w_step=notation.w_step,
                b_step=notation.b_step,
                b=notation.symbols.b,
            )
        else:
            note = t("Each update takes one wrong point and moves the line towards it.")
        return note, None
