"""The undo log of an upload. Each write is recorded in the transaction that makes it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, override
from zlib import crc32

from django.db import transaction
from django.db.models import F, Max, QuerySet

from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import Catalogue, Item, ItemAttribute
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.services.item_import import ItemSaveCounts
from reviewsite.catalogue.services.proposals import withdraw_proposals
from reviewsite.catalogue.services.versions import mark_for_reanalysis
from reviewsite.reviews.models import Revision, WatchlistEntry
from reviewsite.reviews.services.items import delete_items
from reviewsite.reviews.services.reviews import (
    ReviewSaveCounts,
    delete_reviews,
    get_review_states,
    get_reviews_by_keys,
    lock_items,
    restore_review_states,
)
from reviewsite.reviews.updates import ReviewKey, ReviewState, ReviewUpdate
from reviewsite.transfer.importers.results import ChangeSet, ItemEdit, ReviewChange, WatchlistKey
from reviewsite.transfer.importers.writer import ImportWriter
from reviewsite.transfer.models import UndoRecord, Upload
from reviewsite.transfer.serialisation import decode_change_set, encode_change_set

_ItemCategory = Item.categories.through

_EDITED_ITEM_FIELDS = (
    "title",
    "year",
    "description",
    "latitude",
    "longitude",
    "imdb_id",
    "tmdb_id",
)
"""The fields that an import can change. Stored `ItemEdit`s have these names as their keys."""
_CHECKSUM_ITEM_FIELDS = (
    *("id", "slug", "picture", "title", "year", "description"),
    *("latitude", "longitude", "imdb_id", "tmdb_id"),
)
"""Stored checksums depend on these fields and their order."""


class UndoLogWriter(ImportWriter):
    """Records each write as an `UndoRecord` of `upload`, and advances its progress."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload

    @override
    @transaction.atomic
    def upsert_items(
        self, catalogue: Catalogue, source: str, drafts: Sequence[ItemDraft]
    ) -> ItemSaveCounts:
        source_ids = [draft.source_id for draft in drafts]
        items = catalogue.items.filter(source=source, source_id__in=source_ids)
        old_values = _load_item_values(items)
        new_category_links = _select_future_rows(_ItemCategory.objects.all())
        new_item_attributes = _select_future_rows(ItemAttribute.objects.all())
        counts = super().upsert_items(catalogue, source, drafts)
        new_values = _load_item_values(items)
        changes = ChangeSet(
            created_item_checksums=_compute_item_checksums(new_values.keys() - old_values.keys()),
            item_edits=[
                ItemEdit(item_id, values, new_values[item_id])
                for item_id, values in old_values.items()
                if values != new_values[item_id]
            ],
            category_link_ids=_list_ids(new_category_links.filter(item__in=old_values)),
            item_attribute_ids=_list_ids(new_item_attributes.filter(item__in=old_values)),
        )
        self._record_changes(changes, row_count=len(drafts))
        return counts

    @override
    @transaction.atomic
    def create_item(
        self, catalogue: Catalogue, draft: ItemDraft, proposed_by: Member | None = None
    ) -> Item:
        item = super().create_item(catalogue, draft, proposed_by)
        self._record_changes(ChangeSet(created_item_checksums=_compute_item_checksums([item.id])))
        return item

    @override
    @transaction.atomic
    def get_or_create_members(self, source: str, source_ids: Collection[str]) -> dict[str, int]:
        max_old_id = _get_max_id(Member.objects.all())
        member_ids = super().get_or_create_members(source, source_ids)
        created_ids = [member_id for member_id in member_ids.values() if member_id > max_old_id]
        self._record_changes(ChangeSet(created_member_ids=created_ids))
        return member_ids

    @override
    @transaction.atomic
    def save_reviews(
        self, updates: Sequence[ReviewUpdate], hidden_keys: Sequence[ReviewKey] = ()
    ) -> ReviewSaveCounts:
        """Hide only new reviews, since the log does not record `is_hidden` of existing ones."""
        keys = {update.key for update in updates}
        lock_items({key.item_id for key in keys})
        old_states = get_review_states(keys)
        new_revisions = _select_future_rows(Revision.objects.all())
        counts = super().save_reviews(
            updates, [key for key in hidden_keys if key not in old_states]
        )
        changes = ChangeSet(
            review_changes=[
                ReviewChange(key, _compute_review_checksum(state), old_states.get(key))
                for key, state in get_review_states(keys).items()
                if state != old_states.get(key)
            ],
            created_revision_ids=_list_ids(
                new_revisions.filter(review__in=get_reviews_by_keys(old_states))
            ),
        )
        self._record_changes(changes, row_count=len(updates))
        return counts

    @override
    @transaction.atomic
    def update_watchlist(
        self, member_id: int, added_item_ids: Collection[int], removed_item_ids: Collection[int]
    ) -> list[int]:
        entries = WatchlistEntry.objects.filter(
            member=member_id, item__in=[*added_item_ids, *removed_item_ids]
        )
        old_item_ids = set(entries.values_list("item", flat=True))
        entry_ids = super().update_watchlist(member_id, added_item_ids, removed_item_ids)
        deleted_item_ids = old_item_ids - set(entries.values_list("item", flat=True))
        changes = ChangeSet(
            created_watchlist_entry_ids=entry_ids,
            deleted_watchlist_keys=[
                WatchlistKey(member_id, item_id) for item_id in deleted_item_ids
            ],
        )
        self._record_changes(changes)
        return entry_ids

    def _record_changes(self, changes: ChangeSet, row_count: int = 0) -> None:
        Upload.objects.filter(id=self._upload.id).update(
            processed_count=F("processed_count") + row_count
        )
        if encoded_changes := encode_change_set(changes):
            self._upload.undo_records.create(changes=encoded_changes)


