"""What each edit does to a visitor's state."""

from itertools import chain

import numpy as np

from perceptron_app import controls
from perceptron_app.learners.own import OwnLearner
from perceptron_app.lenses.base import Act, numbers
from perceptron_app.protocol import edits
from perceptron_app.results.budget import most_updates, update_limit
from perceptron_app.session.algorithm import clearing_buttons
from perceptron_app.session.card import card_buttons, card_controls
from perceptron_app.session.changes import with_scene
from perceptron_app.session.history import place_of
from perceptron_app.session.places import go_back, restore
from perceptron_app.session.sidebar import sidebar
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError

_GO_ON_FACTOR = 4


def apply(visitor: Visitor, edit: edits.Change) -> None:
    scene = visitor.scene
    match edit:
        case edits.Travel():
            visitor.travel(edit.kind == "undo", edit.of)
        case edits.Command(kind="go on"):
            own_code = visitor.running_learner is not None
            further = max(update_limit(scene, own_code), 1) * _GO_ON_FACTOR
            visitor.set(max_updates=min(further, most_updates(scene, own_code)))
        case edits.Command():
            standardised = visitor.compute(scene.standardised, scene.points.big)
            visitor.apply(with_scene(visitor.history.now.setup, standardised), new_data=True)
        case edits.SetView():
            visitor.set_view(**edit.model_dump(exclude={"kind"}, exclude_none=True))
        case edits.OpenLens():
            visitor.open_lens(edit.name)
        case edits.UseControl():
            offered = (card_buttons, card_controls, clearing_buttons, sidebar)
            controls.use(
                chain.from_iterable(each(visitor) for each in offered), edit.name, edit.value
            )
        case edits.UseCode():
            _use_code(visitor, edit)
        case Act():
            if edit.lens != visitor.lens.name:
                raise InputError("That control is no longer on the page, so nothing was changed.")
            visitor.lens.act(visitor, edit)
        case edits.Restore():
            (restore if edit.kind == "restore" else go_back)(visitor, edit)
        case _:
            _edit_points(visitor, edit)


def _use_code(visitor: Visitor, edit: edits.UseCode) -> None:
    if not visitor.runs_browsers_code:
        raise InputError("This lab runs no code from a browser. Use: perceptron-lab --learner FILE")
    learner = None if edit.source is None else OwnLearner(edit.source)
    if edit.wasRunning is None:
        visitor.use_learner(learner)
    else:  # the page stays on its step
        visitor.learner, visitor.learner_chosen = learner, edit.wasRunning


def _edit_points(visitor: Visitor, edit: edits.PointEdit) -> None:
    points, ids = visitor.scene.points, visitor.history.now.ids
    X, y = points.X.copy(), points.y.copy()
    match edit:
        case edits.Add():
            X, y = np.vstack([X, numbers(edit.x, points.width)]), np.append(y, np.int8(edit.label))
            ids = np.append(ids, edit.gesture)
        case edits.Move():
            X[place_of(ids, edit.point)] = numbers(edit.x, points.width)
        case edits.Retype():
            cell = X[place_of(ids, edit.point), edit.feature : edit.feature + 1]
            cell[:] = numbers([edit.text], len(cell))
        case edits.Touch(kind="flip"):
            y[place_of(ids, edit.point)] *= -1
        case _:
            gone = slice(None) if isinstance(edit, edits.Clear) else place_of(ids, edit.point)
            X, y, ids = np.delete(X, gone, axis=0), np.delete(y, gone), np.delete(ids, gone)
    visitor.edit(visitor.scene.with_points(points.with_rows(X, y)), ids, edit.gesture)
