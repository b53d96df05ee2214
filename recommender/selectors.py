"""The recommender's read queries, other than those that load arrays for the engine."""

from collections import defaultdict
from collections.abc import Collection
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import QuerySet

from recommender.models import ModelSelection
from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Attribute, Catalogue, Category, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.snapshots.selections import SelectedModel

NEUTRAL_STARS = 3
CATEGORY_SHRINKAGE = 2
"""The number of neutral pseudo-ratings with which `get_category_ratings` sorts a category."""


class CategoryRating(NamedTuple):
    category: Category
    stars: float
    """The mean of the member's stated stars."""
    rating_count: int


def get_category_ratings(member: Member, catalogue: Catalogue) -> list[CategoryRating]:
    """Return the member's mean stars in each category and its ancestors, highest first.

    The sort key is shrunk towards `NEUTRAL_STARS`, so that a single rating does not come first.
    """
    ratings = member.reviews.not_hidden().filter(item__catalogue=catalogue).exclude(stars=None)
    lineages = Category.get_lineages(catalogue)
    item_stars_by_category: dict[Category, dict[int, float]] = defaultdict(dict)
    for item_id, stars, category_id in ratings.values_list("item_id", "stars", "item__categories"):
        for category in lineages.get(category_id, ()):
            item_stars_by_category[category][item_id] = stars or 0
    category_ratings = [
        CategoryRating(category, fmean(item_stars.values()), len(item_stars))
        for category, item_stars in item_stars_by_category.items()
    ]
    return sorted(category_ratings, key=_compute_shrunk_deviation, reverse=True)


def _compute_shrunk_deviation(rating: CategoryRating) -> float:
    total_deviation = (rating.stars - NEUTRAL_STARS) * rating.rating_count
    return total_deviation / (rating.rating_count + CATEGORY_SHRINKAGE)


def get_selected_models(catalogue: Catalogue) -> dict[str, SelectedModel]:
    """Return the models that staff selected, by job. A job that uses the default may be absent."""
    return {
        job: SelectedModel(job, name, options)
        for job, name, options in _list_model_selections(catalogue.id)
    }


@compiled_query
def _list_model_selections(catalogue_id: int) -> QuerySet[ModelSelection, tuple[str, str, str]]:
    selections = ModelSelection.objects.filter(catalogue=catalogue_id)
    return selections.values_list("job", "model", "options")


def filter_recommendable(items: ItemQuerySet, only_unreviewed: bool) -> ItemQuerySet:
    """Keep the `items` that may be recommended now, whatever was true at training time."""
    return items.published().unreviewed() if only_unreviewed else items.published()


def list_recommendable_items(item_ids: Collection[int], only_unreviewed: bool) -> list[Item]:
    """Return the items in `item_ids` that `filter_recommendable` keeps, without descriptions."""
    return _list_unreviewed_items(item_ids) if only_unreviewed else _list_published_items(item_ids)


@compiled_query
def _list_published_items(item_ids: Collection[int]) -> ItemQuerySet:
    items = Item.objects.filter(id__in=item_ids).defer("description")
    return filter_recommendable(items, only_unreviewed=False)


@compiled_query
def _list_unreviewed_items(item_ids: Collection[int]) -> ItemQuerySet:
    items = Item.objects.filter(id__in=item_ids).defer("description")
    return filter_recommendable(items, only_unreviewed=True)


@compiled_query
def list_item_titles(item_ids: Collection[int]) -> QuerySet[Item, tuple[int, str]]:
    """Select the id and title of each published item in `item_ids`."""
    return Item.objects.published().filter(id__in=item_ids).values_list("id", "title")


@compiled_query
def list_attribute_values(attribute_ids: Collection[int]) -> QuerySet[Attribute, Any]:
    """Select named rows with each attribute's id and value, and the slug and name of its type."""
    attributes = Attribute.objects.filter(id__in=attribute_ids)
    return attributes.values_list("id", "value", "type__slug", "type__name", named=True)


@compiled_query
def list_category_names(category_ids: Collection[int]) -> QuerySet[Category, tuple[int, str]]:
    """Select the id and name of each category in `category_ids`."""
    names: QuerySet[Category, tuple[int, str]] = Category.objects.values_list("id", "name")
    return names.filter(id__in=category_ids)
