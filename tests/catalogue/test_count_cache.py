from types import SimpleNamespace

import pytest

from reviewsite.catalogue import count_cache
from reviewsite.catalogue.facets import ItemFilter
from reviewsite.catalogue.models import Catalogue, Category, Item
from reviewsite.catalogue.services.categories import delete_category
from reviewsite.catalogue.services.items import (
    remove_items_from_categories,
    save_item,
    set_items_published,
)
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.items import delete_items, merge_items
from reviewsite.reviews.services.moderation import hide_reviews, purge_reviews
from tests.factories import create_item, create_review


@pytest.fixture
def clock(monkeypatch):
    """The cache's clock, which stands still until a test sets `seconds`."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(count_cache, "time", clock)
    return clock


@pytest.fixture
def items(movie_catalogue, clock, monkeypatch):
    """Two items in one category, which are enough for its count to be cached."""
    monkeypatch.setattr(count_cache, "MIN_CACHED_ITEM_COUNT", 2)
    return [create_item(movie_catalogue, title, ["Silent"]) for title in ("Greed", "Sunrise")]


def load_catalogue():
    """Load the catalogue with its current version, as each request does."""
    return Catalogue.objects.get(slug="movies")


def count_category_items():
    choices = ItemFilter(load_catalogue()).get_child_category_counts()
    return sum(choice.item_count for choice in choices)


def unpublish_without_service(item):
    Item.objects.filter(id=item.id).update(is_published=False)


def test_large_count_is_cached_until_it_expires(items, clock):
    assert count_category_items() == 2
    unpublish_without_service(items[0])
    clock.seconds = count_cache.TTL_SECONDS - 1
    assert count_category_items() == 2
    clock.seconds = count_cache.TTL_SECONDS
    assert count_category_items() == 1


def test_small_count_is_never_cached(items):
    unpublish_without_service(items[0])
    assert count_category_items() == 1
    unpublish_without_service(items[1])
    assert count_category_items() == 0


def test_cache_hit_makes_no_query(items, django_assert_num_queries):
    item_filter = ItemFilter(load_catalogue())
    facets = item_filter.get_facets(item_count=2)
    with django_assert_num_queries(0):
        assert item_filter.get_facets(item_count=2) == facets


def select_one(item):
    return Item.objects.filter(id=item.id)


WRITES = {
    "import": (lambda item, _: create_item(item.catalogue, "Wings", ["Silent"]), 3),
    "edit": (lambda item, _: save_item(item, {}, category_ids=[]), 1),
    "unpublish": (lambda item, _: set_items_published(select_one(item), False), 1),
    "uncategorise": (
        lambda item, _: remove_items_from_categories(select_one(item), [item.categories.get().id]),
        1,
    ),
    "merge": (merge_items, 1),
    "delete": (lambda item, _: delete_items(select_one(item)), 1),
    "delete_category": (lambda *_: delete_category(Category.objects.get(), None), 0),
}


@pytest.mark.parametrize(("write", "expected_count"), WRITES.values(), ids=WRITES)
def test_committed_write_invalidates_the_cache(
    items, write, expected_count, django_capture_on_commit_callbacks
):
    assert count_category_items() == 2
    with django_capture_on_commit_callbacks(execute=True):
        write(*items)
    assert count_category_items() == expected_count


@pytest.mark.parametrize("moderate", [hide_reviews, purge_reviews])
def test_moderation_increments_the_catalogue_version_but_reviewing_does_not(
    items, moderate, django_capture_on_commit_callbacks
):
    initial_version = load_catalogue().version
    with django_capture_on_commit_callbacks(execute=True):
        create_review(items[0], 4)
    assert load_catalogue().version == initial_version
    with django_capture_on_commit_callbacks(execute=True):
        moderate(Review.objects.all())
    assert load_catalogue().version > initial_version


def test_write_to_another_catalogue_keeps_the_cache(
    items, attraction_catalogue, django_capture_on_commit_callbacks
):
    assert count_category_items() == 2
    unpublish_without_service(items[0])
    with django_capture_on_commit_callbacks(execute=True):
        create_item(attraction_catalogue, "Petra")
    assert count_category_items() == 2
