"""Imports one member's export, in two stages: `plan_entries`, and then `write_entries`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import batched

from django.db import transaction
from django.utils import timezone

from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import MAX_ITEM_TITLE_LENGTH, Catalogue, Category
from reviewsite.reviews.models import MAX_TEXT_LENGTH
from reviewsite.reviews.services.reviews import get_review_states
from reviewsite.reviews.updates import ReviewKey, ReviewUpdate
from reviewsite.transfer.formats.common import validate_export_row_count
from reviewsite.transfer.formats.records import (
    ImportedItem,
    ImportedReview,
    MemberExport,
    build_review_update,
)
from reviewsite.transfer.importers.matching import MatchQuery, match_items
from reviewsite.transfer.importers.results import HistoryReport
from reviewsite.transfer.importers.writer import ImportWriter
from reviewsite.transfer.models import UploadEntry
from reviewsite.transfer.serialisation import decode_reviews, encode_reviews

WRITE_BATCH_SIZE = 100
"""The number of entries to pass to `write_entries`, which writes them in one transaction."""

_MATCH_BATCH_SIZE = 1000
_EARLIEST_DATE = datetime(1800, 1, 1, tzinfo=UTC)
_FUTURE_DATE_TOLERANCE = timedelta(days=2)


def plan_entries(export: MemberExport, catalogue: Catalogue | None = None) -> list[UploadEntry]:
    """Return unsaved entries with their actions. If `catalogue` is given, others are skipped."""
    validate_export_row_count(len(export.items))
    catalogues = list(Catalogue.objects.all())
    catalogues_by_slug = {candidate.slug: candidate for candidate in catalogues}
    default_catalogue = catalogue or next(
        (candidate for candidate in catalogues if candidate.schema_type == export.schema_type), None
    )
    entries: list[UploadEntry] = []
    for item in _merge_duplicates(export.items):
        item_catalogue = catalogues_by_slug.get(item.catalogue_slug, default_catalogue)
        if item_catalogue is None or (catalogue and item_catalogue != catalogue):
            item.skip_reason = "It belongs in another catalogue."
        entries += _build_entries(item, item_catalogue)
    for batch in batched(entries, _MATCH_BATCH_SIZE):
        _match_entries(batch)
    for entry in entries:
        entry.initial_action = entry.action
    return entries


@transaction.atomic
def write_entries(
    member: Member,
    entries: Sequence[UploadEntry],
    writer: ImportWriter,
    report: HistoryReport,
    *,
    as_proposals: bool,
) -> None:
    """Write the entries whose action is NEW or MATCH, and add their counts to `report`.

    With `as_proposals`, a missing item is created as a proposal by `member`, unpublished.
    """
    imported_entries: list[tuple[UploadEntry, int]] = []
    for entry in entries:
        if entry.action not in UploadEntry.IMPORTED_ACTIONS or entry.catalogue is None:
            continue
        item_id = entry.item_id or _find_new_match(entry, entry.catalogue)
        if item_id is None and as_proposals:
            draft = _restrict_to_existing_taxonomy(entry.item_draft, entry.catalogue)
            item_id = writer.create_item(entry.catalogue, draft, proposed_by=member).id
            report.items_proposed += 1
        elif item_id is None:
            item_id = writer.create_item(entry.catalogue, entry.item_draft).id
            report.items_created += 1
        imported_entries.append((entry, item_id))

    reviewed_item_ids = {item_id for entry, item_id in imported_entries if entry.review_data}
    old_reviews = member.reviews.filter(item__in=reviewed_item_ids)
    newly_reviewed_item_ids = reviewed_item_ids - set(old_reviews.values_list("item", flat=True))
    review_counts = writer.save_reviews(list(_build_review_updates(member, imported_entries)))
    report.reviews_created += review_counts.created
    report.reviews_changed += review_counts.changed

    watchlist_entry_ids = writer.update_watchlist(
        member.id,
        added_item_ids=[item_id for entry, item_id in imported_entries if entry.is_on_watchlist],
        removed_item_ids=newly_reviewed_item_ids,
    )
    report.watchlist_entries_created += len(watchlist_entry_ids)


def _merge_duplicates(items: Iterable[ImportedItem]) -> list[ImportedItem]:
    """Merge items with identical fields, such as a film in both the ratings and the watchlist."""
    merged_items: dict[Hashable, ImportedItem] = {}
    for index, item in enumerate(items):
        key: Hashable = (item.catalogue_slug, item.draft.source_id, *item.draft.fields.values())
        if item.skip_reason:  # Each skipped row is reported by itself.
            key = index
        first_item = merged_items.setdefault(key, item)
        if first_item is not item:
            first_item.reviews = sorted(
                first_item.reviews + item.reviews, key=lambda review: review.date or _EARLIEST_DATE
            )
            first_item.is_on_watchlist |= item.is_on_watchlist
    return list(merged_items.values())


def _build_entries(item: ImportedItem, catalogue: Catalogue | None) -> list[UploadEntry]:
    """Return a skipped entry for each invalid part of the reviews, then the item's own entry."""
    reviews, problems = _clean_reviews(item.reviews, catalogue)
    entries = [_build_entry(item, catalogue, [], skip_reason=problem) for problem in problems]
    if not item.draft.fields["title"]:
        entries.append(_build_entry(item, catalogue, reviews, "It has no title."))
    elif reviews or item.is_on_watchlist:
        entries.append(_build_entry(item, catalogue, reviews, item.skip_reason))
    elif not item.reviews:
        skip_reason = item.skip_reason or "It has neither stars nor words."
        entries.append(_build_entry(item, catalogue, [], skip_reason))
    return entries


