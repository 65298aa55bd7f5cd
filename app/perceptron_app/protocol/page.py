"""Builds the payload from what is on the page."""

from typing import NamedTuple

import numpy as np

from perceptron_app.learners.own import OwnLearner
from perceptron_app.lenses.base import Lens
from perceptron_app.lenses.picture import Picture
from perceptron_app.lenses.pictured import Pictured
from perceptron_app.lenses.pixels import Pixels, pixels_of
from perceptron_app.protocol.packing import pack
from perceptron_app.protocol.payload import (
    Departure,
    DrawnLens,
    DrawnPicture,
    DrawnPoints,
    DrawnRun,
    DrawnTest,
    DrawnVerdict,
    Epochs,
    OtherRule,
    Payload,
)
from perceptron_app.results.budget import most_updates, update_limit
from perceptron_app.results.facts import facts_of
from perceptron_app.results.in_force import in_force
from perceptron_app.results.long_digits import long_digits
from perceptron_app.results.notation import Notation, notation_of
from perceptron_app.results.result import Result, result_of
from perceptron_app.results.verdict import bound_texts, has_bound, scale_hint
from perceptron_app.scene.points import Points
from perceptron_app.scene.presets import translated
from perceptron_app.scene.value import Scene
from perceptron_app.tables import number_or_none
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import variable
from perceptron_core import InputError
from perceptron_core.analysis.mistakes import mistake_bits
from perceptron_core.relatives import RULES

_MOST_MARKS = 2_000_000


class Page(NamedTuple):
    """What is on the page. Payloads and downloads are both made from it, so they agree."""

    scene: Scene
    lens: Lens
    t: Translator
    learner: OwnLearner | None = None

    def result(self) -> Result:
        return result_of(self.lens.staged(self.scene) or self.scene, self.learner)

    def payload(self, *more_lenses: Lens, quoted: tuple[str, ...] = ()) -> bytes:
        """Only the open picture is built, unless lenses are given: then all of theirs are too."""
        result = self.result()
        wanted = {lens.name: lens for lens in (*more_lenses, self.lens)}
        lenses = {
            name: _lens(lens.settled(self.scene), result, self.t, whole=bool(more_lenses))
            for name, lens in wanted.items()
        }
        facts = facts_of(result_of(self.scene), quoted) if quoted else {}
        run = _run(result, self.t)
        if self.lens.asks_for_mistakes(result) and run["wrong"] is not None:
            run["wrong"][-1] = 0
            run["unmarked"] = result.run.updates
            run["epochs"] = None
        return self._packed(run, self._verdict(result), lenses, facts)

    def points_only(self, title: str, detail: str, retry: bool = True) -> bytes:
        verdict = DrawnVerdict(
            tone="open", title=title, detail=detail, canGoOn=retry,
            scaleHint=None, bound=None, boundText="", parts="",
        )  # fmt: skip
        lenses = {}
        if self.learner and self.lens.open_picture == "code":
            # Code that had to be stopped must stay in reach, to be mended. No points: no run.
            nothing = Scene(self.scene.points.with_rows(self.scene.points.X[:0], []))
            result = result_of(nothing, self.learner)
            lenses[self.lens.name] = _lens(self.lens, result, self.t, whole=False)
        return self._packed(None, verdict, lenses, {})

    def _packed(
        self,
        run: DrawnRun | None,
        verdict: DrawnVerdict,
        lenses: dict[str, DrawnLens],
        facts: dict[str, str],
    ) -> bytes:
        scene = self.scene.for_training()
        notation = notation_of(self.scene.settings)
        test = scene.test or scene.points.with_rows(scene.points.X[:0], [])
        return pack(
            Payload(
                points=_points(scene.points, pixels_of(self.scene, self.t), notation, self.t),
                test=DrawnTest(X=test.X, y=test.y, held=len(self.scene.points) - len(scene.points)),
                settings=self.scene.settings,
                notation=notation,
                run=run,
                verdict=verdict,
                lenses=lenses,
                inForce=self._in_force(),
                facts=facts,
            )
        )

    def _in_force(self) -> dict[str, str]:
        if self.lens.locks or self.lens.wide:  # these state their own rule, or use none of it
            return {}
        code = {"code": self.t("Your code")} if self.learner else {}
        return code | in_force(self.scene.settings, self.t)

    def _verdict(self, result: Result) -> DrawnVerdict:
        t, run = self.t, result.run
        tone, title, detail = self.lens.verdict(result, t)
        own_run = self.lens.staged(self.scene) is None
        own_code = self.learner is not None
        most = most_updates(self.scene, own_code)
        limit = update_limit(self.scene, own_code)
        # The page limits a plain loop's passes as well as its updates.
        at_limit = run.updates == limit or (
            run.out_of_epochs and not self.scene.settings.max_epochs
        )
        stopped = own_run and run.outcome == "limit" and at_limit
        can_go_on = stopped and limit < most
        if stopped and not can_go_on:
            detail += " " + t("The page stops here; “perceptron-lab train” goes further.")
        bound_text, parts = bound_texts(result, t)
        return DrawnVerdict(
            tone=tone,
            title=title,
            detail=detail,
            canGoOn=can_go_on,
            scaleHint=scale_hint(result, t) if own_run else None,
            bound=result.found.bound if result.found and has_bound(result) else None,
            boundText=bound_text,
            parts=parts,
        )


