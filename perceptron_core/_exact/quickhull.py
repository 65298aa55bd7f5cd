"""The corners of a convex hull in two or three dimensions. Every turn is decided in integers."""

from collections import defaultdict
from math import gcd

import numpy as np

from perceptron_core.support.deadline import paced
from perceptron_core.support.lattice import Lattice
from perceptron_core.support.numeric import Floats, Indices

Face = tuple[int, int, int]


def polygon(points: Floats) -> Indices:
    """Andrew's monotone chain: the lower side from left to right, then the upper side back."""
    lattice, order, corners = Lattice(points), np.lexsort(points.T[::-1]), []
    order = order[np.diff(points[order], axis=0, prepend=np.inf).any(axis=1)]  # each spot once
    for side, heights in ((order, points[order, 1]), (order[::-1], -points[order[::-1], 1])):
        # A point with a lower one on each hand is no corner, and that is most points.
        left, right = np.minimum.accumulate(heights), np.minimum.accumulate(heights[::-1])[::-1]
        chain: list[tuple[int, int, int]] = []
        for index in paced(side[(heights == left) | (heights == right)].tolist()):
            x, y = lattice[index]
            while len(chain) > 1:
                (ax, ay, _), (bx, by, _) = chain[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                chain.pop()
            chain.append((x, y, index))
        corners += [index for _, _, index in chain[:-1]]
    return np.array(corners, dtype=np.intp)


def polyhedron(points: Floats, simplex: list[int]) -> Indices:
    """Quickhull, from four points that are not in one plane."""
    lattice, spans = Lattice(points), np.ptp(points, axis=0)
    floats = (points - points[0]) / spans
    planes: dict[Face, tuple[int, int, int, int]] = {}
    face_of: dict[tuple[int, int], Face] = {}  # by directed edge
    outside: dict[Face, Indices] = {}  # the points beyond a face, the farthest first
    waiting: list[Face] = []

    def plane(face: Face) -> tuple[int, int, int, int]:
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = (lattice[i].tolist() for i in face)
        bx, by, bz, cx, cy, cz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
        x, y, z = by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx
        common = gcd(x, y, z)
        return x // common, y // common, z // common, (x * ax + y * ay + z * az) // common

    def beyond(face: Face, index: int) -> bool:
        (x, y, z, level), (px, py, pz) = planes[face], lattice[index].tolist()
        return bool(x * px + y * py + z * pz > level)

    def add(faces: list[Face], loose: Indices) -> None:
        for face in faces:
            planes[face] = plane(face)
            face_of.update(dict.fromkeys(_edges(face), face))
        normals = np.array([planes[face][:3] for face in faces], dtype=float) * spans
        normals /= np.abs(normals).max(axis=1, keepdims=True)
        levels = (normals * floats[[face[0] for face in faces]]).sum(axis=1)
        heights = floats[loose] @ normals.T - levels
        homes = np.where(heights.max(axis=1) > 1e-12, heights.argmax(axis=1), -1)
        for place in set(homes.tolist()) - {-1}:
            own = (homes == place).nonzero()[0]
            outside[faces[place]] = loose[own[np.argsort(-heights[own, place])]]
            waiting.append(faces[place])

    a, b, c, d = simplex
    planes[a, b, c] = plane((a, b, c))
    if beyond((a, b, c), d):
        del planes[a, b, c]
        a, b = b, a
    add([(a, b, c), (b, a, d), (c, b, d), (a, c, d)], np.arange(len(points)))
    for face in paced(waiting, 1):  # the list grows on the way
        top = next((i for i in map(int, outside.get(face, ())) if beyond(face, i)), None)
        if top is None:
            continue
        lit, rim = [face], []
        for seen in lit:
            for p, q in _edges(seen):
                if (other := face_of[q, p]) not in lit:
                    if beyond(other, top):
                        lit.append(other)
                    else:
                        rim.append((p, q, top))
        for seen in lit:
            del planes[seen]
        add(rim, np.concatenate([outside.pop(seen) for seen in lit if seen in outside]))

    meeting = defaultdict(set)
    for face, equation in paced(planes.items(), 200):
        for index in face:
            meeting[index].add(equation)
    return np.array(sorted(i for i in meeting if len(meeting[i]) > 2), dtype=np.intp)


def _edges(face: Face) -> list[tuple[int, int]]:
    a, b, c = face
    return [(a, b), (b, c), (c, a)]
