"""Convex shapes as the player draws them."""

from typing import Any

from perceptron_core.exact import Floats
from perceptron_core.geometry import hull_faces


def shape(corners: Floats) -> dict[str, Any]:
    return {"corners": corners, "faces": hull_faces(corners) if corners.shape[1] == 3 else None}
