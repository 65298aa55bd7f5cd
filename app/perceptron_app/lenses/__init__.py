"""The tabs beside the stage, in order, and the pictures that each offers."""

from functools import partial

from perceptron_app.lenses.base import Lens
from perceptron_app.lenses.picture import listed
from perceptron_app.lenses.pictured import Pictured
from perceptron_app.text.i18n import translatable

_pictures = partial(listed, f"{__name__}.pictures")


class Steps(Pictured):
    title = translatable("Steps")
    offers = _pictures("table", "neuron", "vectors", "code")


class Proof(Pictured):
    title = translatable("Proof")
    offers = _pictures("chain", "margin", "derivation")


class Loss(Pictured):
    title = translatable("Loss")
    offers = _pictures("curves", "distance", "losses")


class Oscillation(Pictured):
    title = translatable("Oscillation")
    offers = _pictures("history", "pocket")


class Dual(Pictured):
    title = translatable("Dual")
    offers = _pictures("dual_table", "alpha", "gram", "lift")


class Weights(Pictured):
    title = translatable("Weights")
    offers = _pictures("space", "cone", "svm")


class Points(Pictured):
    title = translatable("Points")
    offers = _pictures("points")


LENSES: dict[str, Lens] = {tab().name: tab() for tab in Pictured.__subclasses__()}

MOVED = {
    ("proof", "bound"): ("proof", {"picture": "chain", "to_bound": "1"}),
    ("oscillation", "uses"): ("dual", {"picture": "alpha"}),
}
"""A lens and picture that saved links may name, and the lens and keys that show it now."""
