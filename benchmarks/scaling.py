"""How time and memory grow with ten times the points, updates or features."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.report import Row, milliseconds
from benchmarks.training import sample
from perceptron_app import tables
from perceptron_app.exports.menu import EXPORTS, Job
from perceptron_app.lenses import LENSES
from perceptron_app.protocol.page import Page
from perceptron_app.results.result import remembered
from perceptron_app.scene.points import Points
from perceptron_app.scene.value import Scene
from perceptron_app.text.i18n import Translator
from perceptron_core import novikoff, train

BASE = {"points": 200, "updates": 1_000, "features": 2}


def _csv(points: Points) -> bytes:
    return tables.write_points(points.X, points.y, points.features, points.classes)


def _afresh(work: Callable[..., object], *arguments: object) -> None:
    remembered.cache_clear()
    work(*arguments)


def _jobs(seed: int, points: int, updates: int, features: int) -> dict[str, Callable[[], object]]:
    X, y = sample(seed, points, features, flipped=0.1)
    scene, t = Scene(Points.of(X, y)).with_settings(max_updates=updates), Translator()
    return {
        "reading": partial(tables.read, _csv(scene.points)),
        "training": partial(train, X, y, max_updates=updates),
        "bound": partial(novikoff, *sample(seed, points, features)),
        **{
            f"{name} lens": partial(_afresh, Page(scene, lens, t).payload)
            for name, lens in LENSES.items()
        },
        **{
            f"{name} export": partial(_afresh, export.make, Job(Page(scene, LENSES["steps"], t)))
            for name, export in EXPORTS.items()
            if name not in ("gif", "results")
        },
    }


def _cost(work: Callable[[], object]) -> tuple[float, float]:
    (time,) = milliseconds(work, repeats=3)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return time, peak


def measure(seed: int) -> Iterator[Row]:
    base = {name: _cost(work) for name, work in _jobs(seed, **BASE).items()}
    for grown in BASE:
        larger = {
            name: _cost(work)
            for name, work in _jobs(seed, **BASE | {grown: 10 * BASE[grown]}).items()
        }
        growth = [{name: larger[name][at] / base[name][at] for name in base} for at in (0, 1)]
        worst = [max(ratios, key=ratios.__getitem__) for ratios in growth]
        time, memory = (ratios[name] for ratios, name in zip(growth, worst, strict=True))
        measured = f"worst time {time:.1f}× ({worst[0]}); worst memory {memory:.1f}× ({worst[1]})"
        yield Row(f"Ten times the {grown}", measured, max(time, memory), "about 10×")
