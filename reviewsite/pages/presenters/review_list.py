"""The state of an item page's review list: parsed from its URL, and written to its links."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.text import capfirst

from reviewsite.core.formatting import format_stars
from reviewsite.core.links import Bar, Link, build_bars
from reviewsite.listings.reviews import ItemReviewSelector, ReviewList, ReviewSort
from reviewsite.numeric.lru import LocalCache
from reviewsite.pages.presenters.menus import Menu, Toolbar
from reviewsite.reviews.statistics import count_by_stars
from sentiment.engine.aspect_summary import FeatureSummary

_SORT_LABELS = {
    ReviewSort.PERSONAL: "Closest to you",
    ReviewSort.MOST_HELPFUL: "Most helpful",
    ReviewSort.NEWEST: "Newest",
    ReviewSort.HIGHEST: "Highest stars",
    ReviewSort.LOWEST: "Lowest stars",
}
_DEFAULT_SORT = ReviewSort.PERSONAL
_MAX_FEATURE_CHOICES = 30

# Both are keyed on `Item.version`, which every change to an item's reviews increments.
_histogram_cache = LocalCache[dict[float, int]](2000)
_review_count_cache = LocalCache[int](2000)


@dataclass(frozen=True)
class ReviewListState:
    selector: ItemReviewSelector
    feature_labels: dict[str, str]
    """The features that can be filtered by: labels by key."""
    sort: ReviewSort
    stars: float | None
    feature: str | None

    @classmethod
    def from_parameters(cls, parameters: QueryDict, selector: ItemReviewSelector) -> Self:
        """Ignore the `parameters` whose values are not among the choices on the page."""
        feature_labels = _select_feature_labels(selector.profile.summary)
        star_choices = {f"{stars:g}": stars for stars in selector.item.catalogue.star_choices}
        sort = parameters.get("sort", "")
        feature = parameters.get("feature")
        return cls(
            selector=selector,
            feature_labels=feature_labels,
            sort=ReviewSort(sort) if sort in ReviewSort else _DEFAULT_SORT,
            stars=star_choices.get(parameters.get("stars", "")),
            feature=feature if feature in feature_labels else None,
        )

    @property
    def is_filtered(self) -> bool:
        return bool(self.stars or self.feature)

    def list_reviews(self, excluded_id: int | None) -> ReviewList:
        """Return the reviews with text, except `excluded_id`: the reader's, shown separately."""
        item = self.selector.item
        reviews = self.selector.select(
            item.reviews.not_hidden().with_text(),
            stars=self.stars,
            feature=self.feature,
            sort=self.sort,
        )
        if excluded_id is not None:
            reviews = reviews.exclude(id=excluded_id)
        if self.is_filtered:
            return ReviewList(reviews, self.selector.reader)
        cache_key = (item.id, item.version, excluded_id)
        get_count = partial(_review_count_cache.get_or_compute, cache_key, reviews.count)
        return ReviewList(reviews, self.selector.reader, get_count)

    def build_histogram(self) -> list[Bar]:
        """Return a bar for each step of the scale, linked to the reviews with those stars."""
        return build_bars(self._star_links)

    def build_toolbar(self) -> Toolbar:
        star_links = (
            replace(link, count=None) for link in reversed(self._star_links) if link.count
        )
        feature_links = (
            self._build_filter_link(label, replace(self, feature=key))
            for key, label in self.feature_labels.items()
        )
        menus = (Menu("Stars", tuple(star_links)), Menu("Topic", tuple(feature_links)))
        return Toolbar(
            filter_menus=[menu for menu in menus if menu.links],
            sort_menu=self._build_sort_menu(),
            removal_links=self._build_removal_links(),
        )

    @cached_property
    def _star_links(self) -> list[Link]:
        item = self.selector.item
        step = item.catalogue.star_step
        counts = _histogram_cache.get_or_compute(
            (item.id, item.version, step), lambda: count_by_stars(item.reviews.not_hidden(), step)
        )
        return [
            self._build_filter_link(format_stars(stars), replace(self, stars=stars), count)
            for stars, count in counts.items()
        ]

    def _build_sort_menu(self) -> Menu:
        labels = dict(_SORT_LABELS)
        if not self.selector.shared_features:  # the personal order is then the most helpful
            labels[ReviewSort.PERSONAL] = labels.pop(ReviewSort.MOST_HELPFUL)
        selected_sort = self.sort if self.sort in labels else _DEFAULT_SORT
        links = (
            Link(label, replace(self, sort=sort)._build_url(), is_selected=sort is selected_sort)
            for sort, label in labels.items()
        )
        return Menu("Sort", tuple(links))

    def _build_removal_links(self) -> list[Link]:
        links = []
        if self.stars:
            label = format_stars(self.stars)
            links.append(self._build_filter_link(label, replace(self, stars=None)))
        if self.feature:
            label = self.feature_labels[self.feature]
            links.append(self._build_filter_link(label, replace(self, feature=None)))
        return links

    def _build_filter_link(self, label: str, target: Self, count: int | None = None) -> Link:
        is_selected = target.stars == self.stars and target.feature == self.feature
        return Link(label, target._build_url(), count, is_selected)

    def _build_url(self) -> str:
        parameters = {
            "sort": None if self.sort is _DEFAULT_SORT else self.sort.value,
            "stars": f"{self.stars:g}" if self.stars else None,
            "feature": self.feature,
        }
        query_string = urlencode({name: value for name, value in parameters.items() if value})
        path = self.selector.item.get_absolute_url()
        return f"{path}?{query_string}#reviews" if query_string else f"{path}#reviews"


def _select_feature_labels(summary: FeatureSummary) -> dict[str, str]:
    """Return the labels of the most mentioned features in `summary`, by key."""
    features = sorted(
        {*summary.praised, *summary.criticised},
        key=lambda feature: (-feature.mention_count, feature.key),
    )
    return {feature.key: capfirst(feature.name) for feature in features[:_MAX_FEATURE_CHOICES]}
