"""The scenes of generated covers, in flat colour.

A scene yields its shapes from back to front. Changing the order of its random draws changes the
cover of every item that uses it.
"""

from collections.abc import Callable, Iterator
from itertools import batched, product
from math import cos, pi, sin
from random import Random

from reviewsite.pages.covers.paths import (
    GROUND_Y,
    Point,
    trace_arch,
    trace_circle,
    trace_hill,
    trace_polygon,
    trace_rectangle,
    trace_terrain,
)

type Shape = tuple[float, str]
"""A tone, from 0 (lightest) to 1 (darkest), and SVG path data."""
type Scene = Callable[[Random], Iterator[Shape]]

_BACKGROUND_PATH = trace_rectangle(0, 0, 200)
_GROUND: Shape = (1, trace_rectangle(0, GROUND_Y, 200))


def _draw_sky(rng: Random, tone: float = 0.22) -> Iterator[Shape]:
    sun_x = rng.randint(45, 155)
    sun_y = rng.randint(52, 88)
    radius = rng.randint(20, 34)
    yield tone, _BACKGROUND_PATH
    yield tone * 0.75, trace_circle(sun_x, sun_y, radius * 1.9)
    yield 0, trace_circle(sun_x, sun_y, radius)


def _draw_stars(rng: Random, count: int) -> Iterator[Shape]:
    stars = (trace_circle(rng.randint(5, 195), rng.randint(5, 185), 1) for _ in range(count))
    yield 0, "".join(stars)


