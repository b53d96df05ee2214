"""Template tags and filters for the public pages."""

from collections.abc import Hashable, Iterable
from functools import cache

from django import template
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from reviewsite.core.formatting import format_stars
from reviewsite.pages.fragments import render_cached_fragment
from reviewsite.pages.markdown import render_highlights
from reviewsite.pages.presenters.card_fragments import render_card, render_cover
from reviewsite.pages.presenters.reviews import render_review_body
from reviewsite.pages.presenters.stars import build_star_buttons
from sentiment.engine.aspect_opinions import FeatureOpinion

_ICON_SIZE_PIXELS = 18

register = template.Library()
register.filter(format_stars)
register.filter("highlight", render_highlights)
register.filter("star_buttons", build_star_buttons)
register.simple_tag(render_card, name="card")
register.simple_tag(render_cover, name="cover")
register.simple_tag(render_review_body, name="review_body")


@register.simple_tag
def include_cached(template_name: str, **values: Hashable | list[Hashable]) -> SafeString:
    """Like `{% include template_name with ... only %}`, but memoised on `values`.

    Lists become tuples. See `render_cached_fragment` for the other values that are allowed.
    """
    hashable_values = {
        name: tuple(value) if isinstance(value, list) else value for name, value in values.items()
    }
    return render_cached_fragment(template_name, **hashable_values)


@register.simple_tag(name="icon")
def render_icon(name: str) -> SafeString:
    """Return the Lucide icon `name` as inline SVG, hidden from assistive technology."""
    return _load_icon(name)


@cache
def _load_icon(name: str) -> SafeString:
    return SafeString(lucide(name, size=_ICON_SIZE_PIXELS, aria_hidden="true"))


@register.filter
def format_count(count: int) -> str:
    """Return `count` with thousands separators, several times faster than `floatformat:"0g"`."""
    return f"{count:,}"


@register.filter
def format_star_value(stars: float) -> str:
    """Return `stars` with at most one decimal place and no unit: "4", "3.8"."""
    return f"{round(stars, 1):g}"


@register.filter
def count_half_stars(stars: float) -> int:
    """Return `stars` as the nearest number of half stars, at least 1."""
    return max(int(2 * stars + 0.5), 1)


@register.filter
def deduplicate_opinions(opinions: Iterable[FeatureOpinion]) -> list[FeatureOpinion]:
    """Keep one opinion for each feature key and case-insensitive opinion text."""
    by_wording = {(opinion.key, opinion.opinion_text.lower()): opinion for opinion in opinions}
    return list(by_wording.values())


@register.filter
def strip_emphasis(phrase: str) -> str:
    """Remove the Markdown delimiters that fall between the words of `phrase`."""
    return " ".join(word.strip("*_[") or word for word in phrase.split())
