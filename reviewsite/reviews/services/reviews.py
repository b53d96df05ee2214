"""The review write path. Pages, the API, the admin and imports all save reviews through it.

Each write is one transaction, whose cost does not depend on the size of the site. It locks its
items' rows first, which serialises the writers of a review. It then updates the items' totals by
the difference, and marks changed text as pending analysis.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import POINTS_PER_STAR
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.services.versions import invalidate_item_counts
from reviewsite.core.db import bulk
from reviewsite.core.queue.dispatch import ANALYSE_REVIEWS_TASK, enqueue_on_commit
from reviewsite.reviews.models import HAS_TEXT, Review, Revision
from reviewsite.reviews.updates import (
    EMPTY_STATE,
    UNCHANGED,
    ReviewKey,
    ReviewState,
    ReviewUpdate,
    Unchanged,
    apply_update,
    get_superseded_state,
)

_STATE_COLUMNS = ("stars", "title", "text", "is_spoiler", "written_at", "changed_at")
_REANALYSIS_BATCH_SIZE = 5000
_MAX_UNFILTERED_KEYS = 1000


class ReviewSaveCounts(NamedTuple):
    created: int
    changed: int


class _StoredReview(NamedTuple):
    id: int
    version: int
    is_hidden: bool
    is_pending: bool
    state: ReviewState


@transaction.atomic
def save_review(
    member: Member,
    item: Item,
    *,
    stars: float | Unchanged | None = UNCHANGED,
    title: str | Unchanged = UNCHANGED,
    text: str | Unchanged = UNCHANGED,
    is_spoiler: bool | Unchanged = UNCHANGED,
) -> None:
    """Create or update the review of `item` by `member`, dated now. It is idempotent.

    A review left with neither stars nor text is deleted. Creating one removes `item` from the
    member's watchlist.
    """
    lock_items([item.id])
    reviews = Review.objects.filter(member=member, item=item)
    row = reviews.values_list(*_STATE_COLUMNS, named=True).first()
    current = _read_state(row) if row else EMPTY_STATE
    # A member's edit always applies, even to an imported review that is dated in the future.
    now = timezone.now()
    date = max(now, current.modified_at or now)
    update = ReviewUpdate(member.id, item.id, stars, title, text, is_spoiler, date)
    if apply_update(update, current).has_same_content(current):
        return
    if save_reviews([update]).created:
        member.watchlist_entries.filter(item=item).delete()
    delete_reviews(reviews.filter(stars=None, title="", text=""))


@transaction.atomic
def save_reviews(updates: Sequence[ReviewUpdate]) -> ReviewSaveCounts:
    """Apply `updates` in order, a few thousand at most. Superseded text becomes a `Revision`."""
    lock_items({update.item_id for update in updates})
    keys = [update.key for update in updates]
    stored_reviews = _load_reviews(set(keys))
    states = {key: review.state for key, review in stored_reviews.items()}
    superseded_states: dict[ReviewKey, list[ReviewState]] = defaultdict(list)
    for key, update in zip(keys, updates, strict=True):
        previous = states.get(key)
        states[key] = result = apply_update(update, previous or EMPTY_STATE)
        if previous and (superseded := get_superseded_state(update, previous, result)):
            superseded_states[key].append(superseded)
    counts = _write_states(stored_reviews, states)
    _create_revisions(superseded_states)
    return counts


@transaction.atomic
def restore_review_states(states: Mapping[ReviewKey, ReviewState]) -> None:
    """Overwrite reviews with `states`, including their dates, and create no revisions."""
    lock_items({key.item_id for key in states})
    _write_states(_load_reviews(states), states)


@transaction.atomic
def delete_reviews(reviews: QuerySet[Review]) -> None:
    item_ids = set(reviews.values_list("item_id", flat=True))
    if not item_ids:
        return
    lock_items(item_ids)
    # Lock the reviews too, or the analysis worker could insert a row that the cascade misses.
    list(reviews.select_for_update(of=["self"]).values_list("id"))
    _adjust_totals(reviews.filter(is_hidden=False), sign=-1)
    reviews.delete()
    enqueue_on_commit(ANALYSE_REVIEWS_TASK)


@transaction.atomic
def set_reviews_hidden(reviews: QuerySet[Review], is_hidden: bool) -> None:
    """Exclude `reviews` from pages, item totals and training, or include them again."""
    item_ids = set(reviews.values_list("item_id", flat=True))
    lock_items(item_ids)
    invalidate_item_counts(Item.objects.filter(id__in=item_ids))
    affected_reviews = reviews.exclude(is_hidden=is_hidden)
    _adjust_totals(affected_reviews, sign=-1 if is_hidden else +1)
    mark_reviews_pending(affected_reviews)
    affected_reviews.update(is_hidden=is_hidden)


def mark_reviews_pending(reviews: QuerySet[Review]) -> None:
    """Queue those of `reviews` that have text for analysis, although they were not edited."""
    marked_count = reviews.filter(HAS_TEXT).update(
        version=F("version") + 1, is_pending=True, pending_since=timezone.now()
    )
    if marked_count:
        enqueue_on_commit(ANALYSE_REVIEWS_TASK)


@transaction.atomic
def propagate_reanalysis_flags() -> None:
    """Clear each `Item.needs_reanalysis`, and mark the item's reviews as pending."""
    flagged_items = Item.objects.filter(needs_reanalysis=True)
    while item_ids := list(flagged_items.values_list("id", flat=True)[:_REANALYSIS_BATCH_SIZE]):
        lock_items(item_ids)
        Item.objects.filter(id__in=item_ids).update(needs_reanalysis=False)
        mark_reviews_pending(Review.objects.filter(item_id__in=item_ids))


