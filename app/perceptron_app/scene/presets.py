"""The data sets in the menu. Links name them, so their points must never change."""

import csv
import gzip
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_app.player.assets import plotly_file
from perceptron_app.scene.points import Points
from perceptron_app.scene.settings import Settings
from perceptron_app.scene.textbooks import TEXTBOOKS
from perceptron_app.scene.value import Source
from perceptron_app.text.i18n import Translator, translatable
from perceptron_core import InputError, datasets
from perceptron_core.analysis.lift import Feature, heights

IRIS_FILE = "datasets/iris.csv.gz"


class Fixed(NamedTuple):
    title: str
    make: Callable[[], Points]
    credit: str = ""
    settings: Settings = Settings()
    """Those of a textbook's worked example. A link's own keys override them."""


class Generated(NamedTuple):
    title: str
    make: datasets.Generator
    amount_title: str
    amount: float
    most: float
    size: int = 40
    menu_draw: int = 1
    """The seed that the menu starts from. In a link, no seed always means 1."""


def _iris(second: str = "sepal width") -> Points:
    with gzip.open(plotly_file(IRIS_FILE), "rt") as file:
        rows = list(csv.DictReader(file))[:100]
    X = [[float(row["sepal_length"]), float(row[second.replace(" ", "_")])] for row in rows]
    y = [-1 if row["species"] == "setosa" else 1 for row in rows]
    return Points.of(X, y, ("sepal length (cm)", f"{second} (cm)"), ("versicolor", "setosa"))


def _digits() -> Points:
    images = json.loads((Path(__file__).parent / "digits.json").read_bytes())["images"]
    X = [[int(pixel, 17) for pixel in image[2:]] for image in images]
    return Points.of(X, [1 if image[0] == "3" else -1 for image in images], classes=("3", "8"))


def _children(X: ArrayLike, y: ArrayLike) -> Points:
    return Points.of(X, y, ("east", "north"), ("playing tag", "skipping"))


_OWN_NAMES = (
    translatable("sepal length (cm)"),
    translatable("sepal width (cm)"),
    translatable("petal length (cm)"),
    translatable("east"),
    translatable("north"),
    translatable("playing tag"),
    translatable("skipping"),
)


def translated(name: str, t: Translator) -> str:
    """The presets' names are the lab's own text. Any other name stays as it is."""
    return t(name) if name in _OWN_NAMES else name


def _duda() -> Points:
    x1 = [0.1, 6.8, -3.5, 2, 4.1, 3.1, -0.8, 0.9, 5, 3.9]
    x2 = [1.1, 7.1, -4.1, 2.7, 2.8, 5, -1.3, 1.2, 6.4, 4]
    x1 += [7.1, -1.4, 4.5, 6.3, 4.2, 1.4, 2.4, 2.5, 8.4, 4.1]
    x2 += [4.2, -4.3, 0, 1.6, 1.9, -3.2, -4, -6.1, 3.7, -2.2]
    return Points.of(np.transpose([x1, x2]), np.repeat([1, -1], 10), classes=("ω₁", "ω₂"))


def _lifted(dataset: datasets.Dataset, feature: Feature, name: str) -> Points:
    X, y = dataset
    return Points.of(np.column_stack([X, heights(X, feature)]), y, ("", "", name))


def _of(dataset: datasets.Dataset) -> Callable[[], Points]:
    return partial(Points.of, *dataset)


def _clusters_in(features: int) -> datasets.Generator:
    return partial(datasets.clusters, features=features)


