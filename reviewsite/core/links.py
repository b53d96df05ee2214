"""Labelled links with counts, as templates render them in menus and bar charts."""

from collections.abc import Iterable
from dataclasses import dataclass

_MIN_BAR_PERCENT = 3


@dataclass(frozen=True)
class Link:
    label: str
    url: str = ""
    count: int | None = None
    is_selected: bool = False


@dataclass(frozen=True)
class Bar:
    label: str
    url: str
    count: int
    is_selected: bool
    percent: int
    """The bar's length, relative to the longest in its chart."""


def build_bars(links: Iterable[Link]) -> list[Bar]:
    """Scale the counts of `links` to percentages of the largest. A nonzero bar stays visible."""
    links = list(links)
    max_count = max((link.count or 0 for link in links), default=0)
    return [
        Bar(
            label=link.label,
            url=link.url,
            count=link.count or 0,
            is_selected=link.is_selected,
            percent=max(round(100 * link.count / max_count), _MIN_BAR_PERCENT) if link.count else 0,
        )
        for link in links
    ]
