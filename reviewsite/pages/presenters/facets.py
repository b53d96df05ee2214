"""The browse page's state: parsed from its URL, and written to the URLs of its facet links."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, Self
from urllib.parse import urlencode

from django.http import QueryDict

from reviewsite.catalogue.facets import MIN_AVERAGE_CHOICES, Facets, ItemFilter
from reviewsite.catalogue.filters import MAX_ATTRIBUTE_FILTERS, build_item_filter
from reviewsite.catalogue.models import Attribute, Catalogue, Category
from reviewsite.core.links import Link
from reviewsite.listings.items import ItemSort
from reviewsite.pages.http import parse_integers
from reviewsite.pages.presenters.menus import Menu, Toolbar

_SORT_LABELS = {
    ItemSort.MOST_REVIEWED: "Most reviewed",
    ItemSort.BEST_RATED: "Best rated",
    ItemSort.PERSONAL: "Best for you",
    ItemSort.NEWEST: "Newest",
    ItemSort.TITLE: "A to Z",
}
_DEFAULT_SORT = ItemSort.MOST_REVIEWED
_MIN_AVERAGES_BY_PARAMETER = {f"{average:g}": average for average in MIN_AVERAGE_CHOICES}
_MAX_YEAR = 9999


@dataclass(frozen=True)
class BrowseState:
    item_filter: ItemFilter
    sort: ItemSort
    path_attribute: Attribute | None
    """The attribute in the URL's path, on the page of a person or place."""

    @classmethod
    def from_parameters(
        cls,
        parameters: QueryDict,
        catalogue: Catalogue,
        *,
        path_category: Category | None = None,
        path_attribute: Attribute | None = None,
    ) -> Self:
        """Ignore malformed `parameters`, and raise `Http404` for a well-formed but unknown id."""
        category_ids = [] if path_category else parse_integers(parameters.getlist("category"))
        years = parse_integers(parameters.getlist("decade"))
        item_filter = build_item_filter(
            catalogue,
            category_id=next(iter(category_ids), None),
            attribute_ids=parse_integers(parameters.getlist("with"))[:MAX_ATTRIBUTE_FILTERS],
            decade=next((year for year in years if year <= _MAX_YEAR), None),
            min_average=_MIN_AVERAGES_BY_PARAMETER.get(parameters.get("rating", "")),
        )
        if path_category:
            item_filter = replace(item_filter, category=path_category)
        if path_attribute:
            attributes = sorted({path_attribute, *item_filter.attributes}, key=attrgetter("id"))
            item_filter = replace(item_filter, attributes=tuple(attributes))
        sort = parameters.get("sort", "")
        return cls(
            item_filter, ItemSort(sort) if sort in ItemSort else _DEFAULT_SORT, path_attribute
        )

    def build_breadcrumbs(self) -> list[Link]:
        """Return links to the top level and to each ancestor of the selected category."""
        item_filter = self.item_filter
        if item_filter.category is None:
            return []
        catalogue = item_filter.catalogue
        ancestors = catalogue.categories.filter(path__in=item_filter.category.lineage_paths[:-1])
        root_label = str(self.path_attribute or catalogue)
        return [
            self._build_link(root_label, replace(item_filter, category=None)),
            *(
                self._build_link(ancestor.name, replace(item_filter, category=ancestor))
                for ancestor in ancestors
            ),
        ]

    def build_category_links(self, facets: Facets) -> list[Link]:
        return [
            self._build_link(category.name, replace(self.item_filter, category=category), count)
            for category, count in facets.categories
        ]

    def build_toolbar(self, facets: Facets) -> Toolbar:
        sort_links = (
            Link(label, self._build_url(self.item_filter, sort), is_selected=sort is self.sort)
            for sort, label in _SORT_LABELS.items()
        )
        return Toolbar(
            filter_menus=[menu for menu in self._iter_filter_menus(facets) if menu.links],
            sort_menu=Menu("Sort", tuple(sort_links)),
            removal_links=self._build_removal_links(),
        )

    def _iter_filter_menus(self, facets: Facets) -> Iterator[Menu]:
        item_filter = self.item_filter
        decade_links = (
            self._build_link(f"{decade}s", replace(item_filter, decade=decade), count)
            for decade, count in facets.decades
        )
        yield Menu("Decade", tuple(decade_links))
        for attribute_type, attribute_counts in facets.attributes.items():
            if self.path_attribute and attribute_type == self.path_attribute.type:
                continue
            attribute_links = (
                self._build_link(
                    str(attribute), item_filter.with_attribute(attribute_type, attribute), count
                )
                for attribute, count in attribute_counts
            )
            yield Menu(attribute_type.name, tuple(attribute_links))
        rating_links = (
            self._build_link(
                _format_min_average(average), replace(item_filter, min_average=average), count
            )
            for average, count in facets.min_averages
        )
        yield Menu("Rating", tuple(rating_links))

    def _build_removal_links(self) -> list[Link]:
        item_filter = self.item_filter
        filters_by_label = {
            f"{attribute.type}: {attribute}": item_filter.with_attribute(attribute.type, None)
            for attribute in item_filter.attributes
            if attribute != self.path_attribute
        }
        if item_filter.decade is not None:
            filters_by_label[f"{item_filter.decade}s"] = replace(item_filter, decade=None)
        if item_filter.min_average:
            label = _format_min_average(item_filter.min_average)
            filters_by_label[label] = replace(item_filter, min_average=None)
        return [self._build_link(label, target) for label, target in filters_by_label.items()]

    def _build_link(self, label: str, target: ItemFilter, count: int | None = None) -> Link:
        url = self._build_url(target, self.sort)
        return Link(label, url, count, is_selected=target == self.item_filter)

    def _build_url(self, item_filter: ItemFilter, sort: ItemSort) -> str:
        """Put `path_attribute`, or else the category, in the path, and the rest in the query."""
        category = item_filter.category
        attribute_ids = [
            attribute.id for attribute in item_filter.attributes if attribute != self.path_attribute
        ]
        parameters: dict[str, Any] = {
            "category": category.id if category and self.path_attribute else None,
            "with": attribute_ids or None,
            "decade": item_filter.decade,
            "rating": item_filter.min_average and f"{item_filter.min_average:g}",
            "sort": None if sort is _DEFAULT_SORT else sort.value,
        }
        query_string = urlencode(
            {name: value for name, value in parameters.items() if value is not None}, doseq=True
        )
        path = (self.path_attribute or category or item_filter.catalogue).get_absolute_url()
        return f"{path}?{query_string}" if query_string else path


def _format_min_average(average: float) -> str:
    return f"{average:g} stars and up"
