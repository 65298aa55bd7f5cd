"""What became of a run, in plain words."""

from typing import Literal

import numpy as np

from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.rule_verdicts import own_verdict, relative_verdict
from perceptron_app.results.sentences import Verdict, converged, no_line, test_error
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import about
from perceptron_core import novikoff
from perceptron_core.analysis.margin import clashing_points
from perceptron_core.relatives import RULES

_HUGE_BOUND = 1e5
_HAND_DRAWN = 100


Ending = Literal[
    "empty",
    "one class",
    "converged",
    "rounding",
    "unfinished",
    "undecided",
    "not separable",
    "too coarse",
    "may tie",
]


def ending_of(result: Result) -> Ending:
    run, report = result.run, result.found
    if report is None:
        return "empty"
    if run.outcome == "converged":
        return "converged" if np.ptp(result.scene.points.y) else "one class"
    if run.outcome == "rounding":
        return "rounding"
    if report.separable:
        return "too coarse" if run.cycle else "unfinished"
    if report.separable is None and result.fixed_threshold:
        return "undecided"  # with b fixed, even a cycle proves nothing
    if report.separable is False and result.scene.settings.tie != "mistake" and not run.cycle:
        return "may tie"
    return "undecided" if report.separable is None and not run.cycle else "not separable"


def verdict_of(result: Result, t: Translator) -> Verdict:
    if result.review:
        verdict = own_verdict(result, t)
    elif result.run.by_the_book or ending_of(result) in ("empty", "one class"):
        verdict = _book_verdict(result, t)
    else:
        verdict = relative_verdict(result, t)
    return verdict._replace(detail=f"{verdict.detail} {test_error(result, t)}".strip())


def _book_verdict(result: Result, t: Translator) -> Verdict:
    tested = bool(result.scene.test)
    stopped = t("Stopped at update {count:,}.", count=result.run.updates)
    match ending_of(result):
        case "empty" if tested:
            detail = t("Every point is in the test set. Add points, or hold out fewer.")
            return Verdict("open", t("No points to train on"), detail)
        case "empty":
            return Verdict("open", t("No points yet"), t("Add a few points of each class."))
        case "one class":
            detail = t("Add a point of the other class, so that there is something to separate.")
            title = t("Only one class to train on" if tested else "Only one class so far")
            return Verdict("open", title, detail)
        case "converged":
            return Verdict("good", converged(result, t), _all_right(result, t))
        case "too coarse":
            detail = t("With b fixed, steps of this size keep missing it. Try a smaller η.")
            return Verdict(
                "bad",
                t("A line exists, but the run cycles"),
                f"{cycle_sentence(result, t)} {detail}",
            )
        case "may tie":
            detail = f"{stopped} {t('It could end only with points on the line.')}"
            return Verdict("bad", no_line(result, t).rstrip(".。"), detail)
        case "rounding":
            detail = t(
                "The next signs are too close to 0 to be sure of. "
                "Choose a σ nearer to the data's width."
            )
            return Verdict("open", t("Rounding would decide"), f"{stopped} {detail}")
        case "unfinished":
            detail = t("It must converge in the end.")
            if result.fixed_threshold:
                detail = t("With b fixed, it may never end.")
            return Verdict("open", t("Separable, but not finished"), f"{stopped} {detail}")
        case "undecided":
            detail = t("Separability could be neither proved nor ruled out.")
            return Verdict("open", t("Undecided"), f"{stopped} {detail}")
    return Verdict("bad", _not_separable(result, t), _oscillation(result, t))


def _all_right(result: Result, t: Translator) -> str:
    settings, tested = result.scene.settings, result.scene.test
    if settings.tie == "mistake" and tested:
        return t("At the last step every training point is on its own side.")
    if settings.tie == "mistake":
        return t("At the last step every point is on its own side.")
    label = notation_of(settings).labels[settings.tie == "negative"]
    if tested:
        return t("No training point is wrong, as a score of 0 gives {label}.", label=label)
    return t("At the last step no point is wrong, as a score of 0 gives {label}.", label=label)


