"""The running learner's source, with each step's values beside the lines that set them."""

from typing import TypedDict

from perceptron_app.learners.listing import listing, loop_for
from perceptron_app.learners.own import MOST_SOURCE
from perceptron_app.learners.values import Kind, Value, layout_of
from perceptron_app.lenses import needs as need
from perceptron_app.lenses.picture import Picture
from perceptron_app.results.result import Result
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError
from perceptron_core.conventions import general_perceptron


class CodeData(TypedDict):
    source: str
    own: bool
    """Whether it is the visitor's code, and not the lab's."""
    values: list[Value]
    function: tuple[int, int]
    """The first and last line of the learner itself, counted from 1."""
    loop: tuple[int, int]
    failedAt: int | None
    """The line that raised an error."""
    mostCharacters: int


def _has_source(result: Result) -> None:
    if result.learner and result.learner.given and not result.learner.source:
        raise InputError("Python has kept no source text for this learner.")


class Code(Picture):
    title = translatable("Code")
    needs = (need.weights, _has_source)
    needs_points = False

    def build(self, result: Result, t: Translator) -> tuple[str, CodeData]:
        settings = result.scene.settings
        known_names: dict[str, Kind] = {}
        if result.learner:
            source, note = result.learner.source, ""
        else:
            source = listing(settings, result.scene.points.width)
            known_names = {"alpha": "alpha"}
            note = t("This loop makes the run.")
            if loop_for(settings) is general_perceptron:
                known_names = {"wrong": "wrong"}
                note = t("The primal form makes the same steps.") if settings.dual else note
            if "as_typed" in source:
                note += " " + t("as_typed keeps numbers exact.")

        layout = layout_of(source, known_names)
        return note, CodeData(
            source=source,
            own=result.learner is not None,
            values=layout.values,
            function=layout.function,
            loop=layout.loop,
            failedAt=_failed_line(result),
            mostCharacters=MOST_SOURCE,
        )


def _failed_line(result: Result) -> int | None:
    """A function from a notebook is shown without the rest of its cell, so its numbers differ."""
    if not (result.failure and result.learner) or result.learner.given:
        return None
    number = result.failure.values.get("number")
    return number if isinstance(number, int) else None
