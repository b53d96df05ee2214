"""The simulator's entry point: a deterministic stream of reviews for one catalogue."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from reviewsite.demo.engine.cold_start import select_cold_items
from reviewsite.demo.engine.phrases import get_phrase_set
from reviewsite.demo.engine.preferences import PreferenceModel
from reviewsite.demo.engine.records import CatalogueItem, SimulatedReview
from reviewsite.demo.engine.review_generator import ReviewGenerator

__all__ = ["CatalogueItem", "SimulatedReview", "simulate_reviews"]

MAX_STARS = 5
TEXT_ONLY_PROBABILITY = 0.08
"""The probability that a review with text has no stars."""
REVIEW_COUNT_LOG_STD = 0.5
MAX_COVERAGE_FRACTION = 0.25
"""The maximum fraction of a member's reviews that is assigned to items with no review yet."""
MIN_MEMBERSHIP_DAYS = 30
MAX_MEMBERSHIP_DAYS = 3 * 365


def simulate_reviews(
    items: Iterable[CatalogueItem],
    *,
    catalogue_slug: str,
    star_step: float,
    member_count: int,
    reviews_per_member: int,
    text_share: float,
    unrated_share: float,
    seed: int,
) -> Iterator[SimulatedReview]:
    """Return a lazy stream of reviews, ordered by member and then oldest first.

    `catalogue_slug` selects the phrases. `reviews_per_member` is a mean, and each member's count is
    capped by the number of items. `text_share` of the reviews have text. `unrated_share` of the
    items get no review, and all the others get one if there are enough reviews.

    Memory depends only on the number of items. Invalid arguments raise `ValueError` in this call,
    before iteration starts.
    """
    sorted_items = sorted(items, key=lambda item: item.id)
    id_counts = Counter(item.id for item in sorted_items)
    if duplicate_ids := [item_id for item_id, count in id_counts.items() if count > 1]:
        raise ValueError(f"items must have unique ids; got duplicates of {duplicate_ids}")
    if not 0 < star_step <= MAX_STARS:
        raise ValueError(f"star_step must be above 0 and at most {MAX_STARS}; got {star_step}")
    for name, count in (("member_count", member_count), ("reviews_per_member", reviews_per_member)):
        if count < 0:
            raise ValueError(f"{name} must be at least 0; got {count}")
    for name, fraction in (("text_share", text_share), ("unrated_share", unrated_share)):
        if not 0 <= fraction <= 1:
            raise ValueError(f"{name} must be between 0 and 1; got {fraction}")

    # Text has a separate random stream, so that editing the phrases does not change the ratings.
    rating_rng = Random(f"{seed} ratings")
    text_rng = Random(f"{seed} texts")
    cold_ids = select_cold_items(sorted_items, unrated_share, rating_rng)
    warm_items = {item.id: item for item in sorted_items if item.id not in cold_ids}
    preference_model = PreferenceModel(list(warm_items.values()), rating_rng)
    review_generator = ReviewGenerator(get_phrase_set(catalogue_slug), text_rng, seed)

    def generate_reviews() -> Iterator[SimulatedReview]:
        unreviewed_ids = dict.fromkeys(rating_rng.sample(list(warm_items), len(warm_items)))
        for member_index in range(member_count):
            review_count = _sample_review_count(reviews_per_member, rating_rng)
            review_count = min(review_count, len(warm_items))
            # Assign each member a few unreviewed items, or sampling would leave extra items cold.
            coverage_count = min(
                math.ceil(len(unreviewed_ids) / (member_count - member_index)),
                math.ceil(review_count * MAX_COVERAGE_FRACTION),
            )
            required_ids = [unreviewed_ids.popitem()[0] for _ in range(coverage_count)]
            preferences = preference_model.sample_preferences()
            item_ids = preference_model.sample_items(preferences, review_count, required_ids)
            ages = _sample_review_ages(review_count, rating_rng)
            for item_id, days_ago in zip(item_ids, ages, strict=True):
                unreviewed_ids.pop(item_id, None)
                rating = preference_model.sample_rating(preferences, item_id)
                stars = _round_to_scale(rating, star_step)
                title = text = ""
                is_text_only = False
                if text_rng.random() < text_share:
                    title, text = review_generator.generate_review(warm_items[item_id], stars)
                    is_text_only = text_rng.random() < TEXT_ONLY_PROBABILITY
                yield SimulatedReview(
                    member_index=member_index,
                    item_id=item_id,
                    stars=None if is_text_only else stars,
                    title=title,
                    text=text,
                    days_ago=days_ago,
                )

    return generate_reviews()


def _sample_review_count(mean: int, rng: Random) -> int:
    """Sample from a log-normal distribution with this `mean`, so a few members are very active."""
    if mean <= 1:
        return mean
    factor = rng.lognormvariate(-(REVIEW_COUNT_LOG_STD**2) / 2, REVIEW_COUNT_LOG_STD)
    return max(1, round(mean * factor))


def _sample_review_ages(count: int, rng: Random) -> list[float]:
    """Return `count` ages in days, oldest first, uniform over a random membership period."""
    membership_days = rng.uniform(MIN_MEMBERSHIP_DAYS, MAX_MEMBERSHIP_DAYS)
    return sorted((membership_days * rng.random() for _ in range(count)), reverse=True)


def _round_to_scale(rating: float, star_step: float) -> float:
    """Return the nearest multiple of `star_step` from `star_step` to `MAX_STARS`."""
    step_count = min(max(round(rating / star_step), 1), math.floor(MAX_STARS / star_step))
    return float(step_count * star_step)
