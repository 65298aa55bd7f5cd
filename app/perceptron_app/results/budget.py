"""How far the page runs a scene, and the way in which work is handed to a host."""

from collections.abc import Callable
from typing import Protocol

from perceptron_app.scene.value import Scene
from perceptron_core.relatives import RULES
from perceptron_core.training import DEFAULT_EPOCHS, DEFAULT_UPDATES

# Work is estimated from sizes, in rough microseconds, so a link stops at the same step everywhere.
_FIRST_WORK = 2e6
_FIRST_PLAIN_WORK = 5e5  # a plain loop is slow, and every click runs it again
_MOST_WORK = 2e7
_EXPERIMENT_WORK = 2e8
_FIRST_PLAIN_UPDATES = 2_000
_MOST_UPDATES = 200_000
_MOST_WEIGHTS = 2_500_000  # the history that the browser is sent


class Compute(Protocol):
    """Does some work, which must pickle: a server may move it to another process.

    Work that is `big` has long stretches with no checkpoint, so it cannot be tried and abandoned.
    """

    def __call__[T](self, work: Callable[[], T], big: bool = False) -> T: ...


def at_once[T](work: Callable[[], T], big: bool = False) -> T:
    return work()


def _update_cost(scene: Scene) -> float:
    size, width = len(scene.points), scene.points.width
    batch = scene.settings.order == "batch"
    if scene.settings.dual:
        return (10 + size * (0.3 + 0.05 * width)) * (1 + batch * size / 2)
    if batch:
        return 10 + size * (1.5 + 0.1 * width)
    return 5 + 0.4 * width + 0.0004 * size * (width + 7)


def _recorded_cost(scene: Scene) -> float:
    """An update of a rule that is not the book's: writing it down, and marking its mistakes."""
    size, width = len(scene.points), scene.points.width
    return 25 + 0.3 * width + 0.0004 * size * (width + 7)


def _pass_cost(scene: Scene) -> float:
    """One pass of a plain loop on fractions."""
    return 1 + len(scene.points) * (4 + 3 * scene.points.width)


def most_updates(scene: Scene, own_code: bool = False) -> int:
    """As far as “go on” goes."""
    by_size = _MOST_WEIGHTS // (scene.points.width + 1)
    recorded = own_code or scene.settings.rule in RULES
    cost = _recorded_cost(scene) if recorded else _update_cost(scene)
    return min(_MOST_UPDATES, by_size, _round_down(_MOST_WORK / cost))


def update_limit(scene: Scene, own_code: bool = False) -> int:
    settings, most = scene.settings, most_updates(scene, own_code)
    if settings.max_updates is not None:
        return min(settings.max_updates, most)
    if own_code:
        return min(_FIRST_PLAIN_UPDATES, most)
    if settings.rule not in RULES:
        return min(DEFAULT_UPDATES, _round_down(_FIRST_WORK / _update_cost(scene)))
    if settings.max_epochs is not None:
        return most
    if RULES[settings.rule].finishes:
        return min(_FIRST_PLAIN_UPDATES, most)
    # A rule that never finishes updates at every visit. It gets whole passes.
    size = max(len(scene.for_training().points), 1)
    passes = int(_FIRST_WORK / (size * _recorded_cost(scene)))
    return min(size * max(min(passes, DEFAULT_EPOCHS), 1), most)


def epoch_limit(scene: Scene) -> int | None:
    """A plain loop may make a whole pass for one update, so its passes are limited too."""
    settings = scene.settings
    if settings.rule not in RULES:
        return None
    if not RULES[settings.rule].finishes:
        return _MOST_UPDATES if settings.max_epochs is None else settings.max_epochs
    work = _FIRST_PLAIN_WORK if settings.max_updates is None else _MOST_WORK
    most = _round_down(work / _pass_cost(scene)) + 1
    if settings.max_epochs is None:
        return most
    return min(settings.max_epochs, _round_down(_MOST_WORK / _pass_cost(scene)) + 1)


def affordable_runs(scene: Scene) -> int:
    """How many whole runs one experiment may take."""
    return _round_down(_EXPERIMENT_WORK / (max(update_limit(scene), 1) * _update_cost(scene)))


def _round_down(count: float) -> int:
    unit: int = 10 ** (len(str(int(count))) - 1)
    return max(int(count) // unit * unit, 1)
