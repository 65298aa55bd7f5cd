"""What a picture may need of a run. Each need raises InputError with the words of its refusal."""

from collections.abc import Callable

from perceptron_app.results.result import Result
from perceptron_app.results.sentences import why_no_line
from perceptron_core import InputError
from perceptron_core.kernels import MAX_DUAL_POINTS, check_dual

Need = Callable[[Result], None]

_FEW_FEATURES = 100


def points(result: Result) -> None:
    if not len(result.scene.points):
        raise InputError("Add some points first.")


def few_points(result: Result) -> None:
    if (count := len(result.scene.points)) > MAX_DUAL_POINTS:
        raise InputError(
            "This takes at most {most:,} points. The data has {count:,}.",
            most=MAX_DUAL_POINTS,
            count=count,
        )


def two_features(result: Result) -> None:
    if (count := result.scene.points.width) != 2:
        raise InputError("This needs exactly two features. The data has {count}.", count=count)


def few_features(result: Result) -> None:
    if (count := result.scene.points.width) > _FEW_FEATURES:
        raise InputError(
            "This takes at most {most:,} features. The data has {count:,}.",
            most=_FEW_FEATURES,
            count=count,
        )


def weights(result: Result) -> None:
    if not result.run.linear:
        raise InputError(
            "With a kernel, w lives in the feature space and has no coordinates. "
            "The Dual tab has the steps."
        )


def book_rule(result: Result) -> None:
    """A run whose every update adds ηyx at a mistake."""
    if not result.run.by_the_book:
        raise InputError("This is true only of the perceptron's own rule.")


def primal_form(result: Result) -> None:
    if result.scene.settings.dual:
        raise InputError("This needs the primal form. Choose it under Algorithm.")


def dual_form(result: Result) -> None:
    """A run that the dual form could have made."""
    book_rule(result)
    check_dual(result.run.problem, result.run.kernel)


def bound(result: Result) -> None:
    """A run of which Novikoff's proof is true, one mistake at a time."""
    book_rule(result)
    if result.fixed_threshold:
        raise InputError("With a fixed threshold there is no bound, and so no proof.")
    if result.scene.settings.order == "batch":
        raise InputError(
            "This proof takes one mistake at a time. "
            "In batch mode, all the mistakes used add up to at most N(R/γ)²."
        )
    if result.report.separable is False:
        raise InputError("The proof needs a margin γ > 0. {reason}", reason=why_no_line(result))
    if result.report.bound is None:
        raise InputError("γ is too hard to compute here, so there is no chain to draw.")


def weight_space(result: Result) -> None:
    """Few enough weights to draw, whose solutions form a cone."""
    weights(result)
    if result.fixed_threshold:
        raise InputError("With a fixed threshold, the solutions do not form a cone.")
    count = result.run.problem.features + result.run.problem.bias
    if count not in (2, 3):
        raise InputError(
            "Weight space can be drawn for two or three weights. This run has {count}.",
            count=count,
        )


def solutions(result: Result) -> None:
    """A cone of solutions with an inside."""
    if result.report.separable is False:
        raise InputError("There is no cone to look at. {reason}", reason=why_no_line(result))
    if result.report.w_opt is None:
        raise InputError("The cone of solutions could not be computed.")


def learned_bias(result: Result) -> None:
    if not result.scene.settings.bias:
        raise InputError("This needs the bias to be learned.")


def a_gap(result: Result) -> None:
    if result.report.separable is False:
        raise InputError("There is no gap to widen. {reason}", reason=why_no_line(result))


def an_ending(result: Result) -> None:
    """Data on which a run can converge. Under a tie rule it may do so with points on the line."""
    if result.report.separable is False and result.run.outcome != "converged":
        raise InputError(
            "This needs runs that converge. {reason} Choose other data or settings.",
            reason=why_no_line(result),
        )
