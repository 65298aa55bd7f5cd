"""What became of a run that is not the book's: a relative's, or a student's own."""

import numpy as np

from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict, converged, no_line
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import plain
from perceptron_core import Run, mistakes_at
from perceptron_core.relatives import RULES


def relative_verdict(result: Result, t: Translator) -> Verdict:
    run, rule = result.run, RULES[result.scene.settings.rule]
    if run.outcome == "diverged":
        detail = t(
            "η is too large for these points. η = {eta} is safe.", eta=plain(run.safe_eta or 0)
        )
        return Verdict("bad", t("The weights blew up"), detail)
    if run.outcome == "converged":
        detail = t("At the last step, every training point has y(w·x + b) above μ.")
        return Verdict("good", converged(result, t), detail if rule.has_bound else "")

    wrong = len(mistakes_at(run, run.updates))
    separable = result.report.separable
    if rule.finishes:
        stopped = t("Stopped at update {count:,}.", count=run.updates)
        if separable is False:
            detail = f"{no_line(result, t)} {t('So this rule never ends.')}"
            return Verdict("bad", t("Not separable: the line oscillates"), detail)
        if separable:
            promise = t("It must converge in the end.") if rule.has_bound else ""
            return Verdict("open", t("Separable, but not finished"), f"{stopped} {promise}")
        return Verdict("open", t("Undecided"), stopped)

    never = t(
        "This rule never finishes, so it was stopped in epoch {count:,}.",
        count=len(run.per_epoch or ()),
    )
    if not wrong:
        return Verdict("good", t("The last line separates them"), never)
    if separable is None:
        return Verdict("open", _wrong(result, wrong, t), never)
    why = t("A line that separates them exists.") if separable else no_line(result, t)
    return Verdict("open", _wrong(result, wrong, t), f"{why} {never}")


def _wrong(result: Result, count: int, t: Translator) -> str:
    return t("Wrong at the end: {count:,} of {size:,}", count=count, size=len(result.scene.points))


def own_verdict(result: Result, t: Translator) -> Verdict:
    """It says what the weights show, and names a slip only if `check` knows it."""
    assert result.review
    if result.failure:
        return Verdict("bad", t("Your code could not run"), t.error(result.failure))
    tone, title, detail = _own_ending(result, t)
    review, sentences = result.review, [detail]
    if review.slip:
        tone, sentences = "bad", [t.error(review.slip)]
    elif review.as_the_book:
        sentences.append(t("Every update is the perceptron's."))
    if review.start_unknown:
        sentences.append(t("Your code does not start at 0. To show its start, yield (w, b, None)."))
    return Verdict(tone, title, " ".join(filter(None, sentences)))


def _own_ending(result: Result, t: Translator) -> Verdict:
    run = result.run
    wrong = len(mistakes_at(run, run.updates))
    none = no_line(result, t) if result.report.separable is False and wrong else ""
    if run.outcome == "diverged":
        return Verdict("bad", t("The weights blew up"), t("Try smaller steps."))
    if run.outcome == "stuck":
        detail = t("It went on and on without changing the weights, so it was stopped.")
        return Verdict("bad", t("Your code is stuck in a loop"), detail)
    if run.outcome == "converged" and run.only_result:
        return Verdict(
            "good", t("The returned line separates them"), t("Yield each step to see it.")
        )
    if run.outcome == "converged":
        return Verdict("good", converged(result, t), "")
    if run.outcome == "limit":
        stopped = t("Stopped at update {count:,}.", count=run.updates)
        title = _wrong(result, wrong, t) if wrong else t("The last line separates them")
        return Verdict("open", title, f"{stopped} {none}".strip())
    if run.updates and _only_ties_are_wrong(run):
        detail = t("This textbook counts those as mistakes. Some others do not.")
        return Verdict("open", t("It ends with points on the line"), detail)
    title = _wrong(result, wrong, t) if run.updates else t("Your code made no update")
    return Verdict("bad", title, none or t("Your code ended before the classes were apart."))


def _only_ties_are_wrong(run: Run) -> bool:
    """Code with another tie rule stops there, and is right to."""
    w, b = run.weights[-1, :-1], run.weights[-1, -1]
    X = run.problem.X[mistakes_at(run, run.updates)]
    rounding = 1e-12 * (np.abs(X) @ np.abs(w) + abs(b))
    return bool(w.any() and (np.abs(X @ w + b) <= rounding).all())