def recompute_item_totals(item: Item) -> None:
    """Rebuild the totals of `item` from its reviews. The caller must have locked it."""
    Item.objects.filter(id=item.id).update(review_count=0, rating_count=0, star_points=0)
    _adjust_totals(item.reviews.not_hidden(), sign=+1)


def lock_items(item_ids: Iterable[int]) -> None:
    """Lock the items' rows until the transaction ends, in id order to prevent deadlocks."""
    item_ids = list(item_ids)
    if item_ids and connection.features.has_select_for_update:  # SQLite allows one writer anyway
        items = Item.objects.filter(id__in=item_ids).order_by("id")
        list(items.select_for_update(no_key=True).values_list("id"))


def get_review_states(keys: Iterable[ReviewKey]) -> dict[ReviewKey, ReviewState]:
    """Return the current state for each of `keys` that has a review."""
    return {key: review.state for key, review in _load_reviews(keys).items()}


def get_reviews_by_keys(keys: Iterable[ReviewKey]) -> QuerySet[Review]:
    rows = ({"member_id": key.member_id, "item_id": key.item_id} for key in keys)
    return Review.objects.filter(id__in=bulk.select_ids(Review, rows))


def _load_reviews(keys: Iterable[ReviewKey]) -> dict[ReviewKey, _StoredReview]:
    keys = list(keys)
    if len(keys) > _MAX_UNFILTERED_KEYS:
        # Most members in an import are new. Finding those with no reviews is faster than looking
        # up each of their keys.
        reviewers = Member.objects.filter(
            Exists(Review.objects.filter(member=OuterRef("id"))),
            id__in={key.member_id for key in keys},
        )
        reviewer_ids = set(reviewers.values_list("id", flat=True))
        keys = [key for key in keys if key.member_id in reviewer_ids]
    rows = get_reviews_by_keys(keys).values_list(
        "id",
        "member_id",
        "item_id",
        "version",
        "is_hidden",
        "is_pending",
        *_STATE_COLUMNS,
        named=True,
    )
    return {
        ReviewKey(row.member_id, row.item_id): _StoredReview(
            row.id, row.version, row.is_hidden, row.is_pending, _read_state(row)
        )
        for row in rows
    }


def _read_state(row: Any) -> ReviewState:
    """Build a state from a named row that has the `_STATE_COLUMNS`."""
    return ReviewState(
        stars=row.stars,
        title=row.title,
        text=row.text,
        is_spoiler=row.is_spoiler,
        written_at=row.written_at,
        changed_at=row.changed_at,
    )


def _build_row(
    state: ReviewState, adapt_datetime: Callable[[datetime | None], object]
) -> dict[str, Any]:
    """Return the `_STATE_COLUMNS` of `state`, as values that the database driver accepts."""
    return {
        "stars": state.stars,
        "title": state.title,
        "text": state.text,
        "is_spoiler": state.is_spoiler,
        "written_at": state.written_at and adapt_datetime(state.written_at),
        "changed_at": state.changed_at and adapt_datetime(state.changed_at),
    }


