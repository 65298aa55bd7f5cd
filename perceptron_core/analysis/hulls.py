"""Convex hulls in the data's space, and the cone of solutions in weight space."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_core._exact.quickhull import polygon, polyhedron
from perceptron_core.support.deadline import checkpoint, paced
from perceptron_core.support.errors import InputError
from perceptron_core.support.inputs import as_points
from perceptron_core.support.numeric import Floats, Indices

_WIDEST = 1.5  # the tangent of the angle from the cone's middle that a close-up takes in


def convex_hull(X: ArrayLike) -> Indices:
    """The indices of the hull's corners, in order round it if it is flat.

    A segment has two corners, and a spot one. A line separates two classes exactly when their
    hulls do not meet.

    Args:
        X: One row for each point. The points may fill up to three dimensions.

    >>> convex_hull([[0, 0], [2, 0], [1, 1], [2, 2], [0, 2]]).tolist()
    [0, 1, 3, 4]
    """
    points = as_points(X)
    if not len(points):
        return np.empty(0, dtype=np.intp)
    # Elimination finds how many dimensions the points really fill, and axes that show them all.
    spans = np.ptp(points, axis=0)
    rest, simplex = (points - points[0]) / np.where(spans, spans, 1), [0]
    axes: list[int] = []
    while np.abs(rest).max() > 1e-10:
        if len(axes) == 3:
            raise _too_many_dimensions("ConvexHull")
        row, axis = divmod(int(np.abs(rest).argmax()), points.shape[1])
        rest = rest - np.outer(rest[:, axis] / rest[row, axis], rest[row])
        simplex, axes = [*simplex, row], sorted([*axes, axis])
    if len(axes) < 2:
        along = points[:, axes].sum(axis=1)
        return np.unique([along.argmin(), along.argmax()])
    return polygon(points[:, axes]) if len(axes) == 2 else polyhedron(points[:, axes], simplex)


def solution_cone(signed: ArrayLike, inside: ArrayLike) -> Floats:
    """The corners of {ŵ : zᵢ·ŵ ≥ 0 for all i} within the square or cube [−1, 1]ᵐ.

    A cone too thin for floating point comes back as the segment along `inside`.

    Args:
        signed: One row zᵢ = yᵢx̂ᵢ for each point, of two or three numbers.
        inside: A vector that separates the data, such as `novikoff(X, y).w_opt`.

    >>> solution_cone([[1, 0], [0, 1]], [0.6, 0.8]).tolist()
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
    """
    normals, centre = as_points(signed), np.asarray(inside, dtype=float)
    if len(centre) > 3:
        raise _too_many_dimensions("HalfspaceIntersection")
    corners = np.array([0 * centre, centre / np.abs(centre).max()])
    if len(centre) < 2 or (normals @ centre <= 0).any():
        return corners
    # Seen along `inside`, only the outermost zᵢ bound the cone.
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    seen = np.delete(normals, np.abs(centre).argmax(), axis=1) / (normals @ centre)[:, None]
    walls = normals[convex_hull(np.where(np.abs(seen) < 1e-30, 0, seen.clip(-1e30, 1e30)))]
    square = [[-1.0], [1.0]] if len(centre) == 2 else [[-1.0, -1], [1, -1], [1, 1], [-1, 1]]
    for axis, sign in np.ndindex(len(centre), 2):
        side = np.insert(np.array(square), axis, 2 * sign - 1, axis=1)
        for wall in paced(walls):
            side = _clipped(side, wall)
        corners = np.vstack([corners, side.round(13) + 0.0])
    corners[1] = corners[-1] if len(corners) > 2 else corners[1].round(13)
    return corners[convex_hull(corners)]


class Section(NamedTuple):
    """A flat view in which the cone of solutions, however thin, is about one unit across."""

    corners: Floats
    """Of the solutions, in order round them."""
    walls: Floats
    """A row (a, b, c) for each point: it is right at (u, v) where au + bv + c > 0."""
    path: Floats
    """Where each ŵ is seen. NaN where it is not: in three dimensions, if ŵ·inside ≤ 0."""

    @property
    def tight(self) -> Indices:
        """The points whose walls touch the solutions, at a corner other than the origin."""
        corners = self.corners[np.abs(self.corners).max(axis=1, initial=0) > 1e-9]
        gaps = (self.walls[:, :2] @ corners.T + self.walls[:, 2:]).min(axis=1, initial=np.inf)
        return np.flatnonzero(gaps < 1e-7 * np.linalg.norm(self.walls[:, :2], axis=1))


def cone_section(signed: ArrayLike, inside: ArrayLike, weights: ArrayLike) -> Section:
    """The cone of solutions close up.

    Only the direction of ŵ matters, so with three weights each ŵ is scaled until ŵ·inside = 1.
    That plane cuts the cone in a polygon. With two weights, the cone is turned upright and widened.

    Args:
        signed, inside: As for `solution_cone`.
        weights: One row for each ŵ to be shown.

    >>> cone_section([[1, 0], [0, 1]], [0.6, 0.8], [[3, 4]]).path.round(6).tolist()[0][1]
    5.0
    """
    normals, centre = as_points(signed), np.asarray(inside, dtype=float)
    centre = centre / np.linalg.norm(centre)
    basis = np.vstack([np.linalg.svd(centre[None])[2][1:], centre])
    walls, spots = normals @ basis.T, np.asarray(weights, dtype=float) @ basis.T
    if len(centre) == 2:
        slopes = walls[:, 0] / np.maximum(walls[:, 1], 1e-300)
        left, right = -1 / max(slopes.max(), 1 / _WIDEST), 1 / max(-slopes.min(), 1 / _WIDEST)
        stretch = np.array([1 / (right - left), 1])
        walls, path = np.column_stack([walls / stretch, np.zeros(len(walls))]), spots * stretch
        return Section(_inside(walls, 100 * max(np.abs(path).max(), 1)), walls, path)
    # A long thin polygon is stretched along its own axes.
    near = _inside(walls, _WIDEST)
    if len(near) < 3:
        near = np.array([[-1e-9, 0], [1e-9, 0], [0, 1e-9]])
    middle = near.mean(axis=0)
    turn = np.linalg.svd(near - middle, full_matrices=False)[2]
    spans = np.maximum(np.ptp(near @ turn.T, axis=0), 1e-15)
    walls = np.column_stack([walls[:, :2] @ turn.T * spans, walls[:, :2] @ middle + walls[:, 2]])
    depth = np.where(spots[:, 2:] > 0, spots[:, 2:], np.nan)
    return Section(_inside(walls, 100), walls, (spots[:, :2] / depth - middle) @ turn.T / spans)


def _inside(walls: Floats, reach: float) -> Floats:
    """The polygon on the positive side of every wall, within a square."""
    corners = np.array(
        [[-reach, -reach, 1], [reach, -reach, 1], [reach, reach, 1], [-reach, reach, 1]]
    )
    walls = walls / np.maximum(np.linalg.norm(walls[:, :2], axis=1, keepdims=True), 1e-100)
    # The wall that cuts deepest goes first, and then few of the others cut at all.
    while len(corners) and len(walls):
        checkpoint()
        depths = (walls @ corners.T).min(axis=1)
        corners, cuts = _clipped(corners, walls[depths.argmin()]), depths < 0
        cuts[depths.argmin()] = False
        walls = walls[cuts]
    return corners[:, :2]


def _clipped(corners: Floats, normal: Floats) -> Floats:
    """The part of a convex polygon with normal·ŵ ≥ 0 (Sutherland and Hodgman)."""
    heights = corners @ normal
    if (heights >= 0).all():
        return corners
    following, then = np.roll(corners, -1, axis=0), np.roll(heights, -1)
    crosses = heights * then < 0
    cuts = corners + (heights / np.where(crosses, heights - then, 1))[:, None] * (
        following - corners
    )
    return np.stack([corners, cuts], axis=1)[np.column_stack([heights >= 0, crosses])]


def _too_many_dimensions(call: str) -> InputError:
    return InputError(
        "This works in up to three dimensions. For more, use {call}.", call=f"scipy.spatial.{call}"
    )
