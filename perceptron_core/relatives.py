"""The perceptron's relatives. Each is a learner like the one in primal.py, with a different update.

All of them walk downhill on a loss of m = y(w·x + b), one point at a time. Only the loss differs.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from perceptron_core.primal import as_typed
from perceptron_core.support.errors import InputError, Message
from perceptron_core.support.inputs import SMALLEST
from perceptron_core.support.numeric import Floats, Table, Updates


def margin_perceptron(X: Table, y: Table, w: Table, b: float, eta: float, margin: float) -> Updates:
    """Also updates on a point that is right but close. Its loss is the hinge, max(0, μ − m)."""
    X, y, w = as_typed(X), as_typed(y), as_typed(w)
    b, eta, margin = as_typed([b, eta, margin])
    while True:
        updates = 0
        for i in range(len(X)):
            if y[i] * (w @ X[i] + b) <= margin:
                w = w + eta * y[i] * X[i]
                b = b + eta * y[i]
                updates += 1
                yield w, b, i
        if updates == 0:
            return


def adaline(X: Table, y: Table, w: Table, b: float, eta: float) -> Updates:
    """Widrow and Hoff's rule pulls each score towards its label. Its loss is ½(1 − m)²."""
    while True:
        for i in range(len(X)):
            error = y[i] - (w @ X[i] + b)
            w = w + eta * error * X[i]
            b = b + eta * error
            yield w, b, i


def logistic(X: Table, y: Table, w: Table, b: float, eta: float) -> Updates:
    """Steps by the chance that it gives to the wrong class. Its loss is ln(1 + e⁻ᵐ)."""
    while True:
        for i in range(len(X)):
            chance_wrong = 1 / (1 + np.exp(y[i] * (w @ X[i] + b)))
            w = w + eta * chance_wrong * y[i] * X[i]
            b = b + eta * chance_wrong * y[i]
            yield w, b, i


class Rule(NamedTuple):
    learner: Callable[..., Updates]
    """It is given X, y, the start as w and b, and any other setting that it names."""
    title: Message
    finishes: bool = True
    """A rule that never finishes runs for a fixed number of epochs."""
    good_rate: float | None = None
    """η × R² for an η that works on any data, where R is the longest (x, 1). None: η = 1 does."""
    stable_below: float = np.inf
    """From this η × R² on, the weights may blow up."""
    gives_chances: bool = False
    """Whether 1 / (1 + e^−(w·x + b)) is its probability of class +1."""
    has_bound: bool = False
    """Whether Novikoff's proof holds for it, with its margin μ."""


RULES = {
    "margin": Rule(margin_perceptron, Message("Margin perceptron"), has_bound=True),
    "adaline": Rule(adaline, Message("Adaline"), finishes=False, good_rate=0.5, stable_below=2),
    "logistic": Rule(
        logistic, Message("Logistic regression"), finishes=False, good_rate=4, gives_chances=True
    ),
}


def as_rule(name: str) -> str:
    if name != "perceptron" and name not in RULES:
        raise InputError("The rules are {names}.", names=", ".join(["perceptron", *RULES]))
    return name


def settings_of_rule(name: str) -> set[str]:
    """The keywords of `train` that mean something under this rule."""
    shared = {"rule", "eta", "start", "tie", "max_updates", "max_epochs"}
    if name in RULES:
        return shared | set(inspect.signature(RULES[name].learner).parameters)
    return shared | {"order", "seed", "picks", "bias", "tie", "doubled", "form", "kernel"}


def good_eta(name: str, X: Floats) -> float:
    """An η that suits this rule and these points, rounded down to one digit."""
    if name not in RULES or (rate := RULES[name].good_rate) is None:
        return 1.0
    eta = max(rate / ((X**2).sum(axis=1).max(initial=0) + 1), SMALLEST)
    digits, exponent = f"{eta:e}".split("e")
    return float(f"{digits[0]}e{exponent}")
