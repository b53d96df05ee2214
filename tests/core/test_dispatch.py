import shutil

import pytest
from django.conf import settings

from reviewsite.celery import app
from reviewsite.reviews.models import Review
from tests.factories import create_item, create_review

QUEUE_DIRECTORY = settings.DATA_DIR / "queues"


@pytest.fixture
def commit_review(movie_catalogue, django_capture_on_commit_callbacks):
    """A function that saves a new review and runs its on-commit hooks. The queues start empty."""

    def commit_review():
        with django_capture_on_commit_callbacks(execute=True):
            create_review(create_item(movie_catalogue, "Fargo"), 4, "Good.")

    shutil.rmtree(QUEUE_DIRECTORY, ignore_errors=True)
    return commit_review


def test_saving_reviews_enqueues_one_deduplicated_analysis_task(commit_review):
    commit_review()
    commit_review()
    with app.connection_for_read() as connection:
        channel = connection.default_channel
        assert channel.basic_get("reading", no_ack=True).headers["task"] == "sentiment.read_reviews"
        assert channel.basic_get("reading", no_ack=True) is None


def test_saving_a_review_succeeds_when_the_broker_fails(commit_review, caplog):
    QUEUE_DIRECTORY.write_text("a file, where the broker needs a directory")
    try:
        commit_review()
    finally:
        QUEUE_DIRECTORY.unlink()
    assert Review.objects.pending().count() == 1
    assert "Could not enqueue" in caplog.text
