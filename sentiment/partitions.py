"""Distributing pending reviews among workers. They are partitioned by id, with a lock for each."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db.models import Count, F, Max
from django.db.models.functions import Coalesce

from reviewsite.core.locks import acquire_lock
from reviewsite.core.queue.dispatch import ANALYSE_REVIEWS_TASK, enqueue_on_commit
from reviewsite.reviews.models import Review, ReviewQuerySet

PARTITION_COUNT = 32
LAST_MODIFIED = Coalesce("changed_at", "written_at")


@contextmanager
def claim_pending_reviews(target_count: int, *, wait: bool) -> Iterator[ReviewQuerySet]:
    """Lock free partitions until they hold `target_count` pending reviews, and yield those.

    The partition with the most recently modified review comes first. If `wait` is true and every
    partition is locked, block on the last one.
    """
    pending_reviews = Review.objects.pending().annotate(partition=F("id") % PARTITION_COUNT)
    partition_sizes = list(
        pending_reviews.values("partition")
        .annotate(review_count=Count("id"), last_modified=Max(LAST_MODIFIED))
        .order_by(F("last_modified").desc(nulls_last=True), "partition")
        .values_list("partition", "review_count")
    )
    claimed_partitions: list[int] = []
    claimed_count = 0
    with ExitStack() as locks:
        for position, (partition, review_count) in enumerate(partition_sizes, start=1):
            if claimed_count >= target_count:
                enqueue_on_commit(ANALYSE_REVIEWS_TASK)  # another worker can take the remainder
                break
            should_block = wait and not claimed_partitions and position == len(partition_sizes)
            if locks.enter_context(acquire_lock(f"reading-{partition}", wait=should_block)):
                claimed_partitions.append(partition)
                claimed_count += review_count
        yield pending_reviews.filter(partition__in=claimed_partitions)
