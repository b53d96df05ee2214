import pytest

from reviewsite.accounts.models import Member
from reviewsite.accounts.services import suspend_members
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.services.items import set_items_published
from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import (
    count_visible_reviews,
    get_reviewed_catalogues,
    get_visible_member,
    get_visible_review,
    get_watchlist,
    list_reviews_for_display,
)
from reviewsite.reviews.services.feedback import set_helpful_vote
from reviewsite.reviews.services.moderation import hide_reviews
from reviewsite.reviews.services.watchlist import set_watchlisted
from reviewsite.reviews.statistics import get_member_histogram
from tests.factories import create_item, create_member, create_review


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


@pytest.mark.parametrize(
    "take_down",
    [
        lambda: hide_reviews(Review.objects.all()),
        lambda: set_items_published(Item.objects.all(), False),
    ],
    ids=["hidden", "unpublished"],
)
def test_non_public_review_is_visible_only_to_its_author(item, member, take_down):
    review = create_review(item, 4, member=member)
    assert get_visible_review(review.id, None) == review
    assert count_visible_reviews(None) == count_visible_reviews(member) == 1
    take_down()
    assert get_visible_review(review.id, member) == review
    assert count_visible_reviews(member) == 1
    for viewer in (None, create_member()):
        assert get_visible_review(review.id, viewer) is None
        assert count_visible_reviews(viewer) == 0


def test_reviews_for_display_keep_their_order_and_the_viewers_votes(item, member):
    first = create_review(item, 4, "Good.")
    second = create_review(item, 2, "Dull.")
    set_helpful_vote(member, first, True)
    review_ids = [second.id, second.id + 1, first.id]
    reviews = list_reviews_for_display(review_ids, member)
    assert [(review, review.is_voted) for review in reviews] == [(second, False), (first, True)]
    assert not any(review.is_voted for review in list_reviews_for_display(review_ids, None))


def test_suspended_member_is_visible_only_with_a_public_review(item, member):
    assert get_visible_member(member.id) == member
    create_review(item, 4, member=member)
    suspend_members(Member.objects.all())
    assert get_visible_member(member.id) == member
    hide_reviews(Review.objects.all())
    assert get_visible_member(member.id) is None


def test_watchlist_has_published_items_with_the_last_added_first(movie_catalogue, member):
    items = [create_item(movie_catalogue, title) for title in ("Fargo", "Heat", "Brick")]
    for item in items:
        set_watchlisted(member, item, True)
    set_items_published(Item.objects.filter(title="Heat"), False)
    assert [item.title for item in get_watchlist(member)] == ["Brick", "Fargo"]


def test_member_histogram_uses_the_finest_step_of_its_catalogues(
    item, attraction_catalogue, member
):
    create_review(create_item(attraction_catalogue, "Petra"), 4, member=member)
    histogram = get_member_histogram(member, get_reviewed_catalogues(member))
    assert histogram == {1: 0, 2: 0, 3: 0, 4: 1, 5: 0}
    create_review(item, 2.5, member=member)
    histogram = get_member_histogram(member, get_reviewed_catalogues(member))
    assert len(histogram) == 10
    assert histogram == get_member_histogram(member)