def _write_states(
    stored_reviews: Mapping[ReviewKey, _StoredReview], states: Mapping[ReviewKey, ReviewState]
) -> ReviewSaveCounts:
    """Insert or update the reviews whose `states` differ from `stored_reviews`."""
    adapt_datetime = connection.ops.adapt_datetimefield_value
    now = adapt_datetime(timezone.now())
    deltas: dict[int, _TotalsDelta] = defaultdict(_TotalsDelta)
    new_rows = []
    changed_rows = []
    for key, state in states.items():
        stored = stored_reviews.get(key)
        if stored is None:
            row = _build_row(state, adapt_datetime)
            row["member_id"] = key.member_id
            row["item_id"] = key.item_id
            row["is_pending"] = is_pending = state.has_text
            row["pending_since"] = now if is_pending else None
            new_rows.append(row)
            deltas[key.item_id].add_review(state.stars, sign=+1)
        elif state != stored.state:
            row = _build_row(state, adapt_datetime)
            row["id"] = stored.id
            row["version"] = stored.version + 1
            # Removed text needs the worker too, which deletes its analysis.
            row["is_pending"] = stored.is_pending or stored.state.has_text or state.has_text
            row["pending_since"] = now
            changed_rows.append(row)
            if not stored.is_hidden:
                deltas[key.item_id].add_review(stored.state.stars, sign=-1)
                deltas[key.item_id].add_review(state.stars, sign=+1)
    bulk.insert_rows(Review, new_rows)
    bulk.update_rows(Review, changed_rows)
    _save_totals(deltas)
    if changed_rows or any(row["is_pending"] for row in new_rows):
        enqueue_on_commit(ANALYSE_REVIEWS_TASK)
    return ReviewSaveCounts(created=len(new_rows), changed=len(changed_rows))


def _create_revisions(superseded_states: Mapping[ReviewKey, Sequence[ReviewState]]) -> None:
    """Store each superseded text, unless the review or one of its revisions already has it."""
    reviews = _load_reviews(superseded_states)
    revisions = Revision.objects.filter(review_id__in=[review.id for review in reviews.values()])
    stored_texts = set(revisions.values_list("review_id", "title", "text"))
    new_revisions = []
    for key, review in reviews.items():
        stored_texts.add((review.id, review.state.title, review.state.text))
        for state in superseded_states[key]:
            if (review.id, state.title, state.text) in stored_texts:
                continue
            stored_texts.add((review.id, state.title, state.text))
            new_revisions.append(
                Revision(
                    review_id=review.id,
                    stars=state.stars,
                    title=state.title,
                    text=state.text,
                    written_at=state.modified_at,
                )
            )
    Revision.objects.bulk_create(new_revisions)


@dataclass(slots=True)
class _TotalsDelta:
    """The amounts that one write adds to an item's `COUNTER_FIELDS`."""

    review_count: int = 0
    rating_count: int = 0
    star_points: int = 0
    version: int = 0

    def add_review(self, stars: float | None, sign: int) -> None:
        """Add a review if `sign` is +1, or subtract one if it is -1."""
        self.review_count += sign
        if stars is not None:
            self.rating_count += sign
            self.star_points += sign * round(stars * POINTS_PER_STAR)
        self.version += 1


def _adjust_totals(reviews: QuerySet[Review], sign: int) -> None:
    """Add `reviews` to their items' totals if `sign` is +1, or subtract them if it is -1."""
    deltas: dict[int, _TotalsDelta] = defaultdict(_TotalsDelta)
    for item_id, stars in reviews.values_list("item_id", "stars"):
        deltas[item_id].add_review(stars, sign)
    _save_totals(deltas)


def _save_totals(deltas_by_item_id: Mapping[int, _TotalsDelta]) -> None:
    rows = (
        {
            "id": item_id,
            "review_count": delta.review_count,
            "rating_count": delta.rating_count,
            "star_points": delta.star_points,
            "version": delta.version,
        }
        for item_id, delta in deltas_by_item_id.items()
    )
    bulk.increment_rows(Item, rows)