def draw_hills(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    for tone, y in ((0.42, 118), (0.6, 142), (0.8, 164), (1, 184)):
        yield tone, trace_hill(rng, y)


def draw_peaks(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    for tone, base, step in ((0.42, 125, 46), (0.62, 152, 38), (0.8, 176, 30)):
        outline = [
            (x, base - rng.uniform(0.5, 1.1) * step * (index % 2))
            for index, x in enumerate(range(-rng.randint(5, 50), 250, step))
        ]
        yield tone, trace_terrain(outline)
    yield 1, trace_hill(rng, 188, 12)


def draw_waves(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    for row in range(5):
        half_period = 14 + 6 * row
        left = -rng.randint(0, 40)
        first_crest = f"q{half_period // 2} {-5 - 2 * row} {half_period} 0"
        other_crests = f"t{half_period} 0" * (240 // half_period)
        yield 0.4 + 0.15 * row, f"M{left} {112 + 19 * row}{first_crest}{other_crests}V300H{left}z"


def draw_skyline(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng, 0.45)
    for tone, min_top in ((0.65, 70), (0.85, 115)):
        buildings = [(x, rng.randint(min_top, min_top + 60)) for x in range(-8, 200, 23)]
        yield tone, "".join(trace_rectangle(x, top, rng.randint(18, 26)) for x, top in buildings)
    front_windows = [
        (x + offset, y)
        for x, top in buildings
        for offset in (4, 11)
        for y in range(top + 7, 188, 10)
    ]
    yield 0.1, "".join(trace_rectangle(x, y, 3, 4) for x, y in front_windows if rng.random() < 0.22)
    yield _GROUND


def draw_planet(rng: Random) -> Iterator[Shape]:
    x = rng.randint(65, 135)
    y = rng.randint(75, 105)
    radius = rng.randint(38, 56)
    yield 0.88, _BACKGROUND_PATH
    yield from _draw_stars(rng, 22)
    yield 0.76, trace_circle(x, y, radius + 16)
    yield 0.15, trace_circle(x, y, radius)
    rim = f"a{radius} {radius} 0 0 1 0 {2 * radius}"
    terminator = f"a{radius // 2} {radius} 0 0 0 0 {-2 * radius}"
    yield 0.4, f"M{x} {y - radius}{rim}{terminator}"
    yield 0, trace_circle((x + 100) % 180 + 10, rng.randint(25, 60), rng.randint(5, 10))
    yield 0.55, trace_circle(100, 452, 276)
    yield 1, trace_circle(100, 455, 276)


def draw_mesas(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    for tone, base in ((0.48, 160), (0.74, 182)):
        outline: list[Point] = []
        for x in range(-rng.randint(10, 70), 220, 105):
            top = base - rng.randint(35, 68)
            width = rng.randint(16, 42)
            outline += [(x - 18, base), (x, base - 16), (x + 3, top), (x + width, top)]
            outline += [(x + width + 4, base - 16), (x + width + 24, base)]
        yield tone, trace_terrain([(-60, base), *outline, (260, base)])
    yield 1, trace_hill(rng, 190, 8)


def draw_woods(rng: Random, sky_tone: float = 0.22) -> Iterator[Shape]:
    yield from _draw_sky(rng, sky_tone)
    for tone, base, half_width in ((0.62, 150, 11), (0.8, 174, 15), (1, GROUND_Y, 19)):
        trees = []
        for grid_x in range(-rng.randint(0, 20), 220, int(half_width * 1.7)):
            x = grid_x + rng.randint(-5, 5)
            top = base - half_width * rng.uniform(2, 4.2)
            trees.append(trace_polygon((x - half_width, base), (x, top), (x + half_width, base)))
        yield tone, "".join(trees)
        yield tone, trace_rectangle(0, base - 1, 200)


def draw_night_woods(rng: Random) -> Iterator[Shape]:
    return draw_woods(rng, sky_tone=0.5)


def draw_garden(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    for tone, base, radius in ((0.45, 146, 12), (0.66, 172, 18), (0.84, GROUND_Y, 24)):
        yield tone, trace_hill(rng, base, 10)
        for x in rng.sample(range(10, 200, 36), 2):
            yield tone, trace_circle(x, base - 2 * radius, radius)
            yield tone, trace_rectangle(x - 2, base - radius - 4, 4)
    yield 1, trace_hill(rng, 190, 8)


def draw_arches(rng: Random) -> Iterator[Shape]:
    arch_count = rng.randint(2, 4)
    top = rng.randint(38, 72)
    width = 180 // arch_count
    yield 0.55, _BACKGROUND_PATH
    yield 0.7, trace_rectangle(0, 0, 200, top - 20)
    yield 0.4, trace_rectangle(0, top - 20, 200, 5)
    for tone, margin in ((0.4, 3), (0.08, 9)):
        arches = (
            trace_arch(10 + index * width + margin, top + margin, width - 2 * margin)
            for index in range(arch_count)
        )
        yield tone, "".join(arches)
    yield 0.8, trace_rectangle(0, 178, 200)
    yield _GROUND


def draw_castle(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    yield 0.45, trace_hill(rng, 150)
    for x in range(rng.randint(20, 45), 150, 32):
        top = rng.randint(78, 138)
        yield 0.78, trace_rectangle(x, top, 25) + trace_rectangle(x + 10, 150, 26)
        battlements = "".join(trace_rectangle(x + offset, top - 6, 5, 7) for offset in (0, 10, 20))
        spire = trace_polygon((x - 3, top + 1), (x + 12, top - 32), (x + 28, top + 1))
        yield 0.78, rng.choice([battlements, spire])
        yield 0.1, trace_arch(x + 10, top + 10, 6, top + 22)
    yield 1, trace_hill(rng, 184, 14)


def draw_domes(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    centre = rng.randint(85, 115)
    top = rng.randint(80, 105)
    spire_offset = rng.randint(58, 72)
    for x in (centre - spire_offset, centre + spire_offset):
        spire = [(x - 8, 200), (x - 8, top), (x, top - 36), (x + 8, top), (x + 8, 200)]
        yield 0.55, trace_polygon(*spire)
    yield 0.62, trace_arch(centre - 54, top + 42, 44) + trace_arch(centre + 10, top + 42, 44)
    yield 0.8, trace_arch(centre - 34, top, 68) + trace_rectangle(centre - 1, top - 16, 3, 18)
    yield 0.1, trace_arch(centre - 9, 160, 18)
    yield _GROUND


def draw_tower(rng: Random) -> Iterator[Shape]:
    yield from _draw_sky(rng)
    yield 0.42, trace_hill(rng, 160)
    x = rng.randint(70, 130)
    top = rng.randint(28, 55)
    half_width = rng.randint(12, 20)
    for tone, offset in ((0.62, -half_width), (0.8, half_width)):
        yield tone, trace_polygon((x + offset, 190), (x + offset / 2, top + 16), (x, top), (x, 190))
    upper_step = trace_rectangle(x - half_width - 12, 176, 2 * half_width + 24)
    lower_step = trace_rectangle(x - half_width - 28, 186, 2 * half_width + 56)
    yield 0.88, upper_step + lower_step
    yield _GROUND


def draw_rings(rng: Random) -> Iterator[Shape]:
    x = rng.randint(55, 145)
    y = rng.randint(70, 120)
    ring_count = rng.randint(6, 9)
    x_step = rng.uniform(-7, 7)
    y_step = rng.uniform(-6, 6)
    yield 0.9, _BACKGROUND_PATH
    for index in range(ring_count, 0, -1):
        ring = trace_circle(x + x_step * index, y + y_step * index, 135 * index / ring_count)
        yield 0.85 * (index - 1) / ring_count, ring
    tilt = rng.randint(-14, 14)
    yield 1, trace_terrain([(-60, 186 - tilt), (260, 186 + tilt)])


def draw_rays(rng: Random) -> Iterator[Shape]:
    x = rng.randint(40, 160)
    y = rng.randint(95, 165)
    ray_count = rng.randint(7, 13)
    angles = (index * pi / ray_count for index in range(2 * ray_count))
    corners = [(x + 400 * cos(angle), y + 400 * sin(angle)) for angle in angles]
    yield 0.5, _BACKGROUND_PATH
    yield 0.32, "".join(trace_polygon((x, y), *pair) for pair in batched(corners, 2))
    yield 0, trace_circle(x, y, rng.randint(22, 36))
    tilt = rng.choice([-26, 26])
    yield 0.75, trace_terrain([(-60, 172 + tilt), (260, 172 - tilt)])
    yield 1, trace_terrain([(-60, 184 - tilt), (260, 184 + tilt)])


def draw_balloons(rng: Random) -> Iterator[Shape]:
    yield 0.08, _BACKGROUND_PATH
    for index, x in enumerate(rng.sample(range(15, 200, 28), 7)):
        y = rng.randint(28, 135)
        radius = rng.randint(13, 34)
        tone = 0.24 + 0.08 * index
        yield tone, trace_rectangle(x, y, 1)
        yield tone, trace_circle(x, y, radius)
    yield 1, trace_hill(rng, 184, 22)


def draw_overlapping_circles(rng: Random) -> Iterator[Shape]:
    y = rng.randint(80, 112)
    radius = rng.randint(44, 58)
    centre_offset = round(radius * rng.uniform(0.45, 0.7))
    half_chord = round((radius**2 - centre_offset**2) ** 0.5)
    arc = f"a{radius} {radius} 0 0 1 0"
    yield 0.62, _BACKGROUND_PATH
    yield 0.2, trace_circle(100 - centre_offset, y, radius)
    yield 0.4, trace_circle(100 + centre_offset, y, radius)
    yield 0, f"M100 {y - half_chord}{arc} {2 * half_chord}{arc} {-2 * half_chord}"
    yield 0.8, trace_hill(rng, 168, 20)
    yield 1, trace_hill(rng, 186, 14)


def draw_spotlights(rng: Random) -> Iterator[Shape]:
    yield 0.82, _BACKGROUND_PATH
    yield from _draw_stars(rng, 12)
    for tone, x in zip((0.6, 0.38, 0.12), rng.sample(range(-40, 250, 70), 3), strict=True):
        target_x = rng.randint(60, 140)
        beam = [(x - 4, -2), (x + 4, -2), (target_x + 42, GROUND_Y), (target_x - 42, GROUND_Y)]
        yield tone, trace_polygon(*beam)
    yield _GROUND


def draw_doorway(rng: Random) -> Iterator[Shape]:
    left = rng.randint(35, 115)
    width = rng.randint(42, 60)
    top = rng.randint(32, 62)
    skew = rng.randint(-70, 70)
    bottom = 150
    right = left + width
    centre = left + width / 2
    yield 0.6, _BACKGROUND_PATH
    yield 0.8, trace_rectangle(0, bottom, 200)
    doors = [trace_arch(left, top, width, bottom), trace_rectangle(left, top, width, bottom - top)]
    yield 0.03, rng.choice(doors)
    far_edge = [(right + skew + 30, GROUND_Y), (left + skew - 30, GROUND_Y)]
    yield 0.32, trace_polygon((left, bottom), (right, bottom), *far_edge)
    figure = trace_circle(centre, bottom - 38, 5) + trace_arch(centre - 7, bottom - 32, 14, bottom)
    yield 0.9, figure
    yield _GROUND


def draw_tiles(rng: Random) -> Iterator[Shape]:
    for x, y in product((0, 67, 134), (-5, 62, 129)):
        background_tone, motif_tone = rng.sample([0.05, 0.25, 0.45, 0.65, 0.82], 2)
        motifs = [
            f"M{x} {y}h67a67 67 0 0 1-67 67z",
            f"M{x + 67} {y + 67}h-67a67 67 0 0 1 67-67z",
            trace_circle(x + 33, y + 33, 24),
        ]
        yield background_tone, trace_rectangle(x, y, 68, 68)
        yield motif_tone, rng.choice(motifs)
    yield _GROUND
