"""Queries that only the pages need."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, QuerySet

from recommender.models import Interest
from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import CITY_TYPE_SLUG
from reviewsite.catalogue.models import Attribute, Category, Item, ItemAttribute
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.reviews.models import Review, ReviewQuerySet

_LATEST_REVIEW_COUNT = 4
_LATEST_REVIEW_CANDIDATE_COUNT = 3 * _LATEST_REVIEW_COUNT


def has_simulated_members() -> bool:
    return bool(_list_one_simulated_member_id())


@compiled_query
def _list_one_simulated_member_id() -> QuerySet[Member, int]:
    return Member.objects.all().simulated().values_list("id", flat=True)[:1]


def has_published_items() -> bool:
    return bool(_list_one_published_item_id())


@compiled_query
def _list_one_published_item_id() -> QuerySet[Item, int]:
    return Item.objects.published().values_list("id", flat=True)[:1]


@compiled_query
def list_item_category_names(item_ids: Collection[int]) -> QuerySet[Any, tuple[int, str]]:
    """Return (item id, category name) rows, in the order that the categories were assigned."""
    links: QuerySet[Any] = Item.categories.through.objects.filter(item__in=item_ids)
    return links.order_by("id").values_list("item", "category__name")


def get_city_names(item_ids: Collection[int]) -> dict[int, str]:
    """Return the first city of each item that has one, by item id."""
    return dict(_list_cities_last_first(item_ids))


@compiled_query
def _list_cities_last_first(item_ids: Collection[int]) -> QuerySet[ItemAttribute, tuple[int, str]]:
    cities = ItemAttribute.objects.filter(item__in=item_ids, attribute__type__slug=CITY_TYPE_SLUG)
    return cities.reverse().values_list("item", "attribute__value")


def list_item_attributes(item: Item) -> list[Attribute]:
    """Return the attributes of `item` in order. Their URLs need no further query."""
    attributes = [link.attribute for link in _list_attribute_links(item.id)]
    for attribute in attributes:
        attribute.type.catalogue = item.catalogue
    return attributes


@compiled_query
def _list_attribute_links(item_id: int) -> QuerySet[ItemAttribute]:
    return ItemAttribute.objects.filter(item=item_id).select_related("attribute__type")


def list_interest_categories(member_id: int, catalogue_id: int) -> list[Category]:
    """Return the categories that the member picked during onboarding, in that order."""
    return [interest.category for interest in _list_interests(member_id, catalogue_id)]


@compiled_query
def _list_interests(member_id: int, catalogue_id: int) -> QuerySet[Interest]:
    interests = Interest.objects.filter(member=member_id, category__catalogue=catalogue_id)
    return interests.select_related("category").order_by("id")


@compiled_query
def list_text_review_ids(member_id: int, item_id: int) -> QuerySet[Review, int]:
    """Return the id of the member's review of the item, or no row unless it has text."""
    reviews = Review.objects.with_text().filter(member=member_id, item=item_id)
    return reviews.values_list("id", flat=True)


def list_latest_review_ids(excluded_item_ids: Collection[int]) -> list[int]:
    """Return the ids of the newest public reviews with text and no spoiler, one for each item."""
    review_id_by_item: dict[int, int] = {}
    for review_id, item_id in _list_latest_reviews(excluded_item_ids):
        review_id_by_item.setdefault(item_id, review_id)
    return list(review_id_by_item.values())[:_LATEST_REVIEW_COUNT]


@compiled_query
def _list_latest_reviews(excluded_item_ids: Collection[int]) -> QuerySet[Review, tuple[int, int]]:
    reviews = Review.objects.public().with_text().filter(is_spoiler=False, written_at__isnull=False)
    reviews = reviews.exclude(item__in=excluded_item_ids).order_by("-written_at")
    return reviews.values_list("id", "item")[:_LATEST_REVIEW_CANDIDATE_COUNT]


def list_top_categories(reviews: ReviewQuerySet, limit: int) -> list[tuple[Category, int]]:
    """Return (category, review count) for the `limit` categories with the most `reviews`."""
    categories = (
        Category.objects.filter(items__in=reviews.values("item"))
        .select_related("catalogue")
        .annotate(review_count=Count("items"))
        .order_by("-review_count", "name")
    )
    return [(category, category.review_count) for category in categories[:limit]]