def has_dependent_import(upload: Upload) -> bool:
    """Whether a later import must be undone first, as undoing it would restore this one's rows.

    For a dataset, that is any later import into its catalogue. For a member's export, it is a
    later one of theirs that changed one of the same reviews.
    """
    last_record_id = upload.undo_records.aggregate(max_id=Max("id"))["max_id"]
    if last_record_id is None:
        return False
    later_records = UndoRecord.objects.filter(
        id__gt=last_record_id, upload__catalogue=upload.catalogue
    )
    if not upload.is_personal:
        return later_records.exists()
    item_ids = _get_reviewed_item_ids(upload.undo_records.all())
    later_item_ids = _get_reviewed_item_ids(later_records.filter(upload__member=upload.member))
    return not item_ids.isdisjoint(later_item_ids)


def revert_upload(upload: Upload) -> None:
    """Revert and delete the undo records of `upload`, newest first, each in one transaction.

    Rows that were edited after the import are kept, and so are items that are in use.
    """
    while record := upload.undo_records.order_by("id").last():
        with transaction.atomic():
            changes = decode_change_set(record.changes)
            _revert_reviews(changes)
            _revert_watchlist(changes)
            _revert_item_edits(changes)
            unused_items = _find_unused_items(changes.created_item_checksums)
            if upload.is_personal:
                withdraw_proposals(unused_items)
            else:
                delete_items(unused_items)
            Member.objects.filter(id__in=changes.created_member_ids, reviews=None).delete()
            record.delete()


def _revert_reviews(changes: ChangeSet) -> None:
    keys = [change.key for change in changes.review_changes]
    lock_items({key.item_id for key in keys})
    current_states = get_review_states(keys)
    old_states = {  # Of the reviews that have not been edited since the import.
        change.key: change.old_state
        for change in changes.review_changes
        if change.key in current_states
        and _compute_review_checksum(current_states[change.key]) == change.new_checksum
    }
    delete_reviews(get_reviews_by_keys(key for key, state in old_states.items() if state is None))
    restore_review_states({key: state for key, state in old_states.items() if state is not None})
    Revision.objects.filter(
        id__in=changes.created_revision_ids, review__in=get_reviews_by_keys(old_states)
    ).delete()


def _revert_watchlist(changes: ChangeSet) -> None:
    WatchlistEntry.objects.filter(id__in=changes.created_watchlist_entry_ids).delete()
    for key in changes.deleted_watchlist_keys:
        if Item.objects.filter(id=key.item_id).exists():
            WatchlistEntry.objects.get_or_create(member_id=key.member_id, item_id=key.item_id)


def _revert_item_edits(changes: ChangeSet) -> None:
    affected_item_ids = {edit.item_id for edit in changes.item_edits}
    for links in (
        _ItemCategory.objects.filter(id__in=changes.category_link_ids),
        ItemAttribute.objects.filter(id__in=changes.item_attribute_ids),
    ):
        affected_item_ids.update(links.values_list("item", flat=True))
        links.delete()
    for edit in changes.item_edits:
        Item.objects.filter(id=edit.item_id, **edit.new_values).update(
            search_key=make_search_key(edit.old_values["title"]), **edit.old_values
        )
    mark_for_reanalysis(Item.objects.filter(id__in=affected_item_ids))


def _find_unused_items(checksums: dict[int, int]) -> ItemQuerySet:
    """Return the items of `checksums` that are unedited and that nothing refers to."""
    unedited_ids = [
        item_id
        for item_id, checksum in _compute_item_checksums(checksums).items()
        if checksum == checksums[item_id]
    ]
    unused_items = Item.objects.filter(
        id__in=unedited_ids, reviews=None, watchlist_entries=None, aliases=None
    )
    # Evaluated here, so that every statement of the deletion applies to the same rows.
    return Item.objects.filter(id__in=_list_ids(unused_items))


def _get_reviewed_item_ids(records: Iterable[UndoRecord]) -> set[int]:
    return {
        change.key.item_id
        for record in records
        for change in decode_change_set(record.changes).review_changes
    }


def _load_item_values(items: QuerySet[Item]) -> dict[int, dict[str, Any]]:
    return {values.pop("id"): values for values in items.values("id", *_EDITED_ITEM_FIELDS)}


def _compute_item_checksums(item_ids: Iterable[int]) -> dict[int, int]:
    rows = Item.objects.filter(id__in=list(item_ids)).values_list(*_CHECKSUM_ITEM_FIELDS)
    return {item_id: crc32(repr((item_id, *values)).encode()) for item_id, *values in rows}


def _compute_review_checksum(state: ReviewState) -> int:
    return crc32(repr(state.to_json()).encode())


def _get_max_id(queryset: QuerySet[Any]) -> int:
    return int(queryset.aggregate(max_id=Max("id", default=0))["max_id"])


def _select_future_rows(queryset: QuerySet[Any]) -> QuerySet[Any]:
    """Return a lazy queryset of the rows that will be inserted after this call."""
    return queryset.filter(id__gt=_get_max_id(queryset))


def _list_ids(queryset: QuerySet[Any]) -> list[int]:
    return list(queryset.values_list("id", flat=True))