def _not_separable(result: Result, t: Translator) -> str:
    if not result.run.linear:
        return t("Not separable with this kernel")
    if result.fixed_threshold:
        return t("Not separable with this threshold")
    if not result.scene.settings.bias:
        return t("Not separable without a bias")
    return t("Not separable: the line oscillates")


def _oscillation(result: Result, t: Translator) -> str:
    # In a big overlapping cloud a shared spot is not the cause, and mending it would not help.
    may_be_cause = len(result.scene.points) <= _HAND_DRAWN or not result.run.linear
    if may_be_cause and (clash := clashing_points(result.run.problem)):
        return t(
            "Points {first} and {second} share one spot with both labels. Move, flip or erase one.",
            first=clash[0] + 1,
            second=clash[1] + 1,
        )
    return cycle_sentence(result, t)


def cycle_sentence(result: Result, t: Translator) -> str:
    if result.run.cycle:
        start, period = result.run.cycle
        if period == 1 and result.scene.settings.order == "batch":
            return t("From step {start:,} the mistakes sum to 0, so nothing moves.", start=start)
        return t(
            "From step {start:,} it repeats for ever, with period {period:,}.",
            start=start,
            period=period,
        )
    if result.scene.settings.order == "random":
        return t("It never settles, and a random order has no fixed cycle.")
    return t("It never settles. No cycle was found by update {count:,}.", count=result.run.updates)


def has_bound(result: Result) -> bool:
    """Whether the report's bound, if it has one, holds for this run's rule."""
    if result.review:
        return result.review.as_the_book and not result.run.only_result
    return result.run.rule not in RULES or RULES[result.run.rule].has_bound


def bound_texts(result: Result, t: Translator) -> tuple[str, str]:
    """The bound, and the R and γ behind it."""
    report = result.found
    if report is None:
        return "", ""
    radius = f"R {about(report.R)}"
    if not has_bound(result):
        return t("no bound"), t("Novikoff's bound is for the perceptron's rule")
    if result.fixed_threshold:
        return t("no bound"), t("Novikoff's bound needs b to be learned, or 0")
    if report.gamma is None or report.bound is None:
        if report.separable is False or ending_of(result) == "not separable":
            return t("no bound"), f"{radius}, {t('no margin γ')}"
        return t("bound unknown"), f"{radius}, {t('γ is too hard to compute')}"
    name = "N(R/γ)²" if result.scene.settings.order == "batch" else "(R/γ)²"
    name = "(R² + 2μ/η)/γ²" if result.run.rule == "margin" else name
    name = t("bound from this start") if result.run.problem.start.any() else name
    parts = f"{radius}, γ {about(report.gamma)}"
    if not result.run.linear:
        parts = t("{values} in feature space", values=parts)
    return f"{name} {about(report.bound)}", parts


def scale_hint(result: Result, t: Translator) -> str | None:
    """Advice to standardise, where that would cut a huge bound at least a hundredfold."""
    report, points = result.found, result.scene.points
    if not (
        result.run.by_the_book
        and report
        and report.bound
        and report.bound > _HUGE_BOUND
        and result.run.linear
    ):
        return None
    spreads = points.X.std(axis=0)
    if spreads[spreads > 0].min(initial=np.inf) * 10 > report.R:
        return None
    better = novikoff(points.standardised().X, points.y, bias=result.scene.settings.bias).bound
    if better is None or better * 100 > report.bound:
        return None
    return t(
        "The features' scale makes the bound huge. Standardised, (R/γ)² {bound}.",
        bound=about(better),
    )


def your_turn(result: Result, t: Translator) -> Verdict:
    """For a run that stops because it waits for the student."""
    if result.run.outcome != "limit":
        return verdict_of(result, t)
    if ending_of(result) == "not separable" and result.scene.settings.tie == "mistake":
        detail = f"{no_line(result, t)} {t('Some point will always be wrong.')}"
        return Verdict("open", t("Your turn"), detail)
    return Verdict("open", t("Your turn"), t("Some points are still on the wrong side."))
