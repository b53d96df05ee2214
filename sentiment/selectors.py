"""Feature summaries for an item, a member or a catalogue.

They are computed on demand from the stored analyses, so they cannot become inconsistent with them.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, QuerySet

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Catalogue, Item
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.numeric.lru import LocalCache
from reviewsite.reviews.models import Review, ReviewQuerySet
from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.engine.aspect_summary import (
    FeatureCounts,
    FeatureSummary,
    count_features,
    has_specific_feature,
    summarise_features,
)
from sentiment.engine.highlights import TextSegment, highlight_sentences
from sentiment.engine.orientation import Polarity
from sentiment.models import Analysis
from sentiment.opinion_resolver import OpinionResolver
from sentiment.serialisation import decode_opinions

MAX_PROFILE_REVIEWS = 1000
"""An item or a catalogue is summarised from its newest reviews, to bound the work per request."""
MAX_MEMBER_PROFILE_REVIEWS = 100

_CACHE_SIZE = 200
_MAX_SCORED_FEATURES = 3
_MAX_NAMED_FEATURES = 2


@dataclass(frozen=True)
class ItemProfile:
    summary: FeatureSummary
    feature_keys_by_review: dict[int, list[str]]
    """Keyed by review id, newest first."""

    def get_review_ids_mentioning(self, feature_key: str) -> list[int]:
        return [
            review_id
            for review_id, keys in self.feature_keys_by_review.items()
            if feature_key in keys
        ]

    def rank_reviews_by_shared_features(
        self, member_features: list[FeatureCounts], limit: int = 30
    ) -> dict[int, list[str]]:
        """Rank the reviews that mention `member_features`. Return feature names by review id.

        A feature's weight is the member's mention count, divided by the square root of the number
        of this item's reviews that mention it. A review's score is the sum of its three highest
        weights, and its names are those of the two highest.
        """
        review_counts = Counter(
            key for keys in self.feature_keys_by_review.values() for key in keys
        )
        weights = {
            feature.key: feature.mention_count / review_counts[feature.key] ** 0.5
            for feature in member_features
            if review_counts[feature.key] and feature.mention_count
        }
        shared_keys_by_review = {
            review_id: sorted(shared_keys, key=lambda key: (-weights[key], key))
            for review_id, keys in self.feature_keys_by_review.items()
            if (shared_keys := weights.keys() & keys)
        }
        scores = {
            review_id: sum(weights[key] for key in keys[:_MAX_SCORED_FEATURES])
            for review_id, keys in shared_keys_by_review.items()
        }
        ranked_ids = sorted(scores, key=lambda review_id: -scores[review_id])
        names = {feature.key: feature.name for feature in member_features}
        return {
            review_id: [
                names[key] for key in shared_keys_by_review[review_id][:_MAX_NAMED_FEATURES]
            ]
            for review_id in ranked_ids[:limit]
        }


_item_profile_cache = LocalCache[ItemProfile](_CACHE_SIZE)
_member_feature_cache = LocalCache[list[FeatureCounts]](_CACHE_SIZE)


def get_item_profile(item: Item, resolver: OpinionResolver) -> ItemProfile:
    """Summarise the item's reviews, excluding spoilers."""
    if item.needs_reanalysis:  # its reviews are not pending yet, so the key would miss the change
        return _build_item_profile(item, resolver)
    cache_key = (item.id, item.version, *_count_pending_reviews(item.id), resolver.cache_key)
    return _item_profile_cache.get_or_compute(
        cache_key, lambda: _build_item_profile(item, resolver)
    )


def get_member_feature_counts(
    member: Member, catalogue: Catalogue, resolver: OpinionResolver
) -> list[FeatureCounts]:
    """Count the features in the member's reviews. It includes spoilers: show it only to them."""
    review_versions = tuple(_list_review_versions(member.id, catalogue.id))
    if not review_versions:
        return []

    def count_member_features() -> list[FeatureCounts]:
        review_ids = [review_id for review_id, _version, _pending_since in review_versions]
        reviews = Review.objects.filter(id__in=review_ids)
        return _count_review_features(reviews, resolver, MAX_MEMBER_PROFILE_REVIEWS)

    cache_key = (review_versions, resolver.cache_key)
    return _member_feature_cache.get_or_compute(cache_key, count_member_features)