def _points(
    points: Points, pixels: Pixels | None, notation: Notation, t: Translator
) -> DrawnPoints:
    def legend(label: str, name: str) -> str:
        says_no_more = not name or number_or_none(name) == number_or_none(label)
        return label if says_no_more else f"{label}: {name}"

    positive, negative = (translated(name, t) for name in points.classes)
    axes = [
        translated(name, t) or variable(number, notation.symbols.x)
        for number, name in enumerate(points.features, 1)
    ]
    return DrawnPoints(
        X=points.X,
        y=points.y,
        features=points.features,
        classes=points.classes,
        axes=axes,
        legend=[
            legend(notation.labels[0], positive),
            legend(notation.labels[1], negative or (positive and t("the rest"))),
        ],
        pixels=pixels,
    )


def _epochs(result: Result) -> Epochs | None:
    run, updates = result.run, result.run.per_epoch
    if updates is None or not (run.cyclic and run.linear and run.by_the_book):
        return None
    whole = run.outcome == "converged" or (
        run.outcome == "limit" and run.updates < update_limit(result.scene)
    )
    visits = len(updates) * run.problem.size if whole else int(run.gaps.sum(dtype=np.int64))
    return Epochs(updates=np.array(updates, dtype=np.intp), gaps=run.gaps, visits=visits)


def _run(result: Result, t: Translator) -> DrawnRun:
    run = result.run
    batch = run.problem.batch
    spelt_by_floats = not (run.linear and run.by_the_book)
    marked = not run.linear or run.problem.size * (run.updates + 1) <= _MOST_MARKS
    return DrawnRun(
        picks=run.indices,
        rate=float(run.problem.rate),
        cycle=run.cycle,
        tests=run.tests,
        biases=run.biases,
        norms=run.w_norms,
        weights=run.weights if run.linear else None,
        epochs=_epochs(result),
        used=run.used if batch else None,
        sums=run.sums if batch and run.linear else None,
        wrong=mistake_bits(run) if marked else None,
        unmarked=None,
        digits=None if spelt_by_floats else long_digits(run.exact_weights, run.weight_unit),
        other=_other_rule(result, t),
    )


def _other_rule(result: Result, t: Translator) -> OtherRule | None:
    if result.book is None:
        return None
    run = result.run
    # A relative's steps do not line up with the perceptron's, so only its last line is shown.
    return OtherRule(
        book=result.book.weights if result.learner else result.book.weights[-1:],
        margin=result.scene.settings.margin if run.rule == "margin" else None,
        chances=run.rule in RULES and RULES[run.rule].gives_chances,
        onlyResult=run.only_result,
        departure=_departure(result, t),
    )


def _departure(result: Result, t: Translator) -> Departure | None:
    review = result.review
    if review is None or review.step is None:
        return None
    if review.step > result.run.updates:
        label = t("Update {k:,} is missing", k=review.step)
    elif review.slip:
        label = t("First wrong update: {k:,}", k=review.step)
    else:
        label = t("Differs from update {k:,}", k=review.step)
    return Departure(
        step=min(review.step, result.run.updates),
        label=label,
        slip=t.error(review.slip) if review.slip else "",
        arithmetic=" ".join(map(t.error, review.arithmetic)),
    )


def _lens(lens: Lens, result: Result, t: Translator, whole: bool) -> DrawnLens:
    pictures = {
        key: _picture(picture, result, t, wanted=whole or key == lens.open_picture)
        for key, picture in lens.pictures.items()
    }
    choices = lens if isinstance(lens, Pictured) else None
    return DrawnLens(wide=lens.wide, choices=choices, pictures=pictures)


def _picture(picture: Picture, result: Result, t: Translator, wanted: bool) -> DrawnPicture:
    drawn = DrawnPicture(
        title=t(picture.title),
        script=picture.script,
        answer=picture.answer and t(picture.answer),
        tellsEnding=picture.tells_ending,
        state="closed",
        note="",
        data=None,
    )
    try:
        picture.check(result)
        if wanted or picture.rides_along:
            drawn["note"], drawn["data"] = picture.build(result, t)
            drawn["state"] = "built"
    except InputError as reason:
        drawn["note"] = t.error(reason)
        drawn["state"] = "refused"
    return drawn
