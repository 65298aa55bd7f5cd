"""Novikoff's chain: a floor that grows like k, and a ceiling that grows like √k."""

from typing import TypedDict

import numpy as np

from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.proof import Formulas, Landmarks, landmarks
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import envelopes, proof_chain
from perceptron_core.support.numeric import Floats


class Link(TypedDict):
    formula: str
    values: Floats


class Envelopes(TypedDict):
    """The chain's two ends, to a little beyond their meeting."""

    k: Floats
    floor: Floats
    ceiling: Floats
    meeting: tuple[float, float]


class ChainData(Landmarks):
    floor: Link
    projection: Link
    norm: Link
    ceiling: Link
    angle: Floats
    envelopes: Envelopes


class Chain(Picture):
    title = translatable("Chain")
    needs = (need.bound,)

    def build(self, result: Result, t: Translator) -> tuple[str, ChainData]:
        chain = proof_chain(result.run, result.report)
        formulas = Formulas(result)
        note = t(
            "ŵ is trapped between a floor that grows like k and a ceiling that grows like √k. "
            "The run must end before they meet."
        )
        return note, ChainData(
            floor=Link(formula=formulas.floor, values=chain.floor),
            projection=Link(formula="ŵₖ·ŵₒₚₜ", values=chain.projection),
            norm=Link(formula="‖ŵₖ‖", values=chain.norm),
            ceiling=Link(formula=formulas.ceiling, values=chain.ceiling),
            angle=chain.angle,
            envelopes=_envelopes(result),
            **landmarks(result),
        )


def _envelopes(result: Result) -> Envelopes:
    run, report = result.run, result.report
    assert report.bound is not None
    # Squares crowd the samples near k = 0, where √k bends most.
    k = np.linspace(0, 1, 200) ** 2 * max(report.bound, 1) * 1.1
    floor, ceiling = envelopes(run, report, k)
    height, _ = envelopes(run, report, report.bound)
    return Envelopes(k=k, floor=floor, ceiling=ceiling, meeting=(report.bound, float(height)))
