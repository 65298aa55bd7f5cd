"""The verdict as a value, and the sentences that every kind of verdict shares."""

from typing import Literal, NamedTuple

from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator
from perceptron_core import InputError
from perceptron_core.support.errors import Message


class Verdict(NamedTuple):
    tone: Literal["good", "bad", "open"]
    title: str
    detail: str


def converged(result: Result, t: Translator) -> str:
    if result.run.updates == 1:
        return t("Converged after 1 update")
    return t("Converged after {count:,} updates", count=result.run.updates)


def why_no_line(result: Result) -> Message:
    """For points that are not separable. It speaks only of the lines that the run may use."""
    if not result.run.linear:
        return Message("With this kernel, no boundary has every point on its own side.")
    if result.report.fixed_b is not None:
        return Message("No line with this threshold has every point on its own side.")
    if not result.scene.settings.bias:
        return Message("No line through the origin has every point on its own side.")
    return Message("No line has every point on its own side.")


def no_line(result: Result, t: Translator) -> str:
    return t.error(why_no_line(result))


def test_error(result: Result, t: Translator) -> str:
    """Nothing if there is no test set."""
    test = result.scene.test
    if not test or not result.found:
        return ""
    try:
        wrong = int((result.run.predict(test.X) != test.y).sum())
    except InputError as error:
        return t.error(error)
    return t(
        "Test error: {share:.1%}, or {wrong:,} of {size:,}.",
        share=wrong / len(test),
        wrong=wrong,
        size=len(test),
    )
