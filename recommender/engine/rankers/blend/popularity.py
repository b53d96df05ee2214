"""The non-personalised components: all-time popularity, and trending items."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.dataset import Dataset
from recommender.engine.rankers.blend.config import PopularityConfig, TrendingConfig
from recommender.engine.rankers.blend.feedback_weights import (
    FeedbackWeights,
    compute_member_weights,
)
from reviewsite.numeric.products import multiply_to_dense
from reviewsite.numeric.sparse import build_csr, pad_matrix, scale_rows, sum_rows
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_MAX_CACHED_SCORES = 2_000_000
_EPSILON = 1e-9


def compute_log_popularity(dataset: Dataset, config: PopularityConfig) -> FloatArray:
    """Return log(1 + `config.like_multiplier` * weighted like count) for each item.

    A member who has only one rating, or very many, has a lower weight.
    """
    member_weights = np.where(
        np.diff(dataset.stars.indptr) > 1,
        compute_member_weights(dataset.stars, config.activity_exponent),
        config.single_rating_weight,
    )
    liked = dataset.items.scale.mark_liked(dataset.stars)
    like_counts = scale_rows(liked, member_weights).sum(axis=0)
    log_popularity: FloatArray = np.log1p(config.like_multiplier * like_counts.astype(float))
    return log_popularity


@dataclass(frozen=True)
class TrendingScorer:
    """Scores items by the likes that they received around a member's last activity."""

    config: TrendingConfig
    period_start_days: FloatArray
    """Sorted. The periods hold about equally many ratings."""
    period_likes: CSRArray
    """Summed degrees of Like. Shape (period_count, item_count)."""

    @classmethod
    def fit(cls, dataset: Dataset, likes: CSRArray, config: TrendingConfig) -> Self:
        """`likes` is the `FeedbackWeights.likes` of `dataset`. Undated ratings are ignored."""
        is_dated = ~np.isnan(dataset.interactions.days)
        days = dataset.interactions.days[is_dated]
        period_size = max(len(days) // config.period_count, config.min_ratings_per_period)
        start_days = np.unique(np.sort(days)[::period_size])
        periods = np.searchsorted(start_days, days, "right") - 1
        shape = (len(start_days), len(dataset.items))
        period_likes = build_csr(likes.data[is_dated], periods, likes.indices[is_dated], shape)
        return cls(config, start_days, period_likes)

    def pad_items(self, item_count: int) -> Self:
        """Return a copy for `item_count` items. The added items have no likes."""
        period_count = len(self.period_start_days)
        return replace(self, period_likes=pad_matrix(self.period_likes, period_count, item_count))

    def score(self, feedback: FeedbackWeights, item_indices: IntArray | slice) -> FloatArray:
        """Return scores of shape (member_count, len(item_indices)).

        They are highest for members with few likes. An unknown last activity, which is NaN, sorts
        into the latest period.
        """
        last_active_days = feedback.interactions.last_active_days
        periods = np.maximum(self.period_start_days.searchsorted(last_active_days, "right") - 1, 0)
        likes = np.array(
            [self._get_smoothed_likes(period)[item_indices] for period in periods.tolist()]
        )
        like_sums = sum_rows(feedback.likes)[:, None]
        scores: FloatArray = likes * (1 + like_sums) ** -self.config.history_length_exponent
        return scores

    @cached_property
    def _get_smoothed_likes(self) -> Callable[[int], FloatArray]:
        max_periods = max(_MAX_CACHED_SCORES // (self.period_likes.shape[1] + 1), 1)
        return lru_cache(max_periods)(partial(_smooth_likes, self.period_likes, self.config))


def _smooth_likes(period_likes: CSRArray, config: TrendingConfig, period: int) -> FloatArray:
    """Return the mean of the rows of `period_likes`, weighted by their proximity to `period`."""
    distances = np.abs(np.arange(period_likes.shape[0]) - period)
    weights = np.where(
        distances <= config.window_periods, np.exp(-distances / config.decay_periods), 0
    )
    normalised_weights: CSRArray = csr_array(weights[None] / (weights.sum() + _EPSILON))
    return multiply_to_dense(normalised_weights, period_likes).ravel()
