"""One point going through the neuron: inputs, weights, sum and sign."""

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable


class Neuron(Picture):
    title = translatable("Neuron")
    needs = (need.weights,)
    rides_along = True

    def build(self, result: Result, t: Translator) -> tuple[str, None]:
        return t("Weigh the inputs, add them up, and take the sign."), None
