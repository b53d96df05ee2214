"""Queries for the preview of a member's upload."""

from django.db.models import Count, Q

from reviewsite.transfer.formats.records import ImportedReview
from reviewsite.transfer.models import Upload, UploadEntry
from reviewsite.transfer.serialisation import decode_reviews


def count_entries(upload: Upload) -> dict[str, int]:
    """Count the entries of `upload`.

    "ask", "new", "match" and "skip" count by action. Of the entries to be imported, "reviews"
    counts those with a review and "to_see" the others. "unpublished" counts the matches of an
    unpublished item.
    """
    is_imported = Q(action__in=UploadEntry.IMPORTED_ACTIONS)
    is_match = Q(action=UploadEntry.Action.MATCH)
    return upload.entries.aggregate(
        ask=Count("id", filter=Q(action=UploadEntry.Action.ASK)),
        new=Count("id", filter=Q(action=UploadEntry.Action.NEW)),
        match=Count("id", filter=is_match),
        skip=Count("id", filter=Q(action=UploadEntry.Action.SKIP)),
        reviews=Count("id", filter=is_imported & Q(review_data__0__isnull=False)),
        to_see=Count("id", filter=is_imported & Q(review_data__0__isnull=True)),
        unpublished=Count("id", filter=is_match & Q(item__is_published=False)),
    )


def get_latest_review(entry: UploadEntry) -> ImportedReview | None:
    """Merge the versions of the entry's review, taking each field's last non-empty value."""
    reviews = decode_reviews(entry.review_data)
    if not reviews:
        return None
    latest = ImportedReview()
    for review in reviews:
        latest = ImportedReview(
            stars=review.stars or latest.stars,
            title=review.title or latest.title,
            text=review.text or latest.text,
            is_spoiler=review.is_spoiler or latest.is_spoiler,
            date=review.date or latest.date,
        )
    return latest
