"""The sections of `sitemap.xml`."""

from typing import Any

from django.contrib.sitemaps import Sitemap
from django.db.models import Exists, OuterRef, QuerySet

from reviewsite.catalogue.models import Attribute, Catalogue, Category, Item, ItemAttribute


class _QuerySetSitemap(Sitemap):  # type: ignore[type-arg]
    limit = 5000

    def __init__(self, queryset: QuerySet[Any]) -> None:
        self._queryset = queryset

    def items(self) -> QuerySet[Any]:
        return self._queryset.order_by("id")


_HAS_PUBLISHED_ITEM = Exists(
    ItemAttribute.objects.filter(attribute=OuterRef("id"), item__is_published=True)
)
_FACET_ATTRIBUTES = Attribute.objects.filter(_HAS_PUBLISHED_ITEM, type__is_facet=True)

SITEMAPS = {
    "catalogues": _QuerySetSitemap(Catalogue.objects.all()),
    "categories": _QuerySetSitemap(Category.objects.select_related("catalogue")),
    "names": _QuerySetSitemap(_FACET_ATTRIBUTES.select_related("type__catalogue")),
    "items": _QuerySetSitemap(Item.objects.published().for_cards()),
}
"""By section name, which is part of the section's URL."""
