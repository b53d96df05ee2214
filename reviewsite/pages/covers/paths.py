"""SVG path data for basic shapes, on a canvas 200 units wide and 300 high."""

from collections.abc import Iterable
from random import Random

GROUND_Y = 196
"""The title is set below this line, so every scene is dark there."""

type Point = tuple[float, float]


def trace_rectangle(left: float, top: float, width: float, height: float = 300) -> str:
    return f"M{left:.0f} {top:.0f}h{width:.0f}v{height:.0f}h{-width:.0f}z"


def trace_circle(x: float, y: float, radius: float) -> str:
    radius = round(radius)
    arc = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius:.0f} {y:.0f}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def trace_polygon(*points: Point) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points) + "z"


def trace_terrain(outline: Iterable[Point]) -> str:
    """Return the area between `outline`, given from left to right, and the bottom edge."""
    return trace_polygon(*outline, (260, 300), (-60, 300))


def trace_arch(left: float, top: float, width: float, bottom: float = GROUND_Y) -> str:
    radius = round(width / 2)
    arc = f"a{radius} {radius} 0 0 1 {2 * radius} 0"
    return f"M{left:.0f} {bottom:.0f}V{top + radius:.0f}{arc}V{bottom:.0f}z"


def trace_hill(rng: Random, y: float, amplitude: int = 30) -> str:
    """Return the area below a cubic Bézier curve, whose points are within `amplitude` of `y`."""
    y0, y1, y2, y3 = (y + rng.randint(-amplitude, amplitude) * scale for scale in (0.4, 1, 1, 0.4))
    return f"M0 {y0:.0f}C70 {y1:.0f} 130 {y2:.0f} 200 {y3:.0f}V300H0z"
