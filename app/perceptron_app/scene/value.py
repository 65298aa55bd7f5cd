"""The scene: points and settings in one immutable value. It is the cache key, link and file."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from pydantic import Field

from perceptron_app.limits import MAX_GENERATED
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import CONVENTIONS, Settings
from perceptron_app.scene.validation import Seed, Strict, explained
from perceptron_core import InputError, train
from perceptron_core.support.inputs import as_points
from perceptron_core.support.numeric import Mask


class Source(Strict):
    """The preset that made some points. Only generators use the size, amount and draw."""

    preset: str
    size: int = Field(default=0, ge=0, le=MAX_GENERATED)
    amount: float = Field(default=0, ge=0)
    draw: Seed = 0


def held_out(size: int, share: float) -> Mask:
    """Which points are kept for testing.

    Multiples of the golden ratio spread evenly. Adding a point moves no other in or out.
    """
    held: Mask = np.arange(1, size + 1) * 0.6180339887498949 % 1 < share
    return held


@dataclass(frozen=True)
class Scene:
    points: Points
    settings: Settings = field(default_factory=Settings)
    source: Source | None = None
    """None once the points are no longer the preset's."""
    test: Points | None = None
    """Points from a second file, which are never trained on."""

    def for_training(self) -> Self:
        """With the held-out points moved to the front of the test set."""
        if not self.settings.holdout:
            return self
        points, held = self.points, held_out(len(self.points), self.settings.holdout)
        X, y = points.X[held], points.y[held]
        if self.test:
            X, y = np.vstack([X, self.test.X]), np.concatenate([y, self.test.y])
        settings = self.settings.model_copy(update={"holdout": 0.0})
        trained = points.with_rows(points.X[~held], points.y[~held])
        return replace(
            self, points=trained, settings=settings, source=None, test=points.with_rows(X, y)
        )

    def standardised(self) -> Self:
        """The training points set the scale, for the test points too."""
        like = self.for_training().points
        if not like:
            return self
        test = self.test and self.test.standardised(like)
        return replace(self.with_points(self.points.standardised(like)), test=test)

    def check(self) -> None:
        """Raises InputError unless the core can run this scene."""
        as_points(self.points.X)
        if self.test is not None and as_points(self.test.X).shape[1] != self.points.width:
            raise InputError(
                "The test points have {given} features, but the training points have {count}.",
                given=self.test.width,
                count=self.points.width,
            )
        points, settings = self.for_training().points, self.settings
        if not (settings.dual or settings.picks):
            # Only a clash of settings is left to find, and one point is enough for that.
            points = points.with_rows(points.X[:1], points.y[:1])
        train(points.X, points.y, max_updates=len(settings.picks), **settings.options())

    def with_settings(self, **changes: object) -> Self:
        """Picks are dropped by any change that could stop them being mistakes."""
        values = dict(self.settings)
        changes_the_steps = changes.keys() - {"order", "seed", "form", "max_updates"}
        if changes_the_steps or changes.get("order") == "batch":
            del values["picks"]
        if changes.get("textbook", "custom") != "custom":
            for key in CONVENTIONS:
                del values[key]  # the new textbook brings its own
        elif any(changes[key] != values[key] for key in changes.keys() & set(CONVENTIONS)):
            values["textbook"] = "custom"
        values |= changes
        with explained():
            return replace(self, settings=Settings(**values))

    def with_points(self, points: Points, source: Source | None = None) -> Self:
        unpicked = self.with_settings(picks=()) if self.settings.picks else self
        return replace(unpicked, points=points, source=source)
