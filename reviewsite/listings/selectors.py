"""Compiled queries for a member's relation to a set of items."""

from collections.abc import Collection

from django.db.models import QuerySet

from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.reviews.models import Review, WatchlistEntry


@compiled_query
def list_member_stars(
    member_id: int, item_ids: Collection[int]
) -> QuerySet[Review, tuple[int, float | None]]:
    """Return (item id, stars) for each of `item_ids` that the member has reviewed."""
    return Review.objects.filter(member=member_id, item__in=item_ids).values_list("item", "stars")


@compiled_query
def list_watchlisted_ids(
    member_id: int, item_ids: Collection[int]
) -> QuerySet[WatchlistEntry, int]:
    entries = WatchlistEntry.objects.filter(member=member_id, item__in=item_ids)
    return entries.values_list("item", flat=True)
