"""QuerySets of the catalogue's models."""

import math
from collections.abc import Iterable, Sequence
from typing import Self

from django.db import models
from django.db.models import Case, F, Q, When
from django.db.models.functions import Abs, Cast, Least

from reviewsite.catalogue.constants import (
    CITY_TYPE_SLUG,
    MIN_RATINGS_FOR_AVERAGE,
    POINTS_PER_STAR,
)
from reviewsite.core.exceptions import InputError

# Lazy, because `models` imports this module.
lazy from reviewsite.catalogue.models import Catalogue, Category, Item, ItemAttribute

NEARBY_RADIUS_KM = 10
_KM_PER_DEGREE = 111.2
_PRIOR_RATING_COUNT = 5
_PRIOR_STARS = 3.0


def order_by_ids[M: models.Model](instances: Iterable[M], ids: Iterable[int]) -> list[M]:
    """Return `instances` in the order of `ids`, skipping any id that none of them has."""
    instances_by_id = {instance.pk: instance for instance in instances}
    return [instances_by_id[pk] for pk in ids if pk in instances_by_id]


def build_min_average_filter(min_average: float) -> Q:
    """Match items whose average, rounded to one decimal as displayed, is at least `min_average`."""
    min_points_per_rating = round((min_average - 0.05) * POINTS_PER_STAR)
    min_points = Cast("rating_count", models.BigIntegerField()) * min_points_per_rating
    return Q(rating_count__gte=MIN_RATINGS_FOR_AVERAGE, star_points__gte=min_points)


class CatalogueQuerySet(models.QuerySet["Catalogue"]):
    def get_by_slug(self, slug: str) -> Catalogue:
        """Return the catalogue with `slug`, or raise an `InputError` that lists the valid slugs."""
        if catalogue := self.filter(slug=slug).first():
            return catalogue
        valid_slugs = ", ".join(self.values_list("slug", flat=True))
        raise InputError(f"There is no catalogue {slug!r}. Choose from: {valid_slugs}.")


class ItemQuerySet(models.QuerySet["Item"]):
    def published(self) -> Self:
        return self.filter(is_published=True)

    def unreviewed(self) -> Self:
        return self.filter(review_count=0)

    def in_categories(self, categories: Iterable[Category]) -> Self:
        """Filter to the items in any of `categories` or their descendants."""
        in_subtrees = Q(pk__in=[])
        for category in categories:
            in_subtrees |= Q(path__startswith=category.path)
        links = Item.categories.through.objects.filter(
            category__in=Category.objects.filter(in_subtrees)
        )
        return self.filter(id__in=links.values("item_id"))

    def near(self, item: Item, radius_km: float = NEARBY_RADIUS_KM) -> Self:
        """Filter to the items within `radius_km` of `item`, by the equirectangular approximation.

        If `item` has no coordinates, filter to the items in its city.
        """
        if item.latitude is None or item.longitude is None:
            cities = item.item_attributes.filter(attribute__type__slug=CITY_TYPE_SLUG)
            links = ItemAttribute.objects.filter(attribute__in=cities.values("attribute"))
            return self.filter(id__in=links.values("item"))
        delta_y = F("latitude") - item.latitude
        longitude_delta = Abs(F("longitude") - item.longitude)
        wrapped_delta = Least(longitude_delta, 360 - longitude_delta)
        delta_x = wrapped_delta * math.cos(math.radians(item.latitude))
        return self.alias(squared_distance=delta_y * delta_y + delta_x * delta_x).filter(
            squared_distance__lte=(radius_km / _KM_PER_DEGREE) ** 2
        )

    def with_search_keys(self, search_keys: Sequence[str]) -> Self:
        """Filter by `search_keys`, ordered by the index of the key and then by review count."""
        key_index = Case(
            *(When(search_key=key, then=index) for index, key in enumerate(search_keys)), default=0
        )
        return self.filter(search_key__in=search_keys).order_by(key_index, "-review_count", "id")

    def list_by_ids(self, ids: Sequence[int]) -> list[Item]:
        """Fetch the items with `ids`, in that order."""
        return order_by_ids(self.in_bulk(ids).values(), ids)

    def most_reviewed(self) -> Self:
        return self.order_by("-review_count", "id")

    def best_rated(self) -> Self:
        """Order by the Bayesian average, which shrinks a mean of few ratings towards a prior."""
        prior_points = _PRIOR_RATING_COUNT * _PRIOR_STARS * POINTS_PER_STAR
        average = (F("star_points") + prior_points) / (F("rating_count") + _PRIOR_RATING_COUNT)
        return self.order_by(average.desc(), "id")

    def newest(self) -> Self:
        """Order by descending year, and then by most recently added."""
        return self.order_by(F("year").desc(nulls_last=True), "-id")

    def alphabetical(self) -> Self:
        return self.order_by("search_key", "id")

    def for_cards(self) -> Self:
        """Load what an item card displays: the catalogue, but not the description."""
        return self.select_related("catalogue").defer("description")
