"""A worksheet's grid holds its points, at any scale."""

from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron_app.homework.graph_paper import graph_paper
from perceptron_app.scene.points import Points
from perceptron_app.text.i18n import Translator


@pytest.mark.parametrize(
    "X",
    [[[1e16, 1]], [[1e16, 1], [1e16, 3]], [[1, -1e50], [2, -1e50]], [[1e-50, 0]], [[3, 3], [1, 1]]],
)
def test_each_point_stands_where_the_grids_labels_put_it(X):
    points = Points.of(X, [1, -1][: len(X)])
    paper = ElementTree.fromstring(graph_paper(points, "x", True, np.ones(3), Translator()))
    labels = [text for text in paper.iter("text") if text.get("text-anchor") != "start"][1:]
    for j, (anchor, side, shift) in enumerate([("middle", "x", 0), ("end", "y", 4)]):
        ticks = [text for text in labels if text.get("text-anchor") == anchor]
        values = np.array([float(text.text.replace("−", "-")) for text in ticks])
        places = np.array([float(text.get(side)) - shift for text in ticks])
        assert len(set(values)) == len(values) > 1
        per_unit = (places[-1] - places[0]) / (values[-1] - values[0])
        drawn = [float(circle.get(f"c{side}")) for circle in paper.iter("circle")]
        assert drawn == pytest.approx(places[0] + (points.X[:, j] - values[0]) * per_unit, abs=0.1)
