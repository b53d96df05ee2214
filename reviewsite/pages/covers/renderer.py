"""Selects a scene and a colour scheme for an item, and renders them as SVG."""

import re
from functools import lru_cache
from math import pi, sin
from random import Random
from typing import NamedTuple

from django.utils.safestring import SafeString

from reviewsite.pages.covers import scenes
from reviewsite.pages.covers.scenes import Scene
from reviewsite.pages.fragments import render_fragment

_MAX_STYLE_CATEGORIES = 2
_MAX_HUE_JITTER_DEGREES = 22


class _HueRange(NamedTuple):
    """OKLCH hues in degrees, at tone 0 and tone 1. Other tones interpolate between them."""

    light: int
    dark: int


_DUSK = _HueRange(85, -75)
_EMBER = _HueRange(90, 20)
_ROSE = _HueRange(50, -35)
_GOLD = _HueRange(100, 45)
_LEAF = _HueRange(100, 185)
_SEA = _HueRange(165, 255)
_NIGHT = _HueRange(205, 285)
_VIOLET = _HueRange(380, 280)


class _Style(NamedTuple):
    category_pattern: str
    """A regular expression for the start of a word in a category's name."""
    scenes: list[Scene]
    hue_ranges: list[_HueRange]


_STYLES = [
    _Style(
        "sci-fi|science|space|alien|robot|time travel",
        [scenes.draw_planet],
        [_NIGHT, _VIOLET, _SEA, _DUSK],
    ),
    _Style(
        "horror|supernatural|zombie|slasher|monster",
        [scenes.draw_night_woods],
        [_HueRange(45, 15), _HueRange(130, 200)],
    ),
    _Style("western|ancient|canyon|desert", [scenes.draw_mesas], [_EMBER, _GOLD, _DUSK]),
    _Style("music|concert|theat|show", [scenes.draw_spotlights], [_ROSE, _VIOLET, _DUSK]),
    _Style(
        "crime|noir|gangster|heist|detective|dystopia",
        [scenes.draw_skyline],
        [_NIGHT, _GOLD, _EMBER],
    ),
    _Style(
        "city life|neighbourhood|square|market|shop|night|bar",
        [scenes.draw_skyline],
        [_DUSK, _ROSE, _SEA],
    ),
    _Style(
        "fantasy|fairy|castle|fort|historic|palace",
        [scenes.draw_castle],
        [_DUSK, _VIOLET, _LEAF, _GOLD],
    ),
    _Style("worship|church|temple|mosque|sacred", [scenes.draw_domes], [_GOLD, _DUSK, _SEA, _ROSE]),
    _Style(
        "museum|galler|bridge|court|librar",
        [scenes.draw_arches, scenes.draw_tiles],
        [_EMBER, _SEA, _GOLD, _ROSE],
    ),
    _Style(
        "beach|water|boat|aquarium|ferr|marina|pier",
        [scenes.draw_waves],
        [_SEA, _NIGHT, _HueRange(95, 250)],
    ),
    _Style(
        "mountain|viewpoint|hik|adventure|outdoor|ski", [scenes.draw_peaks], [_DUSK, _SEA, _LEAF]
    ),
    _Style("national|nature|forest", [scenes.draw_woods, scenes.draw_peaks], [_LEAF, _SEA]),
    _Style(
        "animat|anime|child|family|theme|fun|game",
        [scenes.draw_balloons],
        [_DUSK, _SEA, _ROSE, _LEAF],
    ),
    _Style("park|garden|zoo", [scenes.draw_garden], [_LEAF, _HueRange(110, 160), _GOLD]),
    _Style("landmark|monument|tower|sight", [scenes.draw_tower], [_DUSK, _SEA, _GOLD, _ROSE]),
    _Style("roman", [scenes.draw_overlapping_circles], [_ROSE, _VIOLET, _DUSK]),
    _Style(
        "action|superhero|war|sport|martial", [scenes.draw_rays], [_EMBER, _DUSK, _GOLD, _NIGHT]
    ),
    _Style("thriller|mystery|spy", [scenes.draw_rings], [_EMBER, _NIGHT, _HueRange(110, 210)]),
    _Style(
        "comedy|satire|parody|slapstick",
        [scenes.draw_tiles, scenes.draw_balloons],
        [_DUSK, _GOLD, _LEAF, _ROSE],
    ),
]
_DEFAULT_STYLE = _Style(
    "",
    [
        scenes.draw_doorway,
        scenes.draw_hills,
        scenes.draw_waves,
        scenes.draw_tiles,
        scenes.draw_garden,
    ],
    [_DUSK, _EMBER, _ROSE, _GOLD, _LEAF, _SEA, _NIGHT, _VIOLET],
)


@lru_cache(maxsize=4096)
def render_cover_svg(title: str, category_names: tuple[str, ...]) -> SafeString:
    """Return an SVG image that is a pure function of the arguments, and contains none of them."""
    rng = Random(title)
    styles = [style for style in map(_find_style, category_names[:_MAX_STYLE_CATEGORIES]) if style]
    style = rng.choice(styles or [_DEFAULT_STYLE])
    base_hues = rng.choice(style.hue_ranges)
    hues = _HueRange(
        light=base_hues.light + rng.randint(-_MAX_HUE_JITTER_DEGREES, _MAX_HUE_JITTER_DEGREES),
        dark=base_hues.dark + rng.randint(-_MAX_HUE_JITTER_DEGREES, _MAX_HUE_JITTER_DEGREES),
    )
    draw_scene = rng.choice(style.scenes)
    paths = [{"colour": _format_colour(tone, hues), "data": data} for tone, data in draw_scene(rng)]
    return render_fragment("partials/cover.svg", paths=paths)


@lru_cache(maxsize=1024)
def _find_style(category_name: str) -> _Style | None:
    for style in _STYLES:
        if re.search(rf"\b(?:{style.category_pattern})", category_name, re.IGNORECASE):
            return style
    return None


def _format_colour(tone: float, hues: _HueRange) -> str:
    """Return the CSS colour of `tone`: light at 0, dark at 1, and most saturated between."""
    lightness = 0.94 - 0.71 * tone
    chroma = 0.055 + 0.085 * sin(pi * tone**0.85)
    hue = hues.light + (hues.dark - hues.light) * tone
    return f"oklch({lightness:.2f} {chroma:.2f} {hue:.0f})"
