"""What an experiment's trials show, in words and as columns to plot. Each claim is checked."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator
from perceptron_core.support.numeric import Floats

MOST_LINES = 200
_Finding = tuple[str, dict[str, Floats]]


def trend(name: str, values: Floats, places: int, t: Translator) -> str:
    """It speaks of the figures as they are printed, so a rise too small to see is not one."""
    texts = [f"{value:.{places}f}" for value in values]
    changes = np.diff(np.array(texts, dtype=float))
    ends = {"name": name, "first": texts[0], "last": texts[-1]}
    if (changes > 0).all():
        return t("{name} rose every time, from {first} to {last}.", **ends)
    if (changes < 0).all():
        return t("{name} fell every time, from {first} to {last}.", **ends)
    return t("{name} began at {first} and ended at {last}, with no steady rise or fall.", **ends)


def _grouped(trials: Sequence[Any], middle: Callable[..., Floats]) -> Floats:
    """The middle of each column, for each value of the first one in the order of the sweep."""
    table = np.array(trials)
    keys = dict.fromkeys(table[:, 0].tolist())
    return np.array([middle(table[table[:, 0] == key], axis=0) for key in keys]).T


def _orders(trials: Sequence[Any], result: Result, t: Translator) -> _Finding:
    updates = np.array([trial.updates for trial in trials], dtype=float)
    finished = [trial.weights for trial in trials if trial.converged]
    notes = [
        t(
            "{finished:,} of {count:,} random orders converged. k ran from {least:,} to {most:,}.",
            finished=len(finished),
            count=len(trials),
            least=int(updates.min()),
            most=int(updates.max()),
        )
    ]
    if len(finished) < len(trials):
        notes.append(t("The others were stopped, so their k is only how far they got."))
    if finished and result.run.linear and result.scene.points.width <= 3:
        notes.append(t("Each purple line is one result."))
        if result.report.w_opt is not None:
            notes.append(t("The dotted line has the largest possible γ."))
    return " ".join(notes), {"updates": updates, "lines": np.array(finished[:MOST_LINES])}


def _margin(trials: Sequence[Any], result: Result, t: Translator) -> _Finding:
    _, gamma, bound, updates = np.array(trials).T
    gaps, middle_gamma, _, middle = _grouped(trials, np.median)
    notes = [
        t(
            "The gap was narrowed from {first:g} to {last:g}. Trials at each width: {count:,}.",
            first=gaps[0],
            last=gaps[-1],
            count=len(trials) // len(gaps),
        ),
        trend(t("The median k"), middle, 1, t),
        t("The closest run used {share:.1%} of its bound.", share=(updates / bound).max()),
    ]
    columns = {"gamma": gamma, "bound": bound, "updates": updates}
    return " ".join(notes), columns | {"middleGamma": middle_gamma, "middle": middle}


def _size(trials: Sequence[Any], result: Result, t: Translator) -> _Finding:
    sizes, updates, disagreement = _grouped(trials, np.mean)
    notes = [
        t(
            "N was raised from {first:g} to {last:g}. Trials at each size: {count:,}.",
            first=sizes[0],
            last=sizes[-1],
            count=len(trials) // len(sizes),
        ),
        trend(t("The mean k"), updates, 1, t),
        trend(t("The disagreement with the target"), disagreement, 3, t),
    ]
    return " ".join(notes), {"sizes": sizes, "updates": updates, "disagreement": disagreement}


FINDINGS = {"orders": _orders, "margin": _margin, "size": _size}
