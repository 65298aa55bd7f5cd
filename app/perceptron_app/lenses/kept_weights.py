"""The last, pocket and averaged weights of a run, and their mistakes at the steps drawn."""

from typing import TypedDict

import numpy as np

from perceptron_app.lenses import pocket_search
from perceptron_app.lenses.sampling import Sample, sample_of
from perceptron_app.results.long_digits import LongDigits, long_digits
from perceptron_core import Run
from perceptron_core.analysis.mistakes import mistake_counts
from perceptron_core.analysis.pocket import best_so_far, summed_weights
from perceptron_core.support.numeric import Floats, Indices
from perceptron_core.support.problem import Problem


class Sums(TypedDict):
    """ŵ summed over the visits so far. It gives the averaged weights' signs, and is a decimal."""

    weights: Floats
    digits: LongDigits | None


class DrawnKept(TypedDict):
    sample: Sample
    pocketed: Indices
    """For every step, the step whose weights are in the pocket."""
    pocketSampled: bool
    """Whether the pocket had to choose among the sampled steps alone."""
    sums: Sums | None
    """For the player to count the averaged weights' mistakes between the sampled steps."""


class KeptWeights:
    def __init__(self, run: Run, points: int) -> None:
        """`points` is how many the curves will score, all sets together."""
        self._run = run
        self._sample = sample_of(run, points)
        self._steps = self._sample["steps"]
        self._sums = summed_weights(run.exact_weights, run.gaps) if run.cyclic else None
        sampled = self._sample["every"] > 1
        self._pocket_sampled = sampled and run.problem.features > pocket_search.MOST_FEATURES

        # A step that is not counted has more mistakes than any, so it never enters the pocket.
        self._counts = np.full(run.updates + 1, run.problem.size + 1)
        self._count(self._steps)
        if sampled and not self._pocket_sampled:
            self._count(pocket_search.contenders(run, np.minimum.accumulate(self._counts)))
        self._pocketed = best_so_far(run.weights, self._counts).step

    def _count(self, steps: Indices) -> None:
        if len(steps):
            self._counts[steps] = mistake_counts(self._run.problem, self._run.exact_weights[steps])

    def mistakes(self, points: Problem) -> dict[str, Indices]:
        """Of the "last", "pocket" and any "averaged" weights, at each sampled step."""
        kept = self._pocketed[self._steps]
        counts = self._counts
        if points is not self._run.problem:
            wanted = np.union1d(self._steps, kept)
            counts = np.zeros_like(counts)
            counts[wanted] = mistake_counts(points, self._run.exact_weights[wanted])
        curves = {"last": counts[self._steps], "pocket": counts[kept]}
        if self._sums is not None:
            curves["averaged"] = mistake_counts(points, self._sums[self._steps])
        return curves

    def drawn(self) -> DrawnKept:
        sums = None
        if self._sums is not None and self._sample["every"] > 1:
            unit = self._run.weight_unit
            sums = Sums(
                weights=(self._sums / unit).astype(float), digits=long_digits(self._sums, unit)
            )
        return DrawnKept(
            sample=self._sample,
            pocketed=self._pocketed,
            pocketSampled=self._pocket_sampled,
            sums=sums,
        )

    def means(self) -> Floats | None:
        """The averaged weights at every step."""
        if self._sums is None:
            return None
        visits = np.append(1, self._run.gaps.cumsum(dtype=np.int64))[:, None].astype(object)
        return np.asarray(self._sums / (visits * self._run.weight_unit), dtype=float)
