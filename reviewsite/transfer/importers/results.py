"""What an import did: counts to report, and changes to undo."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reviewsite.reviews.updates import ReviewKey, ReviewState


class SkippedRow(NamedTuple):
    line_number: int
    reason: str


@dataclass(kw_only=True)
class DatasetReport:
    """Validation sets the row counts, and writing sets the counts of created and changed rows."""

    item_count: int = 0
    review_count: int = 0
    empty_row_count: int = 0
    unknown_item_counts: Counter[str] = field(default_factory=Counter)
    """The number of skipped rows for each item id that the catalogue does not have."""
    skipped_rows: list[SkippedRow] = field(default_factory=list)
    """The first `MAX_REPORTED_SKIPS` only."""
    items_created: int = 0
    items_changed: int = 0
    reviews_created: int = 0
    reviews_changed: int = 0


@dataclass(kw_only=True)
class HistoryReport:
    """Running totals of the import of a member's export."""

    items_created: int = 0
    items_proposed: int = 0
    reviews_created: int = 0
    reviews_changed: int = 0
    watchlist_entries_created: int = 0


class ItemEdit(NamedTuple):
    item_id: int
    old_values: dict[str, Any]
    new_values: dict[str, Any]


class ReviewChange(NamedTuple):
    key: ReviewKey
    new_checksum: int
    old_state: ReviewState | None
    """None if the import created the review."""


class WatchlistKey(NamedTuple):
    member_id: int
    item_id: int


@dataclass(frozen=True, kw_only=True)
class ChangeSet:
    """The changes made by one transaction of an import, with what is needed to revert them.

    A checksum describes a row as the import left it. If it no longer matches, the row has been
    edited since, and undoing leaves it alone.
    """

    created_item_checksums: dict[int, int] = field(default_factory=dict)
    """By item id."""
    item_edits: list[ItemEdit] = field(default_factory=list)
    category_link_ids: list[int] = field(default_factory=list)
    """Links that were added to existing items, as were those of `item_attribute_ids`."""
    item_attribute_ids: list[int] = field(default_factory=list)
    created_member_ids: list[int] = field(default_factory=list)
    review_changes: list[ReviewChange] = field(default_factory=list)
    created_revision_ids: list[int] = field(default_factory=list)
    created_watchlist_entry_ids: list[int] = field(default_factory=list)
    deleted_watchlist_keys: list[WatchlistKey] = field(default_factory=list)
