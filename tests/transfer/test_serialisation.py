"""The stored formats of the JSON columns. Old backups hold them, so they must not change."""

from collections import Counter
from datetime import UTC, datetime

from reviewsite.reviews.updates import ReviewKey, ReviewState
from reviewsite.transfer import serialisation
from reviewsite.transfer.formats.records import ImportedReview
from reviewsite.transfer.importers.results import (
    ChangeSet,
    DatasetReport,
    HistoryReport,
    ItemEdit,
    ReviewChange,
    SkippedRow,
    WatchlistKey,
)

DATE = datetime(2024, 1, 21, tzinfo=UTC)
ENCODED_DATE = "2024-01-21T00:00:00+00:00"


def test_review_format():
    reviews = [
        ImportedReview(stars=4.5, title="Cold", text="Kind.", is_spoiler=True, date=DATE),
        ImportedReview(),
    ]
    stored = [[4.5, "Cold", "Kind.", True, ENCODED_DATE], [None, "", "", None, None]]
    assert serialisation.encode_reviews(reviews) == stored
    assert serialisation.decode_reviews(stored) == reviews


def test_dataset_report_format():
    report = DatasetReport(
        item_count=1,
        review_count=2,
        empty_row_count=3,
        unknown_item_counts=Counter({"a": 1, "b": 3}),
        skipped_rows=[SkippedRow(line_number=9, reason="Empty.")],
        items_created=5,
        items_changed=6,
        reviews_created=7,
        reviews_changed=8,
    )
    assert serialisation.encode_dataset_report(report) == {
        "items": 1,
        "reviews": 2,
        "empty_rows": 3,
        "unknown_items": 4,
        "skipped": [[9, "Empty."]],
        "items_created": 5,
        "items_changed": 6,
        "reviews_created": 7,
        "reviews_changed": 8,
    }


def test_history_report_format():
    report = HistoryReport(
        items_created=1,
        items_proposed=2,
        reviews_created=3,
        reviews_changed=4,
        watchlist_entries_created=5,
    )
    stored = {"items": 1, "proposed": 2, "created": 3, "changed": 4, "to_see": 5}
    assert serialisation.encode_history_report(report) == stored
    assert serialisation.decode_history_report(stored) == report
    assert serialisation.encode_history_report(HistoryReport()) == {}


def test_change_set_format():
    old_state = ReviewState(stars=1.0, title="Hm", text="Dull.", is_spoiler=False, written_at=DATE)
    changes = ChangeSet(
        created_item_checksums={1: 111},
        item_edits=[ItemEdit(item_id=2, old_values={"title": "A"}, new_values={"title": "B"})],
        category_link_ids=[3],
        item_attribute_ids=[4],
        created_member_ids=[5],
        review_changes=[
            ReviewChange(ReviewKey(member_id=5, item_id=1), new_checksum=222, old_state=None),
            ReviewChange(ReviewKey(member_id=6, item_id=2), new_checksum=333, old_state=old_state),
        ],
        created_revision_ids=[7],
        created_watchlist_entry_ids=[8],
        deleted_watchlist_keys=[WatchlistKey(member_id=6, item_id=2)],
    )
    stored = {
        "items": [[1, 111]],
        "edits": [[2, {"title": "A"}, {"title": "B"}]],
        "filings": [3],
        "facts": [4],
        "members": [5],
        "reviews": [
            [5, 1, 222, None],
            [6, 2, 333, [1.0, "Hm", "Dull.", False, ENCODED_DATE, None]],
        ],
        "revisions": [7],
        "to_see": [8],
        "ticked": [[6, 2]],
    }
    assert serialisation.encode_change_set(changes) == stored
    assert serialisation.decode_change_set(stored) == changes


def test_empty_list_and_missing_key_of_a_change_set_are_equivalent():
    assert serialisation.decode_change_set({"reviews": [], "revisions": []}) == ChangeSet()
    assert serialisation.encode_change_set(ChangeSet()) == {}
