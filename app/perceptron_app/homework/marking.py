"""A run as a series of questions, and a student's answers checked against it.

Each update is two questions: which point is used, then the new weights. A run that converges ends
with the first of them once more, to which the answer is that no point is wrong.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from perceptron_app.homework.exercises import Diagnosis, diagnose
from perceptron_core.analysis.mistakes import mistakes_at
from perceptron_core.run import Run
from perceptron_core.support.errors import InputError

Kind = Literal["points", "weights"]
Judgement = Diagnosis | Literal["revealed", "not a mistake", "out of turn", "missed a mistake"]
MOST_DIGITS = 10


class Answer(NamedTuple):
    kind: Kind | Literal["reveal"]
    values: tuple[float, ...] = ()
    """The points' indices, none meaning that no point is wrong; or w, then b if it is learned."""


class Try(NamedTuple):
    question: int
    """From 0. Questions 2k and 2k + 1 are about update k + 1."""
    judgement: Judgement

    @property
    def settles(self) -> bool:
        return self.judgement in ("right", "revealed")


@dataclass(frozen=True)
class Marks:
    run: Run
    tries: tuple[Try, ...]

    @property
    def questions(self) -> int:
        return _questions(self.run)

    @property
    def settled(self) -> int:
        return sum(each.settles for each in self.tries)

    @property
    def asking(self) -> Kind | None:
        return _asked(self.run, self.settled)

    @property
    def slips(self) -> list[Try]:
        return [each for each in self.tries if not each.settles]

    @property
    def revealed(self) -> int:
        return sum(each.judgement == "revealed" for each in self.tries)

    @property
    def first_try(self) -> int:
        right = {each.question for each in self.tries if each.judgement == "right"}
        return len(right - {each.question for each in self.slips})

    @property
    def later_try(self) -> int:
        return self.settled - self.revealed - self.first_try


def check_workable(run: Run) -> None:
    """Raises InputError unless every weight can be written out in full and compared exactly."""

    def rounded(value: float) -> str:
        return f"{value:.{MOST_DIGITS}g}"

    points_fit = all(float(rounded(x)) == x for x in run.problem.X.ravel().tolist())
    weights = zip(run.weights.ravel().tolist(), run.exact_weights.ravel().tolist(), strict=True)
    unit = run.problem.weight_unit
    weights_fit = all(Fraction(rounded(w)) == Fraction(exact, unit) for w, exact in weights)
    if not (points_fit and weights_fit):
        raise InputError(
            "This run has numbers of over {most} digits, too long to work by hand. "
            "Round the points, η and the start.",
            most=MOST_DIGITS,
        )


def is_drawn(run: Run, step: int) -> bool:
    """Whether the point used after this step is picked by lot or by list, so no rule finds it."""
    assert run.order
    return run.order.name == "random" or step < len(run.order.given)


def used_after(run: Run, step: int) -> list[int]:
    """The points of the next update."""
    return mistakes_at(run, step).tolist() if run.problem.batch else run.picks[step : step + 1]


def mark(run: Run, answers: Iterable[Answer], skipped: int = 0) -> Marks:
    """Replays the answers in order. A wrong one leaves its question open.

    The first `skipped` updates count as revealed.

    >>> from perceptron_core import train
    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> marks = mark(run, [Answer("points", (1,)), Answer("points", (0,)), Answer("reveal")])
    >>> [each.judgement for each in marks.tries], marks.asking
    (['out of turn', 'right', 'revealed'], 'points')
    """
    question = 2 * min(skipped, run.updates)
    tries = [Try(each, "revealed") for each in range(question)]
    features = run.problem.X.shape[1]
    width = features + 1 if run.problem.bias else features
    for number, (kind, values) in enumerate(answers, 1):
        asked = _asked(run, question)
        step = question // 2
        if asked and kind == "reveal":
            judgement: Judgement = "revealed"
        elif kind == asked == "points" and all(i in range(run.problem.size) for i in values):
            judgement = _judge_points(run, step, set(map(int, values)))
        elif kind == asked == "weights" and len(values) == width:
            judgement = diagnose(run, step + 1, [*values, *run.weights[step, width:]])
        else:
            raise InputError(
                "Answer {number} does not fit its question, so these answers were edited or are "
                "to another exercise.",
                number=number,
            )
        tries.append(Try(question, judgement))
        if tries[-1].settles:
            question += 1
    return Marks(run, tuple(tries))


def _questions(run: Run) -> int:
    closing = 1 if run.outcome == "converged" else 0
    return 2 * run.updates + closing


def _asked(run: Run, question: int) -> Kind | None:
    if question >= _questions(run):
        return None
    return "weights" if question % 2 else "points"


def _judge_points(run: Run, step: int, named: set[int]) -> Judgement:
    wrong = set(mistakes_at(run, step).tolist())
    used = set(used_after(run, step))
    if named - wrong:
        return "not a mistake"
    if named == used or (named and is_drawn(run, step)):
        return "right"
    return "missed a mistake" if run.problem.batch or not named else "out of turn"
