"""A plain picture of the lab, which a saved notebook shows where no kernel is running."""

from perceptron_app.homework.graph_paper import Grid
from perceptron_app.results.result import Result

_MOST_POINTS = 2_000
_STYLE = """
.pl-still text { font: 12px sans-serif; fill: #566173 }
.pl-still .rule { stroke: #e3e7ee }
.pl-still .axis { stroke: #566173 }
.pl-still .line { stroke: #1a202c; stroke-width: 2.5 }
.pl-still .positive { fill: #0072b2 }
.pl-still .negative { fill: #fff; stroke: #d97400; stroke-width: 2 }
"""


def still(result: Result) -> str | None:
    """The points and the last line, as SVG. None unless they fit a flat picture."""
    points, run = result.scene.points, result.run
    if points.width != 2 or not 0 < len(points) <= _MOST_POINTS:
        return None
    grid = Grid(points.X)
    parts = [*grid.rules("x"), *grid.dots(points)]
    if run.linear and run.weights[-1, :2].any():
        parts.append(grid.line(run.weights[-1]))
    size = f'width="{grid.width + 120}" height="{grid.height + 48}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}>'
        f'<style>{_STYLE}</style><rect {size} fill="#fff"/>'
        f'<g class="pl-still" transform="translate(80 24)">{"".join(parts)}</g></svg>'
    )