def get_catalogue_feature_counts(
    catalogue: Catalogue, resolver: OpinionResolver
) -> list[FeatureCounts]:
    """Count the features in the most recently analysed reviews, including spoilers. For staff."""
    review_ids = Analysis.objects.filter(catalogue=catalogue).order_by("-id").values("review")
    reviews = Review.objects.filter(id__in=review_ids[:MAX_PROFILE_REVIEWS])
    return _count_review_features(reviews, resolver, MAX_PROFILE_REVIEWS)


def get_mention_sentences(
    item: Item, resolver: OpinionResolver, feature_key: str, polarity: Polarity
) -> dict[int, list[list[TextSegment]]]:
    """Return the highlighted sentences behind one count of the item's summary, by review id."""
    sentences_by_review = {}
    for review_id, opinions in _load_item_opinions(item, resolver):
        matches = [
            opinion
            for opinion in opinions
            if opinion.key == feature_key and opinion.polarity is polarity
        ]
        if matches:
            sentences_by_review[review_id] = highlight_sentences(matches)
    return sentences_by_review


def _build_item_profile(item: Item, resolver: OpinionResolver) -> ItemProfile:
    opinions_by_review = dict(_load_item_opinions(item, resolver))
    feature_counts = count_features(opinions_by_review.values(), resolver.feature_names)
    feature_keys_by_review = {
        review_id: list({opinion.key for opinion in opinions if has_specific_feature(opinion)})
        for review_id, opinions in opinions_by_review.items()
    }
    return ItemProfile(summarise_features(feature_counts), feature_keys_by_review)


def _count_review_features(
    reviews: ReviewQuerySet, resolver: OpinionResolver, limit: int
) -> list[FeatureCounts]:
    opinions_by_review = (opinions for _, opinions in _load_opinions(reviews, resolver, limit))
    return count_features(opinions_by_review, resolver.feature_names)


def _load_item_opinions(
    item: Item, resolver: OpinionResolver
) -> Iterator[tuple[int, list[FeatureOpinion]]]:
    return _load_opinions(item.reviews.filter(is_spoiler=False), resolver, MAX_PROFILE_REVIEWS)


def _load_opinions(
    reviews: ReviewQuerySet, resolver: OpinionResolver, limit: int
) -> Iterator[tuple[int, list[FeatureOpinion]]]:
    """Yield the id and the resolved opinions of the newest `limit` analysed `reviews`."""
    rows = _filter_analysed(reviews).values_list("id", "title", "text", "analysis__opinions")
    for review_id, title, text, stored_opinions in rows[:limit]:
        yield review_id, resolver.resolve(title, text, decode_opinions(stored_opinions or ()))


def _filter_analysed(reviews: ReviewQuerySet) -> ReviewQuerySet:
    """Return the visible `reviews` whose analysis is up to date, newest first."""
    return reviews.not_hidden().with_text().filter(is_pending=False).newest_first()


@compiled_query
def _count_pending_reviews(item_id: int) -> QuerySet[Review, int]:
    """Return one row with the item's number of pending reviews, or no row if there are none.

    Adding 0 to `item_id` stops the planner from using the index on that column, so it scans the
    few pending reviews instead of all the item's reviews.
    """
    return (
        Review.objects.pending()
        .alias(unindexed_item_id=F("item_id") + 0)
        .filter(unindexed_item_id=item_id)
        .values("is_pending")
        .annotate(review_count=Count("id"))
        .values_list("review_count", flat=True)
    )


@compiled_query
def _list_review_versions(member_id: int, catalogue_id: int) -> QuerySet[Review, Any]:
    reviews = _filter_analysed(
        Review.objects.filter(member=member_id, item__catalogue=catalogue_id)
    )
    return reviews.values_list("id", "version", "pending_since")[:MAX_MEMBER_PROFILE_REVIEWS]