_IRIS_CREDIT = translatable("Data: E. Anderson and R. A. Fisher (1936), from Plotly's copy.")
_AND = _of(datasets.gate("and"))
_SIX = [[1, 2], [3, 1], [2, 2], [5, 2], [1, 4], [3, 2]]
_GAP, _NOISE = translatable("Gap"), translatable("Noise")
PRESETS: dict[str, Fixed | Generated] = {
    "book": Fixed(translatable("Example 2.1"), _of(datasets.book())),
    "and": Fixed(translatable("AND gate"), _AND),
    "or": Fixed(translatable("OR gate"), _of(datasets.gate("or"))),
    "xor": Fixed(translatable("XOR gate"), _of(datasets.gate("xor"))),
    "schoolyard": Fixed(translatable("Schoolyard"), _of(datasets.schoolyard())),
    "stray": Fixed(translatable("Schoolyard + stray"), _of(datasets.schoolyard(stray=True))),
    "iris": Fixed(
        translatable("Iris"),
        _iris,
        _IRIS_CREDIT,
    ),
    "digits": Fixed(
        translatable("Handwritten 3 and 8"),
        _digits,
        translatable("Data: E. Alpaydin and C. Kaynak (1998), UCI, CC BY 4.0."),
    ),
    "clusters": Generated(translatable("Two clusters"), datasets.clusters, _GAP, 0.5, 3),
    "narrow": Generated(translatable("Narrow margin"), datasets.narrow_margin, _GAP, 0.15, 1),
    "overlap": Generated(translatable("Overlap"), datasets.overlap, _NOISE, 1.0, 2, menu_draw=2),
    "noisy": Generated(translatable("Label noise"), datasets.label_noise, _NOISE, 0.1, 0.5),
    "circles": Generated(translatable("Circles"), datasets.circles, _NOISE, 0.2, 1, 60),
    "moons": Generated(translatable("Moons"), datasets.moons, _NOISE, 0.15, 1, 60),
    "line": Generated(translatable("One feature"), _clusters_in(1), _GAP, 0.5, 3, 10),
    "space": Generated(translatable("Three features"), _clusters_in(3), _GAP, 0.3, 3),
    "many": Generated(translatable("Ten features"), _clusters_in(10), _GAP, 0.3, 3, 60),
    "origin": Fixed(
        translatable("Through the origin"),
        partial(
            Points.of, [[1, -2], [3, -1], [-1, -1], [-1, 2], [0, 3], [-3, 0]], [-1, 1, -1, 1, 1, -1]
        ),
        settings=Settings(bias=False),
    ),
    "xor-lifted": Fixed(
        translatable("XOR, lifted"), partial(_lifted, datasets.gate("xor"), "product", "x₁x₂")
    ),
    "circles-lifted": Fixed(
        translatable("Circles, lifted"),
        lambda: _lifted(datasets.circles(60, 0.2, 1), "squares", "x₁² + x₂²"),
    ),
    "lfd": Fixed(translatable("Learning From Data: AND"), _AND, settings=Settings(textbook="lfd")),
    "lin": Fixed(translatable("Lin: AND"), _AND, settings=Settings(textbook="lin")),
    "mitchell": Fixed(
        translatable("Mitchell: AND"), _AND, settings=Settings(textbook="mitchell", eta=0.1)
    ),
    "duda": Fixed(
        translatable("Duda and Hart: batch"),
        _duda,
        settings=Settings(textbook="duda", order="batch"),
    ),
    "raschka": Fixed(
        translatable("Raschka: Iris"),
        partial(_iris, "petal length"),
        _IRIS_CREDIT,
        Settings(textbook="raschka", eta=0.1),
    ),
    "hagan": Fixed(
        translatable("Hagan: P4.4"),
        partial(Points.of, [[2, 2], [1, -2], [-2, 2], [-1, 1]], [-1, 1, -1, 1]),
        settings=Settings(textbook="hagan"),
    ),
    "negnevitsky": Fixed(
        translatable("Negnevitsky: AND"),
        _AND,
        settings=Settings(textbook="negnevitsky", eta=0.1, start=(0.3, -0.1, -0.2), bias=False),
    ),
    "children": Fixed(translatable("Forty children"), partial(_children, *datasets.schoolyard())),
    "six": Fixed(translatable("Six children"), partial(_children, _SIX, [1, -1] * 3)),
    "empty": Fixed(translatable("Empty"), partial(Points.of, np.empty((0, 2)), [])),
}
UNLISTED = {book.example for book in TEXTBOOKS.values()} - {"book"} | {"children", "six"}
"""The textbook's menu and the first lesson open these, so the Data menu stays short."""
MIN_SIZE = 4
_USUAL = Settings()


def source_of(name: str, **given: object) -> Source:
    """A preset with its default size, amount and draw, except those given."""
    if name not in PRESETS:
        raise InputError(
            "There is no preset “{name}”. The presets are {names}.",
            name=name[:40],
            names=", ".join(PRESETS),
        )
    preset = PRESETS[name]
    if isinstance(preset, Fixed):
        return Source(preset=name)
    defaults = {"preset": name, "size": preset.size, "amount": preset.amount, "draw": 1}
    source = Source.model_validate(defaults | given)
    if source.size < MIN_SIZE:
        raise InputError("“{field}” must be at least {least}.", field="size", least=MIN_SIZE)
    if source.amount > preset.most:
        raise InputError("“{field}” can be at most {most:,}.", field="amount", most=preset.most)
    return source


def settings_of(name: str) -> Settings:
    preset = PRESETS.get(name)
    return preset.settings if isinstance(preset, Fixed) else _USUAL


def points_of(source: Source) -> Points:
    preset = PRESETS[source.preset]
    if isinstance(preset, Fixed):
        return preset.make()
    return Points.of(*preset.make(source.size, source.amount, source.draw))
