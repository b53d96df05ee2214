"""Analysing pending reviews, and the incremental updates of the opinion dictionary."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import (
    delete_reviews,
    save_review,
    save_reviews,
    set_reviews_hidden,
)
from reviewsite.reviews.updates import ReviewUpdate
from sentiment import services
from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject
from sentiment.models import Analysis, LevelCount, WordCount
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import get_item_profile
from sentiment.services import analyse_pending_reviews
from sentiment.tasks import analyse_reviews
from tests.factories import create_item, create_member, create_review, rollback_database

TEXTS = [
    "",
    "The music is great.",
    "The music is dull, but the plot is great, great fun.",
    "Brave is not good.",
    "Je n'ai pas aimé ce film, il est très long et sans intérêt.",
]
ACTIONS = ["save"] * 4 + ["analyse"] * 3 + ["rate", "delete", "hide", "restore", "rename"]


@pytest.fixture
def item(movie_catalogue):
    return create_item(movie_catalogue, "Fargo")


def test_task_stores_opinions_and_counts_words_at_the_stated_rating(item):
    create_review(item, 4.5, "The acting is superb.")
    analyse_reviews()
    opinions = Analysis.objects.get().get_opinions()
    assert [(opinion.feature, opinion.word) for opinion in opinions] == [("act", "superb")]
    assert list(WordCount.objects.values_list("word", "level", "count")) == [("superb", 9, 1)]
    assert not Review.objects.pending().exists()


def test_inferred_ratings_are_not_counted_in_the_dictionary(item):
    create_review(item, None, "The acting is superb.")
    analyse_pending_reviews()
    assert not WordCount.objects.exists()


def test_edit_during_analysis_is_not_lost(item, member, monkeypatch):
    create_review(item, 5, "The acting is superb.", member)
    predict_ratings = services.predict_ratings

    def edit_then_predict(*args):
        monkeypatch.setattr(services, "predict_ratings", predict_ratings)
        create_review(item, 1, "The acting is awful.", member)
        return predict_ratings(*args)

    monkeypatch.setattr(services, "predict_ratings", edit_then_predict)
    assert analyse_pending_reviews() == 1
    assert list(WordCount.objects.values_list("word", "level")) == [("awful", 2)]


def test_query_count_per_review_does_not_grow_with_the_site(item):
    def count_queries_for_new_review():
        create_review(item, 4, "The acting is superb.")
        with CaptureQueriesContext(connection) as queries:
            analyse_pending_reviews()
        return len(queries)

    assert len({count_queries_for_new_review() for _ in range(15)}) == 1


def test_member_edit_is_analysed_before_an_import_backlog(item, member, monkeypatch):
    review = create_review(item, 4, member=member)
    save_reviews([ReviewUpdate(create_member().id, item.id, 3, text="Fine.") for _ in range(5)])
    create_review(item, 4, "Superb.", member)
    monkeypatch.setattr(services, "REVIEWS_PER_ROUND", 2)
    analyse_pending_reviews()
    assert Analysis.objects.order_by("id")[0].review == review


def rebuild_counts(catalogue):
    """Compute the dictionary and the item profiles from the reviews alone."""
    counts = {name: Counter() for name in ("words", "terms", "reviews", "features")}
    for review in Review.objects.filter(is_hidden=False).exclude(text=""):
        analysis = read("", review.text, Subject(review.item.title, catalogue.item_nouns))
        if review.stars and analysis.is_english:
            level = review.stars * 2
            counts["words"].update((term.word, level) for term in analysis.terms)
            counts["terms"][level] += len(analysis.terms)
            counts["reviews"][level] += 1
        counts["features"].update(
            {
                (review.item_id, opinion.feature, opinion.prior > 0)
                for opinion in analysis.opinions
                if opinion.feature not in ("", "_ITEM")
            }
        )
    return counts


def load_counts(catalogue):
    """Return the site's stored or cached counts, in the structure of `rebuild_counts`."""
    word_counts = Counter({(row.word, row.level): row.count for row in WordCount.objects.all()})
    assert all(word_counts.values())
    feature_counts = Counter()
    for item in Item.objects.all():
        summary = get_item_profile(item, OpinionResolver.for_catalogue(catalogue)).summary
        for feature in summary.praised + summary.criticised:
            feature_counts[item.id, feature.key, True] = feature.praise
            feature_counts[item.id, feature.key, False] = feature.criticism
    return {
        "words": word_counts,
        "terms": Counter(dict(LevelCount.objects.values_list("level", "term_count"))),
        "reviews": Counter(dict(LevelCount.objects.values_list("level", "review_count"))),
        "features": feature_counts,
    }


operation_strategy = st.tuples(
    st.sampled_from(ACTIONS),
    st.integers(0, 2),
    st.sampled_from([None, 1, 4.5]),
    st.sampled_from(TEXTS),
)


@given(st.lists(operation_strategy, min_size=5, max_size=25))
def test_dictionary_and_profiles_equal_a_rebuild_after_any_operations(
    movie_catalogue, item, operations
):
    with rollback_database():
        members = [create_member() for _ in range(3)]
        for action, member_index, stars, text in [*operations, ("analyse", 0, None, "")]:
            member = members[member_index]
            member_reviews = Review.objects.filter(member=member)
            match action:
                case "save":
                    save_review(member, item, stars=stars, text=text)
                case "rate":
                    save_review(member, item, stars=stars)
                case "delete":
                    delete_reviews(member_reviews)
                case "hide" | "restore":
                    set_reviews_hidden(member_reviews, action == "hide")
                case "rename":
                    title = "Brave" if member_index else "Fargo"
                    upsert_items(movie_catalogue, "test", [ItemDraft("Fargo", {"title": title})])
                case "analyse":
                    analyse_pending_reviews()
                    assert analyse_pending_reviews() == 0
                    assert load_counts(movie_catalogue) == rebuild_counts(movie_catalogue)
        assert Analysis.objects.count() == Review.objects.exclude(text="").count()
