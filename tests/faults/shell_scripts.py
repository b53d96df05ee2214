"""Functions that `Deployment.run_shell_script` calls inside a site. Results must be JSON."""

import json
from collections import Counter
from itertools import chain
from pathlib import Path

from django.core.files import File
from django.db.models import Count, Sum
from django.test import Client

from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import POINTS_PER_STAR
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.reviews.models import Review
from reviewsite.transfer.services import create_upload
from sentiment.engine.dictionary import stars_to_level
from sentiment.inference import ReviewInput, read_document_batches
from sentiment.models import Analysis, LevelCount, WordCount
from sentiment.services import analyse_pending_reviews
from tests.factories import create_member


def create_sessions(count):
    """Create `count` logged-in members, and return (member id, session key) pairs."""
    sessions = []
    for index in range(count):
        member = create_member(f"client{index}")
        client = Client()
        client.force_login(member)
        sessions.append((member.id, client.cookies["sessionid"].value))
    return sessions


def upload_dataset(path, source):
    catalogue = Catalogue.objects.get(slug="movies")
    with Path(path).open("rb") as file:
        content = File(file, "data.zip")
        return create_upload(Member.objects.first(), content, catalogue, source=source).id


def drain_analysis_backlog():
    return analyse_pending_reviews()


def list_inconsistent_derived_data():
    """Return the names of the derived data sets that differ from a rebuild from the reviews."""
    expected = _rebuild_sentiment_data() | {"item totals": _rebuild_item_totals()}
    stored = {
        "word counts": {(row.word, row.level): row.count for row in WordCount.objects.all()},
        "term counts": dict(LevelCount.objects.values_list("level", "term_count")),
        "review counts": dict(LevelCount.objects.values_list("level", "review_count")),
        "opinions": [(row.review_id, json.dumps(row.opinions)) for row in Analysis.objects.all()],
        "item totals": Item.objects.values_list(
            "id", "review_count", "rating_count", "star_points"
        ),
    }
    return [name for name in stored if Counter(stored[name]) != Counter(expected[name])]


def _rebuild_sentiment_data():
    reviews = list(Review.objects.with_text())
    inputs = [ReviewInput(review.title, review.text, item_id=review.item_id) for review in reviews]
    batches = read_document_batches(Catalogue.objects.get(slug="movies"), inputs)
    word_counts = Counter()
    term_counts = Counter()
    review_counts = Counter()
    opinions = []
    for review, document in zip(reviews, chain.from_iterable(batches), strict=True):
        analysis = document.analysis
        opinions.append((review.id, json.dumps(analysis.opinions)))
        if review.stars and analysis.is_english:
            level = stars_to_level(review.stars)
            word_counts.update((term.word, level) for term in analysis.terms)
            term_counts[level] += len(analysis.terms)
            review_counts[level] += 1
    return {
        "word counts": word_counts,
        "term counts": term_counts,
        "review counts": review_counts,
        "opinions": opinions,
    }


def _rebuild_item_totals():
    items = Item.objects.annotate(
        expected_review_count=Count("reviews"),
        expected_rating_count=Count("reviews__stars"),
        star_sum=Sum("reviews__stars", default=0),
    )
    return [
        (
            item.id,
            item.expected_review_count,
            item.expected_rating_count,
            round(item.star_sum * POINTS_PER_STAR),
        )
        for item in items
    ]
