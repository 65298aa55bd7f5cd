"""A worksheet's grid as SVG, in black and white: blank, or with the points and a line."""

import math
from html import escape

import numpy as np

from perceptron_app.scene.points import Points
from perceptron_app.text.i18n import Translator
from perceptron_core.support.numeric import Floats

_MOST_SQUARES = 12
_SIDE, _MARGIN = 330, 44  # in the picture's own units
_NUMBERED = 12


def _ticks(low: float, high: float, span: float) -> Floats:
    """Round numbers, from a square below `low` to a square above `high`."""
    decade = 10.0 ** math.floor(math.log10(span / _MOST_SQUARES))
    step = next(decade * n for n in (1, 2, 5, 10) if span / (decade * n) <= _MOST_SQUARES)
    return (
        np.arange(math.floor(low / step) - 1, math.ceil(high / step) + 2, dtype=np.float64) * step
    )


def _axes(X: Floats) -> list[Floats]:
    """They share a scale unless that would flatten the points, and reach 0 if it is near."""
    low, high = X.min(axis=0), X.max(axis=0)
    widest = float((high - low).max()) or float(np.abs(X).max()) or 1.0
    low, high = (
        np.where((low > 0) & (low < widest), 0, low),
        np.where((high < 0) & (-high < widest), 0, high),
    )
    spans = high - low
    widest = float(spans.max()) or widest
    finest = 1 if widest >= 3 else 0.5  # the square for whole numbers
    shared = max(widest, finest * _MOST_SQUARES) if np.array_equal(X, X.round()) else widest
    scales = np.where((spans > 0) & (spans * 5 < widest), spans, shared)
    return [_ticks(*ends) for ends in zip(low, high, scales, strict=True)]


def graph_paper(points: Points, x: str, plotted: bool, line: Floats | None, t: Translator) -> str:
    across, up = _axes(points.X)
    square = _SIDE // (max(len(across), len(up)) - 1)
    width, height = ((len(ticks) - 1) * square for ticks in (across, up))

    def place(x1: float, x2: float) -> tuple[float, float]:
        shares = [(v - ticks[0]) / (ticks[-1] - ticks[0]) for v, ticks in ((x1, across), (x2, up))]
        return round(shares[0] * width, 2), round((1 - shares[1]) * height, 2)

    def text(at: tuple[float, float], words: str, anchor: str = "middle") -> str:
        words = escape(words.replace("-", "−"))
        return f'<text x="{at[0]}" y="{at[1]}" text-anchor="{anchor}">{words}</text>'

    parts = [text((width + 8, height + 4), f"{x}₁", "start"), text((0, -8), f"{x}₂")]
    sparse = 1 + 9 * max(len(f"{value:.10g}") for value in across) // square
    for at, value in enumerate(across):
        look = "rule" if value else "axis"
        parts.append(f'<path class="{look}" d="M{at * square} 0v{height}"/>')
        if round(value / (across[1] - across[0])) % sparse == 0:
            parts.append(text((at * square, height + 15), f"{value:.10g}"))
    for at, value in enumerate(up[::-1]):
        look = "rule" if value else "axis"
        parts.append(f'<path class="{look}" d="M0 {at * square}h{width}"/>')
        parts.append(text((-5, at * square + 4), f"{value:.10g}", "end"))
    if line is not None and line[:2].any():
        w1, w2, b = line
        if abs(w2) * (up[-1] - up[0]) > abs(w1) * (across[-1] - across[0]):
            ends = [place(x1, -(b + w1 * x1) / w2) for x1 in across[[0, -1]]]
        else:
            ends = [place(-(b + w2 * x2) / w1, x2) for x2 in up[[0, -1]]]
        path = "L".join(f"{left} {top}" for left, top in ends)
        parts.append(
            f'<svg width="{width}" height="{height}"><path class="line" d="M{path}"/></svg>'
        )
    for number, (spot, y) in enumerate(zip(points.X, points.y, strict=True) if plotted else (), 1):
        left, top = place(*spot)
        look, few = "positive" if y > 0 else "negative", len(points) <= _NUMBERED
        parts.append(f'<circle class="{look}" cx="{left}" cy="{top}" r="{4.5 if few else 3}"/>')
        parts.append(text((left + 6, top - 5), str(number), "start") * few)
    margin = max(_MARGIN, 8 + 9 * max(len(f"{value:.10g}") for value in up))
    box = f"{-margin} -22 {width + margin + _MARGIN} {height + 44}"
    caption = f"<figcaption>{t('● is the positive class, and ○ the other.')}</figcaption>"
    return (
        f'<figure><svg viewBox="{box}" role="img" aria-label="{t("A grid for the points")}">'
        f"{''.join(parts)}</svg>{caption}</figure>"
    )
