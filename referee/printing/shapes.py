"""Outlines as arrays of points. Paths are written as in SVG: "x,y x,y", with y downwards."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Shape = NDArray[np.float64]


def poly(path: str) -> Shape:
    return np.array([point.split(",") for point in path.split()], float)


def _spline(knots: Shape) -> Shape:
    """Catmull-Rom, from the second knot to the last but one."""
    t = np.linspace(0, 1, 7, endpoint=False)[None, :, None]
    a, b, c, d = (knots[i : len(knots) - 3 + i, None] for i in range(4))
    bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
    return np.vstack([(b + t * (c - a + t * bend) / 2).reshape(-1, 2), knots[-2]])


@cache
def curve(path: str) -> Shape:
    """A smooth open line through the points."""
    return _spline(np.pad(poly(path), ((1, 1), (0, 0)), "edge"))


@cache
def blob(path: str) -> Shape:
    """A smooth closed line through the points."""
    return _spline(np.pad(poly(path), ((1, 2), (0, 0)), "wrap"))


@cache
def ring(count: int, radius: float = 1, start: float = -90, sweep: float = 360) -> Shape:
    """Points spaced clockwise round the origin, from `start` degrees."""
    angles = np.radians(start + np.linspace(0, sweep, count, endpoint=sweep != 360))
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def oval(x: float, y: float, rx: float, ry: float | None = None) -> Shape:
    radii = (rx, ry or rx)
    return ring(14 + int(3 * min(max(radii), 16))) * radii + (x, y)


def arc(x: float, y: float, radius: float, start: float, sweep: float) -> Shape:
    return np.add(ring(24, radius, start, sweep), (x, y))


@cache
def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    """A rectangle centred on (x, y)."""
    reach = np.array([width / 2 - radius, height / 2 - radius])
    corners = enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    steps = 7 if radius else 1
    return np.vstack([ring(steps, radius, 90 * i, 90) + reach * at + (x, y) for i, at in corners])


def star(x: float, y: float, radius: float, waist: float = 0.5, points: int = 5) -> Shape:
    return np.add(ring(2 * points, radius) * np.tile([1, waist], points)[:, None], (x, y))


def heart(x: float, y: float, radius: float) -> Shape:
    half = curve("0,-.55 .4,-.9 .88,-.74 1.02,-.2 .68,.4 0,1")
    return np.asarray(np.vstack([half, mirror(half)[::-1]]) * radius + (x, y))


def drop(x: float, y: float, radius: float) -> Shape:
    return np.vstack([arc(x, y, radius, -30, 240), (x, y - 2 * radius)])


def mirror(shape: Shape) -> Shape:
    return np.multiply(shape, (-1, 1))


def woolly(shape: Shape, curl: float = 4) -> Shape:
    """A clockwise outline, scalloped into curls about `curl` wide."""
    closed = np.vstack([shape, shape[0]])
    along = np.concatenate([[0], np.linalg.norm(np.diff(closed, axis=0), axis=1).cumsum()])
    stops = np.linspace(0, along[-1], max(5, round(along[-1] / curl)) + 1)
    knots = np.column_stack([np.interp(stops, along, axis) for axis in closed.T])
    chord = np.diff(knots, axis=0)[:, None]
    angle = np.linspace(0, np.pi, 4 + int(curl), endpoint=False)[None, :, None]
    bulge = chord[..., ::-1] * (0.3, -0.3) * np.sin(angle)
    return np.reshape(knots[:-1, None] + chord * (1 - np.cos(angle)) / 2 + bulge, (-1, 2))