def _clean_reviews(
    reviews: Iterable[ImportedReview], catalogue: Catalogue | None
) -> tuple[list[ImportedReview], list[str]]:
    """Return what can be imported of `reviews`, and a message for each part that cannot."""
    valid_reviews = []
    problems = []
    for review in reviews:
        if review.stars and catalogue and review.stars < catalogue.star_step:
            problems.append(
                f"{catalogue} has no rating as low as {review.stars:g}. Any words are kept."
            )
            review = review._replace(stars=None)
        if review.date and review.date > timezone.now() + _FUTURE_DATE_TOLERANCE:
            problems.append(f"It is dated in the future: {review.date:%Y-%m-%d}.")
        elif len(review.text) > MAX_TEXT_LENGTH:
            problems.append(
                f"Its text has over {MAX_TEXT_LENGTH:,} characters. Any stars are kept."
            )
            if review.stars:
                valid_reviews.append(review._replace(text=""))
        elif review.stars or review.text or review.title:
            valid_reviews.append(review)
    return valid_reviews, problems


def _build_entry(
    item: ImportedItem,
    catalogue: Catalogue | None,
    reviews: Sequence[ImportedReview],
    skip_reason: str,
) -> UploadEntry:
    return UploadEntry(
        catalogue=catalogue,
        item_data=replace(item.draft, slug="", is_published=True).to_json(),
        alternative_title=item.alternative_title[:MAX_ITEM_TITLE_LENGTH],
        review_data=encode_reviews(reviews),
        is_on_watchlist=item.is_on_watchlist,
        action=UploadEntry.Action.SKIP if skip_reason else UploadEntry.Action.NEW,
        skip_reason=skip_reason,
    )


def _match_entries(entries: Iterable[UploadEntry]) -> None:
    """Set `item`, `candidate_ids` and `action` of the entries that are not skipped."""
    entries_by_catalogue: dict[Catalogue, list[UploadEntry]] = defaultdict(list)
    for entry in entries:
        if entry.catalogue and entry.action != UploadEntry.Action.SKIP:
            entries_by_catalogue[entry.catalogue].append(entry)
    for catalogue, catalogue_entries in entries_by_catalogue.items():
        results = match_items(catalogue, [_build_match_query(entry) for entry in catalogue_entries])
        for entry, result in zip(catalogue_entries, results, strict=True):
            if result.item:
                entry.item = result.item
                entry.candidate_ids = [result.item.id]
                entry.action = UploadEntry.Action.MATCH
            elif candidate_ids := [item.id for item in result.candidates if item.is_published]:
                entry.candidate_ids = candidate_ids
                entry.action = UploadEntry.Action.ASK


def _build_match_query(entry: UploadEntry) -> MatchQuery:
    return MatchQuery(entry.item_draft.fields, entry.alternative_title)


def _find_new_match(entry: UploadEntry, catalogue: Catalogue) -> int | None:
    """Return the id of a certain match that the preview did not offer.

    Since the preview, the item may have been created, or the chosen item merged or deleted.
    """
    [result] = match_items(catalogue, [_build_match_query(entry)])
    if result.item and result.item.id not in entry.candidate_ids:
        return result.item.id
    return None


def _restrict_to_existing_taxonomy(draft: ItemDraft, catalogue: Catalogue) -> ItemDraft:
    """Drop unknown categories and attribute types, which a member's proposal must not create."""
    lineages = Category.get_lineages(catalogue).values() if draft.categories else ()
    existing_paths = {
        tuple(category.name.casefold() for category in lineage) for lineage in lineages
    }
    type_slugs = set(catalogue.attribute_types.values_list("slug", flat=True))
    return replace(
        draft,
        categories=[
            path for path in draft.categories if tuple(map(str.casefold, path)) in existing_paths
        ],
        attributes={
            slug: values for slug, values in draft.attributes.items() if slug in type_slugs
        },
    )


def _build_review_updates(
    member: Member, entries: Sequence[tuple[UploadEntry, int]]
) -> Iterator[ReviewUpdate]:
    """Yield the updates for `entries`, each of which is paired with its item's id.

    An undated review must not replace a dated one on this site, so it gets the earliest date.
    """
    states = get_review_states([ReviewKey(member.id, item_id) for _, item_id in entries])
    dated_item_ids = {key.item_id for key, state in states.items() if state.written_at}
    for entry, item_id in entries:
        default_date = _EARLIEST_DATE if item_id in dated_item_ids else None
        for review in decode_reviews(entry.review_data):
            yield build_review_update(member.id, item_id, review, review.date or default_date)
