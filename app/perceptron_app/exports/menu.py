"""The downloads that Python makes. The browser makes the PNG and SVG pictures itself."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from perceptron_app.exports.replay import html_replay
from perceptron_app.exports.snippet import python_script
from perceptron_app.exports.step_table import StepTable
from perceptron_app.player import assets
from perceptron_app.protocol.messages import Cue
from perceptron_app.protocol.page import Page
from perceptron_app.scene.files import Saved, write_scene
from perceptron_app.tables import write_points
from perceptron_app.text.i18n import translatable

Scripts = Callable[[], dict[str, bytes]]


class Job(NamedTuple):
    page: Page
    step: int = 0
    frames: tuple[str, ...] = ()
    scripts: Scripts = assets.scripts
    visits: bool = False
    """Whether the timeline stops at every point."""
    visit: int | None = None


class Export(NamedTuple):
    title: str
    file: str
    make: Callable[[Job], bytes]
    big: bool = True
    """Whether it may be long however few the points are."""


def _gif(job: Job) -> bytes:
    from perceptron_app.exports.animation import gif  # the static site has no Pillow

    return gif(job.frames)


def _replay(job: Job) -> bytes:
    return html_replay(job.page, Cue(step=job.step, visit=job.visit), job.visits, job.scripts())


def _scene(job: Job) -> bytes:
    scene, lens = job.page.scene, job.page.lens
    activity = lens.model_dump(exclude_none=True)
    return write_scene(Saved(scene, lens.name, job.step, activity, job.visits, job.visit))


def _points(job: Job) -> bytes:
    points = job.page.scene.points
    return write_points(points.X, points.y, points.features, points.classes)


def _table(write: Callable[[StepTable], str], job: Job) -> bytes:
    return write(StepTable(job.page.result(), job.page.t, job.visits)).encode()


def _python(job: Job) -> bytes:
    return python_script(job.page.result())


def _results(job: Job) -> bytes:
    return job.page.lens.results_csv() or b""


EXPORTS = {
    "results": Export(translatable("Results (CSV)"), "results.csv", _results, big=False),
    "gif": Export(translatable("Animation (GIF)"), "perceptron.gif", _gif),
    "html": Export(translatable("Offline player (HTML)"), "perceptron.html", _replay),
    "scene": Export(translatable("Scene file (JSON)"), "scene.json", _scene, big=False),
    "points": Export(translatable("Points (CSV)"), "points.csv", _points, big=False),
    "csv": Export(translatable("Steps (CSV)"), "steps.csv", partial(_table, StepTable.csv)),
    "markdown": Export(
        translatable("Steps (Markdown)"), "steps.md", partial(_table, StepTable.markdown)
    ),
    "latex": Export(translatable("Steps (LaTeX)"), "steps.tex", partial(_table, StepTable.latex)),
    "python": Export(translatable("Python script"), "perceptron_run.py", _python, big=False),
}


def exports_of(page: Page) -> dict[str, Export]:
    """Only what is on the page is offered, and a wide lens hides the points and their run.

    An exercise offers nothing that holds its run or would compute it.
    """
    lens, names = page.lens, list(EXPORTS)
    if lens.wide:
        names = ["results", "html"]
    elif lens.locks:
        names = ["scene", "points"]
    lacking = {
        "results": lens.results_csv() is None,
        "gif": find_spec("PIL") is None,
        "python": page.learner is not None,  # the script would be the lab's loop, and not this run
    }
    return {name: EXPORTS[name] for name in names if not lacking.get(name)}
