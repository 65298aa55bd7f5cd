"""A worksheet's grid as SVG, in black and white: blank, or with the points and a line."""

import math
from collections.abc import Iterator
from html import escape

import numpy as np

from perceptron_app.scene.points import Points
from perceptron_app.text.i18n import Translator
from perceptron_app.text.notation import variable
from perceptron_core.support.numeric import Floats

_MOST_SQUARES = 12
_SIDE = 330  # in the picture's own units
_MARGIN = 44
_DIGIT_WIDTH = 9
_NUMBERED = 12
_FINEST_SHARE = 1e-8  # of a coordinate, that an axis may span


def _ticks(low: float, high: float, span: float) -> Floats:
    """Round numbers, from a square below `low` to a square above `high`."""
    decade = 10.0 ** math.floor(math.log10(span / _MOST_SQUARES))
    step = next(decade * n for n in (1, 2, 5, 10) if span / (decade * n) <= _MOST_SQUARES)
    first = math.floor(low / step) - 1
    last = math.ceil(high / step) + 1
    return np.arange(first, last + 1, dtype=np.float64) * step


def _axes(X: Floats) -> list[Floats]:
    """They share a scale unless that would flatten the points, and reach 0 if it is near."""
    low, high = X.min(axis=0), X.max(axis=0)
    widest = float((high - low).max()) or float(np.abs(X).max()) or 1.0
    low = np.where((low > 0) & (low < widest), 0, low)
    high = np.where((high < 0) & (-high < widest), 0, high)
    spans = high - low
    widest = float(spans.max()) or widest
    finest = 1 if widest >= 3 else 0.5  # the square for whole numbers
    shared = max(widest, finest * _MOST_SQUARES) if np.array_equal(X, X.round()) else widest
    scales = np.where((spans > 0) & (spans * 5 < widest), spans, shared)
    # Far from 0, the labels of such a fine grid would all read the same. That axis goes to 0.
    sizes = np.abs(X).max(axis=0)
    too_fine = scales < _FINEST_SHARE * sizes
    low = np.where(too_fine, np.minimum(low, 0), low)
    high = np.where(too_fine, np.maximum(high, 0), high)
    scales = np.where(too_fine, sizes, scales)
    return [_ticks(*ends) for ends in zip(low, high, scales, strict=True)]


def _number(value: float) -> str:
    return f"{value:.10g}"


def _widest_label(ticks: Floats) -> int:
    return _DIGIT_WIDTH * max(len(_number(value)) for value in ticks)


def _text(left: float, top: float, words: str, anchor: str = "middle") -> str:
    words = escape(words.replace("-", "−"))
    return f'<text x="{left}" y="{top}" text-anchor="{anchor}">{words}</text>'


class Grid:
    def __init__(self, X: Floats) -> None:
        self.across, self.up = _axes(X)
        self.square = _SIDE // (max(len(self.across), len(self.up)) - 1)
        self.width = (len(self.across) - 1) * self.square
        self.height = (len(self.up) - 1) * self.square

    def place(self, x1: float, x2: float) -> tuple[float, float]:
        right = (x1 - self.across[0]) / np.ptp(self.across)
        down = (self.up[-1] - x2) / np.ptp(self.up)
        return round(right * self.width, 2), round(down * self.height, 2)

    def rules(self, letter: str) -> Iterator[str]:
        yield _text(self.width + 8, self.height + 4, variable(1, letter), "start")
        yield _text(0, -8, variable(2, letter))
        step = self.across[1] - self.across[0]
        labelled_every = 1 + _widest_label(self.across) // self.square
        for at, value in enumerate(self.across):
            left = at * self.square
            yield f'<path class="{"rule" if value else "axis"}" d="M{left} 0v{self.height}"/>'
            if round(value / step) % labelled_every == 0:
                yield _text(left, self.height + 15, _number(value))
        for at, value in enumerate(self.up[::-1]):
            top = at * self.square
            yield f'<path class="{"rule" if value else "axis"}" d="M0 {top}h{self.width}"/>'
            yield _text(-5, top + 4, _number(value), "end")

    def line(self, weights: Floats) -> str:
        """It is in a picture of its own, which cuts it off at the grid's edge."""
        w1, w2, b = weights
        if abs(w2) * np.ptp(self.up) > abs(w1) * np.ptp(self.across):
            ends = [self.place(x1, -(b + w1 * x1) / w2) for x1 in self.across[[0, -1]]]
        else:
            ends = [self.place(-(b + w2 * x2) / w1, x2) for x2 in self.up[[0, -1]]]
        path = "L".join(f"{left} {top}" for left, top in ends)
        size = f'width="{self.width}" height="{self.height}"'
        return f'<svg {size}><path class="line" d="M{path}"/></svg>'

    def dots(self, points: Points) -> Iterator[str]:
        few = len(points) <= _NUMBERED
        for number, (spot, y) in enumerate(zip(points.X, points.y, strict=True), 1):
            left, top = self.place(*spot)
            look = "positive" if y > 0 else "negative"
            yield f'<circle class="{look}" cx="{left}" cy="{top}" r="{4.5 if few else 3}"/>'
            if few:
                yield _text(left + 6, top - 5, str(number), "start")


def graph_paper(
    points: Points, letter: str, plotted: bool, line: Floats | None, t: Translator
) -> str:
    """`letter` is the textbook's for a point."""
    grid = Grid(points.X)
    parts = list(grid.rules(letter))
    if line is not None and line[:2].any():
        parts.append(grid.line(line))
    if plotted:
        parts.extend(grid.dots(points))
    margin = max(_MARGIN, 8 + _widest_label(grid.up))
    box = f"{-margin} -22 {grid.width + margin + _MARGIN} {grid.height + 44}"
    caption = f"<figcaption>{t('● is the positive class, and ○ the other.')}</figcaption>"
    return (
        f'<figure><svg viewBox="{box}" role="img" aria-label="{t("A grid for the points")}">'
        f"{''.join(parts)}</svg>{caption}</figure>"
    )
