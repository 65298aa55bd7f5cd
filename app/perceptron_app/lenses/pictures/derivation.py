"""The two inequalities of Novikoff's proof, line by line, with the numbers of every step."""

from typing import TypedDict

import numpy as np

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.proof import Formulas, Landmarks, landmarks
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import proof_chain
from perceptron_core.analysis.proof import increments
from perceptron_core.support.numeric import Floats

_DUST = 1e-12  # a term this much smaller than the others is only rounding


class ProofLine(TypedDict):
    formula: str
    follows: bool
    """Whether it goes on from the line above."""
    terms: list[Floats]
    """What is added up on the left, at each step. NaN at a step where the line says nothing."""
    right: Floats
    atMost: bool
    """Whether the left is at most the right. Otherwise they are equal."""


class ProofPart(TypedDict):
    heading: str
    lines: list[ProofLine]


class DerivationData(Landmarks):
    parts: list[ProofPart]


class Derivation(Picture):
    title = translatable("Derivation")
    needs = (need.bound,)

    def build(self, result: Result, t: Translator) -> tuple[str, DerivationData]:
        note = t(
            "No margin is below γ, no point is longer than R, "
            "and a mistake's middle term is at most 0."
        )
        return note, DerivationData(parts=_parts(result, t), **landmarks(result))


def _parts(result: Result, t: Translator) -> list[ProofPart]:
    run, report = result.run, result.report
    assert report.gamma is not None
    assert report.bound is not None
    formulas = Formulas(result)
    eta, eta_squared, x, y = formulas.eta, formulas.eta_squared, formulas.x, formulas.y
    rate = float(run.problem.rate)
    chain = proof_chain(run, report)
    gains, pushes = increments(run, report)

    along = chain.projection[:-1]
    least_gain = np.full(run.updates, rate * report.gamma)
    gaining = [
        _sum(f"ŵₖ·ŵₒₚₜ = ŵₖ₋₁·ŵₒₚₜ + {eta}{y}({x}·ŵₒₚₜ)", along, gains[run.indices]),
        _sum(f"≥ ŵₖ₋₁·ŵₒₚₜ + {eta}γ", along, least_gain),
        _line(f"≥ {formulas.floor}", [], chain.floor),
    ]

    square = chain.norm[:-1] ** 2
    most_push = np.full(run.updates, (rate * report.R) ** 2)
    expanded = f"‖ŵₖ‖² = ‖ŵₖ₋₁‖² + 2{eta}{y}(ŵₖ₋₁·{x}) + {eta_squared}‖{x}‖²"
    growing = [
        _sum(expanded, square, 2 * rate * run.tests, pushes[run.indices]),
        _sum(f"≤ ‖ŵₖ₋₁‖² + {eta_squared}R²", square, most_push),
        _line(f"≤ {formulas.ceiling_squared}", [], chain.ceiling**2),
    ]

    k = np.arange(run.updates + 1.0)
    conclusion = "k ≤ (R/γ)²" if formulas.from_zero else t("k ≤ the bound")
    meeting = [
        _line(f"{formulas.floor} ≤ {formulas.ceiling}", [chain.floor], chain.ceiling, at_most=True),
        _line(conclusion, [k], np.full_like(k, report.bound), at_most=True),
    ]
    return [
        ProofPart(heading=t("Each update gains along ŵₒₚₜ"), lines=gaining),
        ProofPart(heading=t("But a mistake adds little length"), lines=growing),
        ProofPart(heading=t("And ŵₖ·ŵₒₚₜ ≤ ‖ŵₖ‖, so"), lines=meeting),
    ]


def _line(formula: str, terms: list[Floats], right: Floats, at_most: bool = False) -> ProofLine:
    follows = formula.startswith(("≤", "≥"))
    return ProofLine(formula=formula, follows=follows, terms=terms, right=right, atMost=at_most)


def _sum(formula: str, *terms: Floats) -> ProofLine:
    """A line that adds these terms at each update. At step 0 there has been none."""
    rows = np.array([*terms, np.sum(terms, axis=0)])
    rows[np.abs(rows) < _DUST * np.abs(rows).max(axis=0)] = 0
    *left, total = np.insert(rows, 0, np.nan, axis=1)
    return _line(formula, left, total)
