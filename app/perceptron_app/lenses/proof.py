"""Novikoff's chain of inequalities on the current run."""

from typing import Literal, TypedDict

import numpy as np

from perceptron_app.lenses.pictured import Pictured
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError, envelopes, proof_chain
from perceptron_core.analysis.proof import increments, side_view
from perceptron_core.support.numeric import Floats

Picture = Literal["chain", "margin", "derivation", "bound"]


class ProofData(TypedDict):
    picture: Picture
    chain: list[Floats]
    """The floor, ŵ·ŵ_opt, ‖ŵ‖, the ceiling, and the angle to ŵ_opt."""
    far: list[Floats]
    """k, the floor and the ceiling, as far as the bound."""
    meeting: tuple[float, float]
    optimal: Floats | None
    support: tuple[int, ...]
    farthest: int
    R: float
    gamma: float
    along: Floats
    across: Floats
    """Each x̂, along ŵ_opt and away from it."""
    gains: Floats
    pushes: Floats
    """What an update on each point adds to ŵ·ŵ_opt, and its η²‖x̂‖²."""


class Proof(Pictured):
    title = translatable("Proof")

    picture: Picture = "chain"

    def build(self, result: Result, t: Translator) -> tuple[str, ProofData]:
        run, report = result.run, result.report
        if result.fixed_threshold:
            raise InputError("With a fixed threshold there is no bound, and so no proof.")
        if result.scene.settings.order == "batch":
            raise InputError(
                "This proof takes one mistake at a time. "
                "In batch mode, all the mistakes used add up to at most N(R/γ)²."
            )
        if report.separable and report.bound is None:
            raise InputError(
                "The data is separable, but γ is too hard to compute, so there is no chain to draw."
            )
        chain = proof_chain(run, report)
        assert report.bound is not None
        assert report.gamma is not None
        # Squares crowd the samples near k = 0, where √k bends most.
        far = np.linspace(0, 1, 200) ** 2 * max(report.bound, 1) * 1.1
        (along, across), (gains, pushes) = side_view(run, report), increments(run, report)
        return "", ProofData(
            picture=self.picture,
            chain=list(chain),
            far=[far, *envelopes(run, report, far)],
            meeting=(report.bound, float(envelopes(run, report, report.bound)[0])),
            optimal=report.w_opt,
            support=report.support,
            farthest=report.farthest,
            R=report.R,
            gamma=report.gamma,
            along=along,
            across=across,
            gains=gains,
            pushes=pushes,
        )
