"""Named locks, and how the workers use them to share work."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from django.core.files.base import ContentFile
from django.db import connections

from recommender.tasks import run_training_stages
from reviewsite.core.locks import acquire_lock
from reviewsite.reviews.models import Review
from reviewsite.transfer.services import create_upload, process_uploads
from sentiment.partitions import PARTITION_COUNT, claim_pending_reviews
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review


@contextmanager
def acquire_in_other_thread(lock_name):
    """Try `lock_name` in a thread with its own connection, and yield whether it was acquired."""
    with ThreadPoolExecutor(1) as executor:
        stack = ExitStack()
        stack.callback(connections.close_all)
        try:
            yield executor.submit(stack.enter_context, acquire_lock(lock_name, wait=False)).result()
        finally:
            executor.submit(stack.close).result()


def test_lock_is_reentrant_and_exclusive_until_the_outermost_release(db):
    with acquire_lock("a"):
        with acquire_lock("a", wait=False) as acquired:
            assert acquired
        with acquire_in_other_thread("a") as acquired:
            assert not acquired
        with acquire_in_other_thread("b") as acquired:
            assert acquired
    with acquire_in_other_thread("a") as acquired:
        assert acquired


def test_training_skips_a_locked_catalogue(movie_catalogue, attraction_catalogue):
    create_item(movie_catalogue, "Fargo")
    create_item(attraction_catalogue, "Petra")
    with acquire_in_other_thread(f"training-{movie_catalogue.id}"):
        run_training_stages()
    assert not movie_catalogue.snapshots.exists()
    assert attraction_catalogue.snapshots.exists()


def test_analysis_skips_a_locked_partition(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    locked_review, *_ = (create_review(item, 4, "Good.") for _ in range(3))
    with acquire_in_other_thread(f"reading-{locked_review.id % PARTITION_COUNT}"):
        assert analyse_pending_reviews(wait=False) == 2
    assert list(Review.objects.pending()) == [locked_review]


def test_analysis_claims_only_the_newest_partitions_that_it_needs(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    reviews = [create_review(item, 4, "Good.") for _ in range(5)]
    with claim_pending_reviews(2, wait=False) as claimed_reviews:
        assert set(claimed_reviews) == set(reviews[3:])


def test_importing_skips_uploads_while_their_lock_is_held(member):
    upload = create_upload(member, ContentFile(b"nonsense", "history.csv"))
    with acquire_in_other_thread("importing-histories"):
        process_uploads()
    assert member.uploads.get().state == upload.State.READING
