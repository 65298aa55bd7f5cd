"""Turns the arguments of `show` into a visitor who is looking at them."""

import inspect
from typing import Any

from numpy.typing import ArrayLike

from perceptron_app.activities import ALL_LENSES, lens_of
from perceptron_app.learners.own import OwnLearner
from perceptron_app.lenses.base import Lens
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.session.visitor import Visitor
from perceptron_core import InputError, Kernel, train
from perceptron_core.relatives import good_eta
from perceptron_core.support.inputs import as_points
from perceptron_core.support.labels import as_labels, usual_classes
from perceptron_core.support.numeric import Learner


def visitor_of(
    X: ArrayLike,
    y: ArrayLike,
    learner: Learner | None,
    lens: str | None,
    picture: str | None,
    keywords: dict[str, Any],
) -> Visitor:
    keywords = {name: value for name, value in keywords.items() if value is not None}
    keywords.pop("progress", None)
    if learner is not None or "margin" in keywords:
        _refuse_what_train_refuses(X, y, learner, keywords)
    visitor = Visitor()
    visitor.history = visitor.own = visitor.ids.history_of(_scene(_points(X, y), keywords))
    if learner is not None:
        visitor.use_learner(OwnLearner.of_function(learner))
    visitor.open_lens(_lens(lens, picture).started_from(visitor.scene))
    return visitor


def _refuse_what_train_refuses(
    X: ArrayLike, y: ArrayLike, learner: Learner | None, keywords: dict[str, Any]
) -> None:
    """Such as an η that would never reach the learner. The learner itself is not run."""
    taken = inspect.signature(train).parameters
    options = {name: value for name, value in keywords.items() if name in taken}
    options["max_updates"] = 0
    idle: Learner | None = None if learner is None else lambda X, y: iter(())
    train(X, y, learner=idle, **options)


def _points(X: ArrayLike, y: ArrayLike) -> Points:
    rows = as_points(X)
    features = tuple(name if isinstance(name, str) else "" for name in getattr(X, "columns", ()))
    signs, classes = as_labels(y, len(rows))
    if usual_classes(classes) is not None:
        return Points.of(rows, signs, features)
    negative, positive = map(str, classes.tolist())
    return Points.of(rows, signs, features, (positive, negative))


def _scene(points: Points, keywords: dict[str, Any]) -> Scene:
    settings = dict(keywords)
    if isinstance(kernel := settings.get("kernel"), Kernel):
        settings |= vars(kernel) | {"kernel": kernel.name}
        del settings["name"]
    if "rule" in settings:
        settings.setdefault("eta", good_eta(settings["rule"], points.X))
    scene = Scene(points).with_settings(**settings)
    scene.check()
    return scene


def _lens(name: str | None, picture: str | None) -> Lens:
    """A picture alone is enough, since each belongs to one lens."""
    if name is not None and name not in ALL_LENSES:
        raise InputError("The lenses are {names}.", names=", ".join(ALL_LENSES))
    if picture is None:
        return ALL_LENSES[name or "steps"]
    lenses = [ALL_LENSES[name]] if name else ALL_LENSES.values()
    homes = {key: lens.name for lens in lenses for key in lens.pictures}
    if picture not in homes:
        raise InputError("The pictures are {names}.", names=", ".join(homes))
    return lens_of(homes[picture], {"picture": picture})
