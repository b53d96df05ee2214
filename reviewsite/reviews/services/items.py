"""Merging and deleting items. These are here, above the catalogue, because they write reviews."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import Count, F, QuerySet

from reviewsite.catalogue.images import delete_picture_on_commit
from reviewsite.catalogue.models import Item, ItemAlias
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.services.versions import invalidate_item_counts, mark_for_reanalysis
from reviewsite.core.db.relations import reassign_related
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Review, WatchlistEntry
from reviewsite.reviews.services.reviews import delete_reviews, lock_items, recompute_item_totals

_BACKFILLED_FIELDS = ("year", "picture", "imdb_id", "tmdb_id")
_MIN_DATETIME = datetime.min.replace(tzinfo=UTC)


def get_shared_reviewer_ids(items: Iterable[Item]) -> QuerySet[Review, Any]:
    """Return a subquery of the members who reviewed more than one of `items`."""
    reviewers = Review.objects.filter(item__in=items).values("member")
    return reviewers.annotate(review_count=Count("id")).filter(review_count__gt=1).values("member")


@transaction.atomic
def merge_items(target: Item, *sources: Item) -> None:
    """Move every related row of `sources` to `target`, fill its empty fields, and delete them."""
    items = [target, *sources]
    lock_items(item.id for item in items)
    conflicting_reviews = Review.objects.filter(
        item__in=items, member__in=get_shared_reviewer_ids(items)
    ).order_by("member", "id")
    for _member_id, reviews in groupby(conflicting_reviews, key=lambda review: review.member_id):
        _merge_reviews(list(reviews))
    for source in sources:
        # Reload the target, which the previous source may have changed.
        _merge_item(source, Item.objects.get(id=target.id))
    WatchlistEntry.objects.filter(item=target, member__in=target.reviews.values("member")).delete()
    recompute_item_totals(target)
    mark_for_reanalysis(Item.objects.filter(id=target.id))


@transaction.atomic
def delete_items(items: ItemQuerySet) -> None:
    """Delete `items` with their reviews and pictures."""
    invalidate_item_counts(items)
    delete_reviews(Review.objects.filter(item__in=items))
    for picture_name in items.values_list("picture", flat=True):
        delete_picture_on_commit(picture_name)
    items.delete()


def _merge_item(source: Item, target: Item) -> None:
    if source.catalogue_id != target.catalogue_id:
        raise InputError("Only items of one catalogue can be merged.")
    if source.is_published and not target.is_published:
        raise InputError(f"{target} is not published. Publish it first, or keep the other.")
    reassign_related(source, target)
    ItemAlias.objects.create(
        item=target, slug=source.slug, source=source.source, source_id=source.source_id
    )

    empty_fields = [name for name in _BACKFILLED_FIELDS if not getattr(target, name)]
    if target.latitude is None or target.longitude is None:
        empty_fields += ["latitude", "longitude"]
    updates = {name: getattr(source, name) for name in empty_fields}
    if source.description not in target.description:
        updates["description"] = f"{target.description}\n\n{source.description}".strip()
    Item.objects.filter(id=target.id).update(**updates)
    if "picture" not in empty_fields:
        delete_picture_on_commit(source.picture.name)
    Item.objects.filter(id=source.id).delete()


def _merge_reviews(reviews: list[Review]) -> None:
    """Merge one member's `reviews` into one, with their latest public text and latest rating.

    The other texts become revisions, and the surviving review gets all the votes and reports.
    """
    oldest_first = sorted(
        reviews, key=lambda review: review.changed_at or review.written_at or _MIN_DATETIME
    )
    # The sort is stable, so the last is the latest among the public reviews that have text.
    *duplicates, survivor = sorted(
        oldest_first, key=lambda review: (not review.is_hidden, review.has_text)
    )
    ratings = (
        review.stars
        for review in reversed(oldest_first)
        if review.stars and review.is_hidden == survivor.is_hidden
    )
    stars = next(ratings, None)
    for duplicate in duplicates:
        reassign_related(duplicate, survivor)
        has_same_text = duplicate.title == survivor.title and duplicate.text == survivor.text
        if duplicate.has_text and not has_same_text:
            survivor.revisions.create(
                stars=duplicate.stars,
                title=duplicate.title,
                text=duplicate.text,
                written_at=duplicate.changed_at or duplicate.written_at,
            )
        duplicate.delete()
    Review.objects.filter(id=survivor.id).update(
        stars=stars, helpful_count=survivor.votes.count(), version=F("version") + 1
    )
