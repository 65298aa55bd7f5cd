"""The update as an addition of vectors."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class Vectors(Picture):
    title = translatable("Vectors")
    needs = (need.weights, need.book_rule)
    rides_along = True

    def build(self, result: Result, t: Translator) -> tuple[str, None]:
        return t("The step starts at the old w's tip and ends at the new w's."), None
