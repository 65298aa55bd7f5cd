"""The saved scene, format version 1. docs/scene-format.md describes it."""

import json
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from perceptron_app.limits import MAX_FEATURES, MAX_FILE_BYTES, MAX_POINTS, MEGABYTE
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.validation import Strict, explained
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import translatable
from perceptron_core import InputError

FORMAT = "perceptron-lab-scene"
VERSION = 1


class Names(Strict):
    features: tuple[str, ...] = Field(min_length=1, max_length=MAX_FEATURES)
    classes: tuple[str, str] = ("", "")


class PointsData(Names):
    points: list[Annotated[list[float], Field(fail_fast=True)]] = Field(
        max_length=MAX_POINTS, fail_fast=True
    )
    labels: list[Literal[1, -1]] = Field(max_length=MAX_POINTS, fail_fast=True)

    def to_points(self) -> Points:
        width = len(self.features)
        if len(self.labels) != len(self.points) or any(len(x) != width for x in self.points):
            raise InputError("Each point needs one label, and one number for each feature.")
        X = np.reshape(self.points, (len(self.points), width))
        return Points.of(X, self.labels, self.features, self.classes)


class _SceneData(PointsData):
    format: str
    version: Literal[1]
    settings: Settings = Field(default_factory=Settings)
    lens: str = "steps"
    step: int | None = Field(default=None, ge=0)
    visits: bool = False
    visit: int | None = Field(default=None, ge=0, le=2**53)
    activity: dict[str, Any] | None = None
    test: PointsData | None = None


class Saved(NamedTuple):
    scene: Scene
    lens: str = "steps"
    step: int | None = None
    activity: dict[str, Any] | None = None
    """The link keys of the activity that was open."""
    visits: bool = False
    """Whether the timeline stopped at every point."""
    visit: int | None = None


def points_data(points: Points) -> dict[str, Any]:
    return {
        "features": points.features,
        "classes": points.classes,
        "points": points.X.tolist(),
        "labels": points.y.tolist(),
    }


def compact_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode()


def write_scene(saved: Saved) -> bytes:
    head = {"format": FORMAT, "version": VERSION, "settings": dict(saved.scene.settings)}
    view: dict[str, object] = {"lens": saved.lens, "step": saved.step}
    if saved.visits:
        view |= {"visits": True, "visit": saved.visit}
    if saved.activity:
        view["activity"] = saved.activity
    if saved.scene.test:
        view["test"] = points_data(saved.scene.test)
    return compact_json(head | view | points_data(saved.scene.points))


def check_version(version: int) -> None:
    if version > VERSION:
        raise InputError(
            "This was saved by a newer Perceptron Lab (format {version}). Update to open it.",
            version=version,
        )


def read_scene(data: bytes) -> Saved:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("A scene file can be at most {most} MB.", most=MAX_FILE_BYTES // MEGABYTE)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError("The scene file is not valid JSON: {cause}.", cause=str(error)) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("This is not a Perceptron Lab scene file.")
    if isinstance(content.get("version"), int):
        check_version(content["version"])
    with explained(translatable("The scene file cannot be opened. {cause}")):
        read = _SceneData.model_validate(content)
    scene = Scene(
        read.to_points(), read.settings, test=read.test.to_points() if read.test else None
    )
    scene.check()
    return Saved(scene, read.lens, read.step, read.activity, read.visits, read.visit)


def looks_like_scene(data: bytes) -> bool:
    """No table begins with a brace."""
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
