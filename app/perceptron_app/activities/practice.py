"""Practice: the run goes only as far as the student has answered, and the answers are the link."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Self, TypedDict

from pydantic import Field, field_validator, model_serializer

from perceptron_app.controls import Control, button, menu
from perceptron_app.homework import tasks
from perceptron_app.homework.feedback import feedback, score_so_far
from perceptron_app.homework.marking import Answer, Kind, Marks, is_drawn, mark, used_after
from perceptron_app.lenses.base import Act, Lens, VisitorActions, numbers
from perceptron_app.results.notation import notation_of
from perceptron_app.results.result import Result
from perceptron_app.results.sentences import Verdict
from perceptron_app.scene.validation import Seed, explained
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError

MOST_TEXT = 6_000  # of answers, so that a link with the largest scene can still be opened
_MOST_ANSWERS = 500
_REVEALS = 2 * tasks.MOST_UPDATES + 1  # there is always room to be shown the rest
_MOST_KEPT = 50
_LONGEST_NAME = 100
_Written = Annotated[str, Field(max_length=1_000)]


class PracticeData(TypedDict):
    exercise: int | None
    student: str
    question: int
    asking: Kind | None
    rule: str
    several: bool
    """Whether the answer is every wrong point."""
    used: list[int]
    """The points of the update, once they have been found."""
    feedback: str
    tone: str


class Practice(Lens):
    title = translatable("Practice")
    tab = False
    takes_any_rule = False
    locks = True
    opened_by = "exercise"

    student: Annotated[str, Field(max_length=_LONGEST_NAME)] = ""
    answers: tuple[_Written, ...] = Field(default=(), max_length=_MOST_ANSWERS + _REVEALS)
    solved: int = Field(default=0, ge=0)
    """Updates that the link skips, which count as revealed."""
    updates: Annotated[int, Field(ge=1, le=tasks.MOST_UPDATES)] | None = None
    textbook: str | None = None
    exercise: Seed | None = None
    """None is the scene's own points. It comes last, so that a link cut short is noticed."""
    about: int | None = Field(default=None, exclude=True)
    """The hash of the scene, if it is not a numbered exercise."""
    kept: dict[Any, Any] = Field(default={}, exclude=True)
    """The answers to other tasks in this visit."""
    is_setter: bool = Field(default=False, exclude=True)
    """Whether Practice was opened from the menu. A student comes by a link, and sets nothing."""

    @field_validator("answers")
    @classmethod
    def _readable(cls, answers: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(tasks.write_answer(tasks.read_answer(text)) for text in answers)

    @model_serializer(mode="wrap")
    def _without_blanks(self, dump: Any) -> dict[str, Any]:
        """Blank keys stay out of the link. A fresh exercise says solved=0, as saved links do."""
        is_fresh = self.exercise is not None and not self.answers
        always = ("exercise", "solved") if is_fresh else ("exercise",)
        return {key: value for key, value in dump(self).items() if value or key in always}

    def own_scene(self) -> Scene | None:
        return None if self.exercise is None else tasks.numbered(self.exercise, self.textbook)

    def linked_to(self, scene: Scene | None) -> Self:
        if self.exercise is not None:
            return self
        if scene:
            limit = min(scene.settings.max_updates or 0, tasks.MOST_UPDATES) or None
            return self.with_changes(
                about=hash(scene), updates=self.updates or limit, textbook=None
            )
        if self.answers:
            raise InputError(
                "The link is damaged or was cut short. Copy the whole of it and try again."
            )
        return self.with_changes(exercise=1)

    def started_from(self, scene: Scene) -> Self:
        opened = self if self.about == hash(scene) else self._numbered_like(scene)
        return opened.with_changes(is_setter=True)

    def _numbered_like(self, scene: Scene) -> Self:
        book = None if scene.settings.textbook in ("li-hang", "custom") else scene.settings.textbook
        number = 1 if self.exercise is None else self.exercise
        return self._turned_to(exercise=number, textbook=book, about=None)

    def _turned_to(self, **task: object) -> Self:
        """Another task, with any answers that it had earlier."""

        def key(lens: Practice) -> object:
            return lens.about or (lens.exercise, lens.textbook)

        work = self.updates, self.solved, self.answers
        all_work = [*self.kept.items(), (key(self), work)]
        kept = dict(all_work[-_MOST_KEPT:])
        other = self.with_changes(**task)
        updates, solved, answers = kept.get(key(other), (None, 0, ()))
        return other.with_changes(kept=kept, updates=updates, solved=solved, answers=answers)

    def marks(self, scene: Scene) -> Marks:
        run = tasks.run_to_work(scene, self.updates)
        return mark(run, map(tasks.read_answer, self.answers), self.solved)

    def staged(self, scene: Scene) -> Scene:
        with suppress(InputError):  # `build` says why
            return scene.with_settings(max_updates=self.marks(scene).settled // 2)
        return scene.with_settings(max_updates=0)

    def asks_for_mistakes(self, result: Result) -> bool:
        with suppress(InputError):
            return self.marks(result.scene).asking is not None
        return result.run.linear

    def verdict(self, result: Result, t: Translator) -> Verdict:
        with suppress(InputError):
            return score_so_far(self.marks(result.scene), t)
        return Verdict("open", t("Nothing to practise"), "")

    def build(self, result: Result, t: Translator) -> tuple[str, PracticeData]:
        marks, settings = self.marks(result.scene), result.scene.settings
        run, step = marks.run, marks.settled // 2
        rule = ", ".join(notation_of(settings).rules)
        if marks.asking == "points":
            order = tasks.order_rule(settings, t)
            order = t("Any wrong point will do.") if is_drawn(run, step) else order
            rule = f"{tasks.mistake_rule(settings, t)} {order}"
        tone, said = feedback(marks, settings, t) if self.answers else ("", "")
        return "", PracticeData(
            exercise=self.exercise,
            student=self.student,
            question=marks.settled,
            asking=marks.asking,
            rule=rule if marks.asking else tasks.ending(run, t),
            several=settings.order == "batch",
            used=used_after(run, step) if marks.asking == "weights" else [],
            feedback=said,
            tone=tone,
        )

    def controls(self, visitor: VisitorActions) -> list[Control]:
        controls = self._setters_controls(visitor) if self.is_setter else []
        if self._is_begun:
            fresh = self.with_changes(answers=(), solved=0, student="")
            clear = partial(visitor.open_lens, fresh)
            controls.append(button("again", visitor.t("Clear the answers"), clear))
        return controls

    @property
    def _is_begun(self) -> bool:
        return bool(self.answers or self.solved or self.student)

    def _setters_controls(self, visitor: VisitorActions) -> list[Control]:
        t = visitor.t
        on_own_points = self.exercise is None

        def choose(choice: str) -> None:
            if choice == "numbered" and on_own_points:
                visitor.open_lens(self._numbered_like(visitor.scene))
            elif choice == "own" and not on_own_points:
                visitor.open_lens(Practice())  # which puts the visitor's scene back
                task = {"exercise": None, "textbook": None, "about": hash(visitor.scene)}
                visitor.open_lens(self._turned_to(**task))

        def stop_after(updates: int) -> None:
            visitor.open_lens(self.with_changes(updates=updates))

        titles = {
            "numbered": t("A numbered exercise"),
            "own": t("These points" if on_own_points else "My own points"),
        }
        chosen = "own" if on_own_points else "numbered"
        controls = [menu("practice", t("Practise on"), chosen, choose, titles)]
        if self._is_begun:
            return controls
        if on_own_points:
            most = tasks.MOST_UPDATES
            label, limit = t("Most updates"), self.updates or most
            controls.append(
                Control("number", "updates", label, limit, stop_after, (), (1, most, 1))
            )
            controls.append(Control("note", "set", t("Share gives the link for your class.")))
        elif warning := tasks.Task(visitor.scene, self.exercise).shortness(t):
            controls.append(Control("note", "short", warning))
        return controls

    def act(self, visitor: VisitorActions, act: Act) -> None:
        if act.action == "name":
            words = " ".join(map(str, act.values)).split()
            visitor.open_lens(self.with_changes(student=" ".join(words)[:_LONGEST_NAME]))
        elif act.action == "exercise":
            with explained():
                asked = Practice.model_validate({"exercise": numbers(act.values, 1)[0]})
            visitor.open_lens(self._turned_to(exercise=asked.exercise, about=None))
        else:
            marks = self.marks(visitor.scene)
            # An answer that is sent twice must not count for the next question.
            if marks.asking and act.step == marks.settled:
                self._answer(visitor, act, marks)

    def _answer(self, visitor: VisitorActions, act: Act, marks: Marks) -> None:
        text = tasks.write_answer(_given(act, marks, visitor.scene))
        if self.answers[-1:] == (text,) and not marks.tries[-1].settles:
            return  # the same slip again
        answered = self.with_changes(answers=(*self.answers, text))
        full = len(self.answers) >= _MOST_ANSWERS or len(",".join(answered.answers)) > MOST_TEXT
        if full and text != tasks.REVEAL:
            raise InputError("The link has no room for more tries. Press Show me, or hand it in.")
        visitor.open_lens(answered)


def _given(act: Act, marks: Marks, scene: Scene) -> Answer:
    if act.action == "reveal":
        return Answer("reveal")
    if act.action == marks.asking == "points":
        named = sorted(set(numbers(act.values, len(act.values))))
        if all(index in range(marks.run.problem.size) for index in named):
            return Answer("points", tuple(named))
        raise InputError("That point is no longer there.")
    if act.action == marks.asking == "weights":
        width, sign = scene.points.width, notation_of(scene.settings).sign
        values = numbers(act.values, width + scene.settings.bias)
        return Answer("weights", (*values[:width], *(sign * b for b in values[width:])))
    raise InputError("That control is no longer on the page, so nothing was changed.")
