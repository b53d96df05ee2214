from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from reviewsite.reviews.models import Review, Revision
from reviewsite.reviews.services.reviews import (
    delete_reviews,
    save_review,
    save_reviews,
    set_reviews_hidden,
)
from reviewsite.reviews.updates import ReviewState, ReviewUpdate
from tests.factories import create_item, create_member, create_review, rollback_database


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


def make_date(year):
    return datetime(year, 1, 1, tzinfo=UTC)


def test_second_save_updates_the_same_review(item, member):
    create_review(item, 3, "Fine.", member)
    create_review(item, 4, "Better than I thought.", member)
    assert Review.objects.values_list("stars", "version").get() == (4, 2)


def test_replaced_text_is_a_revision_until_the_review_is_deleted(item, member):
    create_review(item, 3, "Fine.", member)
    create_review(item, 4, "Good.", member)
    assert list(Revision.objects.values_list("stars", "text")) == [(3, "Fine.")]
    delete_reviews(Review.objects.all())
    assert not Revision.objects.exists()


def test_saving_only_stars_keeps_the_other_fields(item, member):
    create_review(item, 3, "Fine.", member, title="Well", is_spoiler=True)
    save_review(member, item, stars=5)
    row = Review.objects.values_list("stars", "title", "text", "is_spoiler").get()
    assert row == (5, "Well", "Fine.", True)
    assert not Revision.objects.exists()


def test_clearing_the_stars_of_a_bare_rating_deletes_it(item, member):
    create_review(item, 3, member=member)
    save_review(member, item, stars=None)
    assert not Review.objects.exists()


def test_only_a_review_with_text_is_pending_analysis(item):
    assert not create_review(item, 3).is_pending
    assert create_review(item, 3, "Fine.").is_pending


@given(st.permutations([(2001, 4), (2002, 5), (2003, 4)]), st.booleans())
def test_latest_update_wins_in_any_order(item, member, ratings, is_single_batch):
    updates = [
        ReviewUpdate(member.id, item.id, stars, date=make_date(year)) for year, stars in ratings
    ]
    with rollback_database():
        for batch in [updates] if is_single_batch else [[update] for update in updates]:
            save_reviews(batch)
        assert Review.objects.get().stars == 4


def test_member_can_edit_a_review_dated_in_the_future(item, member):
    save_reviews([ReviewUpdate(member.id, item.id, 1, date=make_date(2999))])
    assert create_review(item, 5, member=member).stars == 5


def test_query_count_of_a_save_does_not_grow_with_the_review_count(item):
    def count_save_queries():
        author = create_member()
        with CaptureQueriesContext(connection) as queries:
            save_review(author, item, stars=4, text="Good.")
        return len(queries)

    assert len({count_save_queries() for _ in range(20)}) == 1


WRITES = st.tuples(
    st.sampled_from(["save", "save", "delete", "hide", "restore"]),
    st.integers(0, 2),
    st.sampled_from([None, 0.5, 3.3333, 5]),
    st.sampled_from(["", "Good."]),
)


@given(st.lists(WRITES, max_size=12))
def test_item_totals_equal_a_recount_after_any_writes(item, writes):
    with rollback_database():
        members = [create_member() for _ in range(3)]
        for action, member_index, stars, text in writes:
            member = members[member_index]
            if action == "save":
                save_review(member, item, stars=stars, text=text)
            elif action == "delete":
                delete_reviews(member.reviews.all())
            else:
                set_reviews_hidden(member.reviews.all(), action == "hide")
        item.refresh_from_db()
        reviews = list(Review.objects.filter(is_hidden=False))
        ratings = [review.stars for review in reviews if review.stars]
        assert item.review_count == len(reviews)
        assert item.rating_count == len(ratings)
        assert item.star_points == pytest.approx(sum(ratings) * 10_000)


def test_review_state_keeps_its_stored_json_layout():
    state = ReviewState(4.5, "Title", "Text", is_spoiler=True, written_at=make_date(2020))
    stored_json = [4.5, "Title", "Text", True, "2020-01-01T00:00:00+00:00", None]
    assert state.to_json() == stored_json
    assert ReviewState.from_json(stored_json) == state
