"""Item lists and predictions, independent of any interface."""

import pytest
from django.core.paginator import Paginator

from recommender.recommendations import Recommender
from recommender.services.training import train_catalogue
from reviewsite.catalogue.filters import build_item_filter
from reviewsite.catalogue.models import Item
from reviewsite.listings.items import ItemList, ItemSort, count_facets
from reviewsite.listings.predictions import list_predictions
from reviewsite.reviews.services.watchlist import set_watchlisted
from tests.factories import create_item, create_review, create_two_genre_ratings


@pytest.fixture
def items(movie_catalogue, member):
    items = create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    create_review(items["Musical 1"], 5, member=member)
    return items


@pytest.mark.parametrize("sort", [None, *ItemSort])
@pytest.mark.parametrize("query", ["", "musical"])
def test_pages_concatenate_to_the_whole_list(items, movie_catalogue, member, sort, query):
    recommender = Recommender(movie_catalogue, member)
    item_list = ItemList(Item.objects.published(), sort=sort, query=query, recommender=recommender)
    paginated_items = [item for page in Paginator(item_list, 3) for item in page]
    assert paginated_items == item_list[:100]
    expected_titles = [title for title in items if query in title.lower()]
    assert sorted(item.title for item in paginated_items) == sorted(expected_titles)


def test_personal_sort_puts_rated_items_last_and_unexplained(items, movie_catalogue, member):
    recommender = Recommender(movie_catalogue, member)
    item_list = ItemList(Item.objects.published(), sort=ItemSort.PERSONAL, recommender=recommender)
    *recommended_entries, last_entry = item_list.get_entries(0, len(items))
    assert all(entry.explanation_text for entry in recommended_entries)
    assert last_entry.item == items["Musical 1"]
    assert last_entry.explanation_text == ""


def test_personal_sort_requires_a_recommender():
    with pytest.raises(ValueError, match="requires a recommender"):
        ItemList(Item.objects.none(), sort=ItemSort.PERSONAL)


def test_query_sorts_by_relevance_unless_a_sort_is_given(movie_catalogue):
    exact_match = create_item(movie_catalogue, "Heat")
    reviewed_match = create_item(movie_catalogue, "Body Heat")
    create_review(reviewed_match, 4)
    published_items = Item.objects.published()
    assert ItemList(published_items, query="heat")[:2] == [exact_match, reviewed_match]
    by_review_count = ItemList(published_items, query="heat", sort=ItemSort.MOST_REVIEWED)
    assert by_review_count[:2] == [reviewed_match, exact_match]


def test_facets_count_only_the_matches_of_a_query(items, movie_catalogue):
    counts = count_facets(build_item_filter(movie_catalogue), query="western")
    assert counts.item_count == 5
    assert [(row.value.name, row.item_count) for row in counts.facets.categories] == [
        ("Western", 5)
    ]


def test_predictions_keep_the_order_and_omit_unpublished_items(items, member):
    rated, watchlisted, unpublished = (items[f"Musical {number}"] for number in (1, 2, 3))
    set_watchlisted(member, watchlisted, True)
    Item.objects.filter(id=unpublished.id).update(is_published=False)
    predictions = list_predictions(member, [watchlisted.id, unpublished.id, rated.id])
    assert [prediction.item for prediction in predictions] == [watchlisted, rated]
    assert [prediction.member_stars for prediction in predictions] == [None, 5]
    assert [prediction.is_on_watchlist for prediction in predictions] == [True, False]
    assert predictions[0].predicted_stars > 4
