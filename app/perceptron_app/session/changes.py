"""What a change of data or of a setting does to the other settings.

The aim is that nothing lingers. What a preset or an activity brought leaves with the next data,
and a setting that cannot apply is cleared with a word to the visitor.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from perceptron_app.scene.points import Points
from perceptron_app.scene.presets import settings_of
from perceptron_app.scene.settings import CONVENTIONS, Settings
from perceptron_app.scene.value import Scene, Source
from perceptron_core.kernels import MAX_DUAL_POINTS
from perceptron_core.relatives import RULES, good_eta, settings_of_rule
from perceptron_core.support.errors import Message
from perceptron_core.support.inputs import as_start

USUAL = Settings()
_TEXTBOOK = {"textbook", *CONVENTIONS}
"""It is the visitor's course, so it stays when the data changes."""


class Setup(NamedTuple):
    """A scene, with what must be remembered about how its settings came about."""

    scene: Scene
    start: tuple[float, ...] | None
    """The start that the visitor asked for, which the scene may be unable to use for now."""
    brought: frozenset[str]
    """The settings that belong to these points, and not to the visitor."""


Changed = tuple[Setup, list[Message]]


def setup_of(scene: Scene) -> Setup:
    """For a scene that has just been opened."""
    own = settings_of(scene.source.preset) if scene.source else USUAL
    brought = {
        name
        for name, value in own
        if value != getattr(USUAL, name) and value == getattr(scene.settings, name)
    }
    return Setup(scene, _whole_start(scene), frozenset(brought - _TEXTBOOK))


def _whole_start(scene: Scene) -> tuple[float, ...] | None:
    start, bias = scene.settings.start, scene.settings.bias
    return start and tuple(as_start(start, scene.points.width, bias).tolist())


def _usual(names: Any) -> dict[str, Any]:
    return {name: getattr(USUAL, name) for name in names}


def with_settings(setup: Setup, settings: dict[str, Any], brought: bool = False) -> Changed:
    """`brought` is for an activity's settings, which suit only these points."""
    scene = setup.scene
    said: list[Message] = []
    if settings.get("rule", scene.settings.rule) != scene.settings.rule:
        implied, said = _for_rule(scene, settings["rule"])
        settings = implied | settings
    scene = scene.with_settings(**settings)
    names = setup.brought | set(settings) if brought else setup.brought - set(settings)
    if "start" in settings:
        return Setup(scene, _whole_start(scene), names), said
    changed, more = _with_start(setup._replace(scene=scene, brought=names))
    return changed, said + more


def _for_rule(scene: Scene, rule: str) -> tuple[dict[str, Any], list[Message]]:
    """Another rule starts afresh, with an η that works and without the settings that it lacks."""
    lacked = settings_of_rule("perceptron") - settings_of_rule(rule) - _TEXTBOOK
    changes = _usual([*lacked, "max_updates", "max_epochs"])
    if _eta_follows_data(rule) or _eta_follows_data(scene.settings.rule):
        changes["eta"] = good_eta(rule, scene.points.X)
    if lacked & scene.settings.in_force().keys() - {"form", "kernel"}:
        return changes, [Message("This rule takes the points in turn, and learns b.")]
    return changes, []


def _eta_follows_data(rule: str) -> bool:
    return rule in RULES and RULES[rule].good_rate is not None


def with_data(setup: Setup, points: Points, source: Source | None, example: bool) -> Changed:
    """New data keeps the visitor's own settings. A worked `example` brings all of its own."""
    old = setup.scene
    said = [Message("The test file went with the old data. Undo brings both back.")]
    said = said if old.test else []
    own = settings_of(source.preset) if source else USUAL
    if example or own != USUAL:
        return setup_of(Scene(points, own, source)), said

    same_generator = source and old.source and source.preset == old.source.preset
    if not same_generator:
        cleared = _usual([*setup.brought, "holdout"])
        start = None if "start" in cleared else setup.start
        setup = Setup(old.with_settings(**cleared), start, frozenset())
    scene = replace(setup.scene, test=None).with_points(points, source)
    changed, more = with_scene(setup, scene)
    return changed, said + more


def with_scene(setup: Setup, scene: Scene) -> Changed:
    """Fits the settings to points that are new, or on a new scale."""
    changes: dict[str, Any] = {"max_updates": None}
    said = []
    if _eta_follows_data(scene.settings.rule):
        changes["eta"] = good_eta(scene.settings.rule, scene.points.X)
    if scene.source is None and len(scene.points) > MAX_DUAL_POINTS and scene.settings.dual:
        changes |= {"form": "primal", "kernel": "linear"}
        said.append(Message("Over {most:,} points need the primal form.", most=MAX_DUAL_POINTS))
    changed, more = _with_start(setup._replace(scene=scene.with_settings(**changes)))
    return changed, said + more


def _with_start(setup: Setup) -> Changed:
    """Uses the visitor's start if this scene can, and says so if it cannot."""
    scene, wanted = setup.scene, setup.start
    suits = len(wanted or ()) == scene.points.width + 1 and not scene.settings.dual
    start = wanted if suits else None
    if start == scene.settings.start:
        return setup, []
    changed = setup._replace(scene=scene.with_settings(start=start))
    if start:
        return changed, []
    return changed, [Message("Start is set aside until the features and the form suit it again.")]
