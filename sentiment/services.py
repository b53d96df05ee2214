"""Analysing pending reviews. This is idempotent, and safe to run in several processes at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.db import bulk
from reviewsite.core.progress import create_progress_bar
from reviewsite.reviews.models import Review, ReviewQuerySet
from reviewsite.reviews.services.reviews import propagate_reanalysis_flags
from sentiment.dictionary_store import apply_dictionary_delta, compute_removal_delta
from sentiment.engine.corpus import Document
from sentiment.engine.dictionary import NO_LEVEL, stars_to_level
from sentiment.inference import (
    RatingPrediction,
    ReviewInput,
    get_serving_model,
    predict_ratings,
    read_document_batches,
)
from sentiment.loaders import build_held_out_corpus, get_review_ids
from sentiment.models import Analysis
from sentiment.partitions import LAST_MODIFIED, claim_pending_reviews
from sentiment.serialisation import encode_opinions, encode_terms

REVIEWS_PER_ROUND = 4000
"""Each round takes the most recently modified reviews, so an edit never waits for an import."""


class _ReviewSnapshot(NamedTuple):
    """The columns of a review, other than its text, as they were when the round loaded it."""

    version: int
    stars: float | None
    is_hidden: bool


class _Round(NamedTuple):
    reviews_by_catalogue: dict[Catalogue, list[ReviewInput]]
    snapshots: dict[int, _ReviewSnapshot]
    """Keyed by review id."""


def analyse_pending_reviews(*, wait: bool = True) -> int:
    """Update the analyses and the opinion dictionaries. Return the number of reviews processed.

    If `wait` is false, skip the partitions that other workers have locked.
    """
    propagate_reanalysis_flags()
    pending_count = Review.objects.pending().count()
    processed_count = 0
    previous_snapshots = None
    with create_progress_bar("Reading reviews", pending_count, "reviews") as progress_bar:
        while True:
            _delete_orphaned_analyses()
            with claim_pending_reviews(REVIEWS_PER_ROUND, wait=wait) as claimed_reviews:
                reviews_by_catalogue, snapshots = _load_round(claimed_reviews)
                if snapshots and snapshots == previous_snapshots:
                    # A long transaction has locked these rows. Celery beat will retry later.
                    return processed_count
                for catalogue, reviews in reviews_by_catalogue.items():
                    model = get_serving_model(catalogue)
                    for documents in read_document_batches(catalogue, reviews, pending_count):
                        corpus = build_held_out_corpus(catalogue, documents)
                        predictions = predict_ratings(model, corpus)
                        saved_count = _save_analyses(catalogue, documents, predictions, snapshots)
                        processed_count += saved_count
                        progress_bar.update(saved_count)
            if not snapshots and not (wait and Review.objects.pending().exists()):
                return processed_count
            previous_snapshots = snapshots


def _load_round(claimed_reviews: ReviewQuerySet) -> _Round:
    ordering = (LAST_MODIFIED.desc(nulls_last=True), "-id")
    # The subquery sorts ids only, so that the texts of the remaining reviews are not loaded.
    review_ids = claimed_reviews.order_by(*ordering).values("id")[:REVIEWS_PER_ROUND]
    rows = (
        Review.objects.filter(id__in=review_ids)
        .order_by(*ordering)
        .values(
            "id",
            "title",
            "text",
            "member_id",
            "item_id",
            "item__catalogue_id",
            "version",
            "stars",
            "is_hidden",
        )
    )
    reviews_by_catalogue_id = defaultdict(list)
    snapshots = {}
    for row in rows:
        review = ReviewInput(
            title=row["title"],
            text=row["text"],
            member_id=row["member_id"],
            item_id=row["item_id"],
            review_id=row["id"],
        )
        reviews_by_catalogue_id[row["item__catalogue_id"]].append(review)
        snapshots[row["id"]] = _ReviewSnapshot(row["version"], row["stars"], row["is_hidden"])
    reviews_by_catalogue = {
        catalogue: reviews_by_catalogue_id[catalogue.id]
        for catalogue in Catalogue.objects.filter(id__in=reviews_by_catalogue_id)
    }
    return _Round(reviews_by_catalogue, snapshots)


@transaction.atomic
def _save_analyses(
    catalogue: Catalogue,
    documents: Sequence[Document],
    predictions: Sequence[RatingPrediction],
    snapshots: Mapping[int, _ReviewSnapshot],
) -> int:
    """Replace the analyses of the reviews that still match `snapshots`, and return their number.

    A review that has changed since, or whose row is locked, stays pending.
    """
    versions = (
        Review.objects.pending()
        .filter(id__in=get_review_ids(documents))
        .select_for_update(skip_locked=True)
        .values_list("id", "version")
    )
    unchanged_ids = {
        review_id for review_id, version in versions if version == snapshots[review_id].version
    }
    outdated_analyses = Analysis.objects.filter(review_id__in=unchanged_ids)
    delta = compute_removal_delta(outdated_analyses)
    outdated_analyses.delete()

    rows = []
    for document, prediction in zip(documents, predictions, strict=True):
        if document.review_id not in unchanged_ids or not (document.title or document.text):
            continue
        analysis = document.analysis
        snapshot = snapshots[document.review_id]
        is_counted = analysis.is_english and not snapshot.is_hidden
        level = stars_to_level(snapshot.stars) if is_counted else NO_LEVEL
        delta.add_review((term.word for term in analysis.terms), level)
        rows.append(
            {
                "review_id": document.review_id,
                "catalogue_id": catalogue.id,
                "level": level,
                "stars": prediction.stars,
                "confidence": prediction.confidence,
                "terms": encode_terms(analysis.terms),
                "opinions": encode_opinions(analysis.opinions),
                "stated_share": analysis.stated_share,
                "is_english": analysis.is_english,
            }
        )
    bulk.insert_rows(Analysis, rows)
    apply_dictionary_delta(catalogue.id, delta)
    Review.objects.filter(id__in=unchanged_ids).update(is_pending=False)
    return len(unchanged_ids)


def _delete_orphaned_analyses() -> None:
    """Delete the analyses of deleted reviews, and subtract their terms from the dictionary."""
    orphans = Analysis.objects.filter(review=None)
    while catalogue_id := orphans.values_list("catalogue_id", flat=True).first():
        with transaction.atomic():
            locked_orphans = orphans.filter(catalogue=catalogue_id).select_for_update()
            ids = locked_orphans.order_by("id").values_list("id", flat=True)[:REVIEWS_PER_ROUND]
            batch = Analysis.objects.filter(id__in=list(ids))
            apply_dictionary_delta(catalogue_id, compute_removal_delta(batch))
            batch.delete()
