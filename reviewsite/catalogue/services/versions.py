"""Version counters, by which caches, training and review analysis detect a change."""

from functools import partial

from django.db import transaction
from django.db.models import F, QuerySet

from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.core.queue.dispatch import ANALYSE_REVIEWS_TASK, enqueue_on_commit


def increment_item_versions(items: QuerySet[Item], catalogue_id: int | None = None) -> None:
    """Invalidate the data derived from `items`, and their catalogues' cached counts.

    Passing their `catalogue_id` saves a query, and invalidates it even if `items` is empty.
    """
    _invalidate_counts(items, catalogue_id)
    items.update(version=F("version") + 1)


def mark_for_reanalysis(items: QuerySet[Item], catalogue_id: int | None = None) -> None:
    """Like `increment_item_versions`, but also have the reviews of `items` analysed again.

    Call it after a change to the names by which reviews refer to an item or its attributes.
    """
    _invalidate_counts(items, catalogue_id)
    if items.update(version=F("version") + 1, needs_reanalysis=True):
        enqueue_on_commit(ANALYSE_REVIEWS_TASK)


def invalidate_item_counts(items: QuerySet[Item]) -> None:
    """Invalidate the cached counts of each catalogue that has one of `items`."""
    for catalogue_id in items.order_by().values_list("catalogue_id", flat=True).distinct():
        invalidate_catalogue_counts(catalogue_id)


def invalidate_catalogue_counts(catalogue_id: int) -> None:
    """Increment `Catalogue.version`, which keys the count cache, after the transaction commits.

    Inside the transaction, the update would lock the catalogue's row after its items' rows, and
    could deadlock with a category edit, which locks them in the opposite order. If the increment
    is lost, the cached counts still expire.
    """
    transaction.on_commit(partial(_increment_catalogue_version, catalogue_id), robust=True)


def _invalidate_counts(items: QuerySet[Item], catalogue_id: int | None) -> None:
    if catalogue_id is None:
        invalidate_item_counts(items)
    else:
        invalidate_catalogue_counts(catalogue_id)


def _increment_catalogue_version(catalogue_id: int) -> None:
    Catalogue.objects.filter(id=catalogue_id).update(version=F("version") + 1)
