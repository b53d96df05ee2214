from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.services.feedback import set_dismissed
from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import Review, Revision
from reviewsite.reviews.services.feedback import report_review, set_helpful_vote
from reviewsite.reviews.services.items import merge_items
from reviewsite.reviews.services.reviews import save_reviews, set_reviews_hidden
from reviewsite.reviews.services.watchlist import set_watchlisted
from reviewsite.reviews.updates import ReviewUpdate
from sentiment.models import Analysis, WordCount
from sentiment.services import analyse_pending_reviews
from tests.commands import run_command
from tests.factories import create_item, create_member, create_review, rollback_database
from tests.staff.client import run_admin_action


@pytest.fixture
def target(movie_catalogue):
    return create_item(movie_catalogue, "The Matrix", ["Action"], director=["Lana Wachowski"])


@pytest.fixture
def source(movie_catalogue, target):
    """A duplicate of `target`, with a higher id."""
    return create_item(
        movie_catalogue, "Matrix, The", ["Action", "Sci-Fi"], {"year": 1999}, cast=["Keanu Reeves"]
    )


def test_duplicates_are_listed_and_confirmation_counts_shared_reviewers(
    source, target, movie_catalogue, curator, member
):
    create_item(movie_catalogue, "Heat")
    changelist = curator.get("/admin/catalogue/item/?state=duplicates").context["cl"]
    assert set(changelist.result_list) == {source, target}
    for item in (source, target):
        create_review(item, 4, member=member)
    response = run_admin_action(curator, "merge", source, target)
    assert "reviewed more than one of them: 1." in response.text
    assert Item.objects.count() == 3


def test_merge_moves_related_rows_and_redirects_the_source_url(
    source, target, curator, client, member
):
    set_helpful_vote(member, create_review(source, 5, "The fights are great."), True)
    set_watchlisted(member, source, True)
    set_dismissed(member, source, True)
    run_admin_action(curator, "merge", source, target, kept=target.id)

    item = Item.objects.get()
    assert item == target
    assert item.year == 1999
    assert item.categories.count() == item.item_attributes.count() == 2
    assert item.rating_count == item.reviews.get().helpful_count == 1
    assert member.watchlist_entries.get().item == member.dismissals.get().item == item

    response = client.get(source.get_absolute_url())
    assert (response.status_code, response.url) == (301, target.get_absolute_url())
    client.post(f"{source.get_absolute_url()}review/", {"text": "Begun before the merge."})
    assert item.reviews.count() == 2


def test_shared_reviewer_keeps_their_text_latest_stars_and_all_votes(source, target, member):
    text_review = create_review(source, 2, "Words.", member)
    bare_rating = create_review(target, 5, member=member)
    voter_on_both = create_member()
    voter_on_one = create_member()
    set_helpful_vote(voter_on_both, text_review, True)
    set_helpful_vote(voter_on_both, bare_rating, True)
    set_helpful_vote(voter_on_one, bare_rating, True)
    report_review(voter_on_one, bare_rating, "spam")

    merge_items(target, source)
    review = Review.objects.get()
    assert (review.stars, review.text, review.helpful_count) == (5, "Words.", 2)
    assert review.reports.count() == 1


def test_three_way_merge_keeps_the_latest_stars_and_every_description(movie_catalogue, member):
    items = []
    for title, stars, text, month in [("A", 2, "Words.", 1), ("B", 5, "", 3), ("C", 1, "", 2)]:
        item = create_item(movie_catalogue, title, fields={"description": title})
        date = datetime(2020, month, 1, tzinfo=UTC)
        save_reviews([ReviewUpdate(member.id, item.id, stars, text=text, date=date)])
        items.append(item)
    merge_items(*items)
    assert Review.objects.values_list("stars", "text").get() == (5, "Words.")
    assert Item.objects.get().description.split() == ["A", "B", "C"]


def test_reimport_does_not_undo_a_merge(movie_catalogue, tmp_path):
    (tmp_path / "items.csv").write_text("item,title\n1,Heat\n2,Heat!\n")
    (tmp_path / "reviews.csv").write_text("user,item,rating\na,1,4\nb,2,5\n")
    run_command("import_data", tmp_path, "--catalogue=movies")
    merge_items(*Item.objects.order_by("id"))
    (tmp_path / "reviews.csv").write_text("user,item,rating\na,1,4\nb,2,5\nc,2,3\n")
    run_command("import_data", tmp_path, "--catalogue=movies")
    assert list(Item.objects.values_list("title", "rating_count")) == [("Heat", 3)]


def test_invalid_merges_are_rejected_with_a_reason(source, target, attraction_catalogue, curator):
    assert "from 2 to" in run_admin_action(curator, "merge", source).text
    attraction = create_item(attraction_catalogue, "Petra")
    assert "one catalogue" in run_admin_action(curator, "merge", source, attraction).text
    run_admin_action(curator, "unpublish", target)
    response = run_admin_action(curator, "merge", source, target, kept=target.id)
    assert "is not published" in response.text
    assert Item.objects.count() == 3


REVIEW_WRITES = st.tuples(
    st.integers(0, 2),
    st.integers(0, 1),
    st.sampled_from([1.0, 5.0]),
    st.sampled_from(["", "The plot is dull.", "The music is great.", "Superb acting."]),
    st.sampled_from([None, datetime(2020, 1, 1, tzinfo=UTC), datetime(2021, 1, 1, tzinfo=UTC)]),
    st.booleans(),
)


def get_all_texts():
    """Return `(member id, text)` for every review that has text, and for every revision."""
    review_texts = Review.objects.exclude(text="").values_list("member", "text")
    return {*review_texts, *Revision.objects.values_list("review__member", "text")}


@given(st.lists(REVIEW_WRITES, max_size=8))
def test_any_merge_loses_no_text_and_keeps_totals_and_dictionary_exact(source, target, writes):
    with rollback_database():
        members = [create_member() for _ in range(3)]
        items = [source, target]
        for member_index, item_index, stars, text, date, is_hidden in writes:
            member = members[member_index]
            item = items[item_index]
            save_reviews([ReviewUpdate(member.id, item.id, stars, text=text, date=date)])
            set_reviews_hidden(member.reviews.filter(item=item), is_hidden)
        analyse_pending_reviews()
        initial_texts = get_all_texts()
        initial_public_texts = set(Review.objects.not_hidden().values_list("member", "text"))

        merge_items(*Item.objects.order_by("id"))
        analyse_pending_reviews()

        reviews = Review.objects.not_hidden()
        merged_item = Item.objects.get()
        assert get_all_texts() == initial_texts
        assert set(reviews.values_list("member", "text")) <= initial_public_texts
        assert merged_item.rating_count == len(reviews)
        assert merged_item.star_points == sum(review.stars for review in reviews) * 10_000
        assert Analysis.objects.exclude(level=0).count() == reviews.with_text().count()
        dictionary_stars = {word_count.level / 2 for word_count in WordCount.objects.all()}
        assert dictionary_stars == {review.stars for review in reviews.with_text()}
