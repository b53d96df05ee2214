"""The stored formats of this app's JSON columns.

Backups keep these values indefinitely, and templates read the keys of `Upload.report`. So a key
or a position here changes only together with a data migration. `ItemDraft` and `ReviewState`
define their own formats, in `to_json`.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from reviewsite.reviews.updates import ReviewKey, ReviewState
from reviewsite.transfer.formats.records import ImportedReview
from reviewsite.transfer.importers.results import (
    ChangeSet,
    DatasetReport,
    HistoryReport,
    ItemEdit,
    ReviewChange,
    WatchlistKey,
)


def encode_reviews(reviews: Iterable[ImportedReview]) -> list[list[Any]]:
    """Return the value of `UploadEntry.review_data`."""
    return [
        [
            review.stars,
            review.title,
            review.text,
            review.is_spoiler,
            review.date.isoformat() if review.date else None,
        ]
        for review in reviews
    ]


def decode_reviews(data: Iterable[list[Any]]) -> list[ImportedReview]:
    return [
        ImportedReview(
            stars=stars,
            title=title,
            text=text,
            is_spoiler=is_spoiler,
            date=datetime.fromisoformat(date) if date else None,
        )
        for stars, title, text, is_spoiler, date in data
    ]


def encode_dataset_report(report: DatasetReport) -> dict[str, Any]:
    """Return the value of `Upload.report` for a dataset. Only templates read it back."""
    return {
        "items": report.item_count,
        "reviews": report.review_count,
        "empty_rows": report.empty_row_count,
        "unknown_items": report.unknown_item_counts.total(),
        "skipped": [[row.line_number, row.reason] for row in report.skipped_rows],
        "items_created": report.items_created,
        "items_changed": report.items_changed,
        "reviews_created": report.reviews_created,
        "reviews_changed": report.reviews_changed,
    }


def encode_history_report(report: HistoryReport) -> dict[str, int]:
    """Return the value of `Upload.report` for a member's export. Counts of 0 are omitted."""
    counts = {
        "items": report.items_created,
        "proposed": report.items_proposed,
        "created": report.reviews_created,
        "changed": report.reviews_changed,
        "to_see": report.watchlist_entries_created,
    }
    return {key: count for key, count in counts.items() if count}


def decode_history_report(data: Mapping[str, int]) -> HistoryReport:
    return HistoryReport(
        items_created=data.get("items", 0),
        items_proposed=data.get("proposed", 0),
        reviews_created=data.get("created", 0),
        reviews_changed=data.get("changed", 0),
        watchlist_entries_created=data.get("to_see", 0),
    )


def encode_change_set(changes: ChangeSet) -> dict[str, list[Any]]:
    """Return the value of `UndoRecord.changes`. Empty lists are omitted."""
    data: dict[str, list[Any]] = {
        "items": [
            [item_id, checksum] for item_id, checksum in changes.created_item_checksums.items()
        ],
        "edits": [[edit.item_id, edit.old_values, edit.new_values] for edit in changes.item_edits],
        "filings": changes.category_link_ids,
        "facts": changes.item_attribute_ids,
        "members": changes.created_member_ids,
        "reviews": [
            [
                change.key.member_id,
                change.key.item_id,
                change.new_checksum,
                change.old_state.to_json() if change.old_state else None,
            ]
            for change in changes.review_changes
        ],
        "revisions": changes.created_revision_ids,
        "to_see": changes.created_watchlist_entry_ids,
        "ticked": [[key.member_id, key.item_id] for key in changes.deleted_watchlist_keys],
    }
    return {key: values for key, values in data.items() if values}


def decode_change_set(data: Mapping[str, list[Any]]) -> ChangeSet:
    return ChangeSet(
        created_item_checksums=dict(data.get("items", [])),
        item_edits=[
            ItemEdit(item_id=item_id, old_values=old_values, new_values=new_values)
            for item_id, old_values, new_values in data.get("edits", [])
        ],
        category_link_ids=data.get("filings", []),
        item_attribute_ids=data.get("facts", []),
        created_member_ids=data.get("members", []),
        review_changes=[
            ReviewChange(
                key=ReviewKey(member_id=member_id, item_id=item_id),
                new_checksum=new_checksum,
                old_state=ReviewState.from_json(old_state) if old_state else None,
            )
            for member_id, item_id, new_checksum, old_state in data.get("reviews", [])
        ],
        created_revision_ids=data.get("revisions", []),
        created_watchlist_entry_ids=data.get("to_see", []),
        deleted_watchlist_keys=[
            WatchlistKey(member_id=member_id, item_id=item_id)
            for member_id, item_id in data.get("ticked", [])
        ],
    )
