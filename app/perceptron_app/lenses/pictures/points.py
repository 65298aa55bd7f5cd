"""The points as a table to type in."""

from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class Points(Picture):
    title = translatable("Points")
    needs_points = False

    def build(self, result: Result, t: Translator) -> tuple[str, None]:
        return "", None
