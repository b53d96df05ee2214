"""Faceted browsing: filtering a catalogue, and counting the items under each further filter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from django.db.models import Count, F
from django.db.models.functions import Substr

from reviewsite.catalogue.count_cache import get_cached_count
from reviewsite.catalogue.models import (
    Attribute,
    AttributeType,
    Catalogue,
    Category,
    Item,
    ItemAttribute,
)
from reviewsite.catalogue.querysets import ItemQuerySet, build_min_average_filter

MIN_AVERAGE_CHOICES = (4.5, 4.0, 3.5, 3.0)
MAX_VALUES_PER_FACET = 60
"""Less frequent values of an attribute type are reached by search."""
MAX_CATEGORY_CHOICES = 300
_MIN_CACHED_TOTAL = 10_000
"""A plain COUNT is fast, and pagination depends on it, so it stays exact up to this size."""


class FacetCount[T](NamedTuple):
    value: T
    item_count: int


class Facets(NamedTuple):
    """The choices of each facet, counted with every filter applied except that facet's own."""

    categories: list[FacetCount[Category]]
    decades: list[FacetCount[int]]
    min_averages: list[FacetCount[float]]
    attributes: dict[AttributeType, list[FacetCount[Attribute]]]


@dataclass(frozen=True)
class ItemFilter:
    """A conjunction of filters on a catalogue's published items. Hashable, for cache keys."""

    catalogue: Catalogue
    category: Category | None = None
    attributes: tuple[Attribute, ...] = ()
    decade: int | None = None
    min_average: float | None = None
    item_ids: tuple[int, ...] | None = None
    """The results of a search, if there was one."""

    @property
    def is_unfiltered(self) -> bool:
        return self == ItemFilter(self.catalogue)

    def with_attribute(self, attribute_type: AttributeType, attribute: Attribute | None) -> Self:
        """Return a copy whose filter on `attribute_type` is `attribute`, or absent if `None`."""
        attributes = [other for other in self.attributes if other.type_id != attribute_type.id]
        if attribute:
            attributes.append(attribute)
        return replace(self, attributes=tuple(sorted(attributes, key=lambda value: value.id)))

    def get_queryset(self) -> ItemQuerySet:
        # An attribute implies its catalogue. Given both conditions, SQLite would use the less
        # selective index, on the catalogue.
        items = (Item.objects if self.attributes else self.catalogue.items).published()
        if self.item_ids is not None:
            items = items.filter(id__in=self.item_ids)
        if self.category:
            items = items.in_categories([self.category])
        for attribute in self.attributes:
            items = items.filter(item_attributes__attribute=attribute)
        if self.decade is not None:
            items = items.filter(year__range=(self.decade, self.decade + 9))
        if self.min_average:
            items = items.filter(build_min_average_filter(self.min_average))
        return items

    def get_item_count(self) -> int:
        return get_cached_count(
            self.catalogue,
            ("item_count", self),
            lambda: self.get_queryset().count(),
            int,
            min_item_count=_MIN_CACHED_TOTAL,
        )

    def get_facets(self, item_count: int) -> Facets:
        """Return `count_facets()`, cached while the filter still matches `item_count` items."""
        return get_cached_count(
            self.catalogue, ("facets", self, item_count), self.count_facets, lambda _: item_count
        )

    def count_facets(self) -> Facets:
        facet_types = self.catalogue.attribute_types.filter(is_facet=True)
        return Facets(
            categories=self.get_child_category_counts(),
            decades=replace(self, decade=None)._count_decades(),
            min_averages=replace(self, min_average=None)._count_min_averages(),
            attributes={
                facet_type: self.with_attribute(facet_type, None)._get_attribute_counts(facet_type)
                for facet_type in facet_types
            },
        )

    def get_child_category_counts(self) -> list[FacetCount[Category]]:
        """Return the non-empty children of `category`, or the roots, by descending count."""
        return get_cached_count(
            self.catalogue, ("categories", self), self._count_child_categories, _sum_item_counts
        )

    def _get_attribute_counts(self, attribute_type: AttributeType) -> list[FacetCount[Attribute]]:
        return get_cached_count(
            self.catalogue,
            ("attributes", self, attribute_type),
            partial(self._count_attributes, attribute_type),
            _sum_item_counts,
        )

    def _count_decades(self) -> list[FacetCount[int]]:
        dated_items = self.get_queryset().exclude(year=None)
        rows = dated_items.values_list(F("year") / 10 * 10).annotate(item_count=Count("id"))
        return sorted((FacetCount(decade, count) for decade, count in rows), reverse=True)

    def _count_min_averages(self) -> list[FacetCount[float]]:
        aggregates = {
            str(min_average): Count("id", filter=build_min_average_filter(min_average))
            for min_average in MIN_AVERAGE_CHOICES
        }
        counts = self.get_queryset().aggregate(**aggregates)
        return [FacetCount(float(alias), count) for alias, count in counts.items() if count]

    def _count_child_categories(self) -> list[FacetCount[Category]]:
        parent_path = self.category.path if self.category else ""
        child_path = Substr("category__path", 1, len(parent_path) + Category.steplen)
        links = Item.categories.through.objects.filter(
            item__in=self.get_queryset().values("id"), category__path__startswith=parent_path
        )
        counts = dict(
            links.values_list(child_path).annotate(item_count=Count("item", distinct=True))
        )
        paths = sorted(counts.keys() - {parent_path}, key=lambda path: (-counts[path], path))
        children = self.catalogue.categories.filter(path__in=paths[:MAX_CATEGORY_CHOICES])
        return sorted(
            (FacetCount(child, counts[child.path]) for child in children),
            key=lambda choice: (-choice.item_count, choice.value.name),
        )

    def _count_attributes(self, attribute_type: AttributeType) -> list[FacetCount[Attribute]]:
        # "+ 0" stops SQLite from using the index on the type, with which it would test every
        # value of the type against every item.
        links = ItemAttribute.objects.alias(type_id=F("attribute__type") + 0).filter(
            item__in=self.get_queryset().values("id"), type_id=attribute_type.id
        )
        rows = (
            links.values_list("attribute", "attribute__value")
            .annotate(item_count=Count("id"))
            .order_by("-item_count", "attribute__value")
        )
        return [
            FacetCount(Attribute(id=attribute_id, type=attribute_type, value=value), item_count)
            for attribute_id, value, item_count in rows[:MAX_VALUES_PER_FACET]
        ]


def _sum_item_counts(choices: Sequence[FacetCount[Any]]) -> int:
    return sum(choice.item_count for choice in choices)
