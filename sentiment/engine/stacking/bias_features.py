"""Member and item biases: leave-one-out target encodings of the text-only model's residuals."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from reviewsite.numeric.arrays import lookup_values
from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import BoolArray, FloatArray, IntArray
from sentiment.engine.corpus import MISSING_ID
from sentiment.engine.dictionary import MAX_STARS


@dataclass(frozen=True, kw_only=True)
class BiasConfig(ModelConfig):
    """A shrinkage is a pseudo-count of unbiased reviews. A scale brings a feature's spread to 1."""

    knot_count: int = hyperparameter(6, ge=1)
    """The number of evenly spaced ratings, from 1 to 5, at which local residuals are estimated."""
    knot_bandwidth: float = hyperparameter(0.6, gt=0)
    """The width, in stars, of the Gaussian kernel that assigns a review to the knots."""
    mean_shrinkage: float = hyperparameter(4.0, gt=0)
    """Applies to the mean residual and to the mean rating."""
    local_shrinkage: float = hyperparameter(2.0, gt=0)
    """Applies to the mean residual at each knot."""
    mean_residual_scale: float = hyperparameter(5.0, ge=0)
    local_residual_scale: float = hyperparameter(8.0, ge=0)
    mean_rating_scale: float = hyperparameter(3.0, ge=0)


class BiasFeatures(NamedTuple):
    matrix: FloatArray
    """Shape (document_count, 3): the group's mean residual, its mean residual on reviews with a
    similar text-only estimate, and its mean rating relative to the global mean."""
    has_other_reviews: BoolArray
    """Whether the document's group has a rated review other than the document itself."""


@dataclass(frozen=True)
class BiasEncoder:
    """Sufficient statistics for each group, which is a member or an item.

    A row of statistics holds `knot_count` kernel weights, `knot_count` weighted residuals and a
    centred rating. Each review's row is stored too, so that it can be subtracted from its group's.
    """

    group_ids: IntArray
    """Sorted, and aligned with `group_statistics`."""
    group_statistics: FloatArray
    review_ids: IntArray
    """Sorted, and aligned with `review_statistics`."""
    review_statistics: FloatArray
    config: BiasConfig

    @classmethod
    def fit(
        cls,
        group_ids: IntArray,
        review_ids: IntArray,
        stars: FloatArray,
        estimates: FloatArray,
        config: BiasConfig,
    ) -> Self:
        """Each array has one element per document. `estimates` is text-only and out of fold."""
        is_usable = (group_ids != MISSING_ID) & ~np.isnan(stars)
        review_ids = review_ids[is_usable]
        stars = stars[is_usable]
        estimates = estimates[is_usable]

        knot_weights = _compute_knot_weights(estimates, config)
        weighted_residuals = knot_weights * (stars - estimates)[:, None]
        global_mean = stars.mean() if len(stars) else 0
        review_statistics = np.column_stack([knot_weights, weighted_residuals, stars - global_mean])

        unique_group_ids, group_indices = np.unique(group_ids[is_usable], return_inverse=True)
        group_statistics = np.zeros((len(unique_group_ids), review_statistics.shape[1]))
        np.add.at(group_statistics, group_indices, review_statistics)

        order = np.argsort(review_ids)
        order = order[review_ids[order] != MISSING_ID]
        return cls(
            group_ids=unique_group_ids,
            group_statistics=group_statistics,
            review_ids=review_ids[order],
            review_statistics=review_statistics[order],
            config=config,
        )

    def transform(
        self, group_ids: IntArray, review_ids: IntArray, estimates: FloatArray
    ) -> BiasFeatures:
        """Return the features of each document's group, excluding the document's own review."""
        config = self.config
        statistics = lookup_values(self.group_ids, self.group_statistics, group_ids)
        statistics -= lookup_values(self.review_ids, self.review_statistics, review_ids)
        knot_counts, knot_residual_sums, rating_sums = np.split(
            statistics, [config.knot_count, 2 * config.knot_count], axis=1
        )
        review_counts = knot_counts.sum(axis=1)  # each review's kernel weights sum to 1
        smoothed_counts = review_counts + config.mean_shrinkage
        knot_weights = _compute_knot_weights(estimates, config)
        local_residuals = knot_weights * knot_residual_sums / (knot_counts + config.local_shrinkage)
        columns = [
            config.mean_residual_scale * knot_residual_sums.sum(axis=1) / smoothed_counts,
            config.local_residual_scale * local_residuals.sum(axis=1),
            config.mean_rating_scale * rating_sums[:, 0] / smoothed_counts,
        ]
        # The counts are floats, so the comparison allows for rounding error.
        return BiasFeatures(np.column_stack(columns), has_other_reviews=review_counts > 0.5)


def _compute_knot_weights(stars: FloatArray, config: BiasConfig) -> FloatArray:
    """Return Gaussian kernel weights, with shape (len(stars), knot_count). Each row sums to 1."""
    knots = np.linspace(1, MAX_STARS, config.knot_count)
    kernel_values = np.exp(-(((stars[:, None] - knots) / config.knot_bandwidth) ** 2))
    weights: FloatArray = kernel_values / kernel_values.sum(axis=1, keepdims=True)
    return weights
