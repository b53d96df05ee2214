"""The database writes of an import."""

from collections.abc import Collection, Sequence

from django.db import transaction

from reviewsite.accounts.models import Member, Origin
from reviewsite.accounts.services import get_or_create_source_members
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.catalogue.services.item_import import (
    ItemSaveCounts,
    create_item_from_draft,
    upsert_items,
)
from reviewsite.reviews.models import WatchlistEntry
from reviewsite.reviews.services.reviews import (
    ReviewSaveCounts,
    get_reviews_by_keys,
    save_reviews,
    set_reviews_hidden,
)
from reviewsite.reviews.updates import ReviewKey, ReviewUpdate


class ImportWriter:
    """Writes with no undo log. `UndoLogWriter` extends each method to record its changes."""

    def upsert_items(
        self, catalogue: Catalogue, source: str, drafts: Sequence[ItemDraft]
    ) -> ItemSaveCounts:
        return upsert_items(catalogue, source, drafts)

    def create_item(
        self, catalogue: Catalogue, draft: ItemDraft, proposed_by: Member | None = None
    ) -> Item:
        """Create a published item, or with `proposed_by`, an unpublished proposal."""
        if proposed_by is None:
            return create_item_from_draft(catalogue, draft)
        return create_item_from_draft(
            catalogue, draft, is_published=False, is_proposed=True, proposed_by=proposed_by
        )

    def get_or_create_members(self, source: str, source_ids: Collection[str]) -> dict[str, int]:
        """Return the primary key of the imported member for each of `source_ids`."""
        return get_or_create_source_members(source, source_ids, Origin.IMPORTED)

    @transaction.atomic
    def save_reviews(
        self, updates: Sequence[ReviewUpdate], hidden_keys: Sequence[ReviewKey] = ()
    ) -> ReviewSaveCounts:
        """Apply `updates` in order, and then hide the reviews of `hidden_keys`."""
        counts = save_reviews(updates)
        if hidden_keys:
            set_reviews_hidden(get_reviews_by_keys(hidden_keys), True)
        return counts

    def update_watchlist(
        self, member_id: int, added_item_ids: Collection[int], removed_item_ids: Collection[int]
    ) -> list[int]:
        """Return the ids of the new watchlist entries. A reviewed item is not added."""
        WatchlistEntry.objects.filter(member=member_id, item__in=removed_item_ids).delete()
        items = (
            Item.objects.filter(id__in=added_item_ids)
            .exclude(reviews__member=member_id)
            .exclude(watchlist_entries__member=member_id)
        )
        entries = WatchlistEntry.objects.bulk_create(
            WatchlistEntry(member_id=member_id, item=item) for item in items
        )
        return [entry.id for entry in entries]
