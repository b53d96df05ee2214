"""Ratings as the input weights of the linear scorers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.engine.dataset import Dataset, Interactions
from recommender.engine.fuzzy import RatingScale
from recommender.engine.rankers.blend.config import FeedbackConfig
from reviewsite.numeric.sparse import get_row_indices, replace_data, scale_rows, sum_rows
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray

_UNDATED_DAY = -1e9
"""Sorts undated ratings before all dated ones."""


@dataclass(frozen=True)
class FeedbackWeights:
    """Lazily computed weightings. Each has the sparsity structure of `interactions.stars`."""

    interactions: Interactions
    scale: RatingScale
    config: FeedbackConfig

    @classmethod
    def from_dataset(cls, dataset: Dataset, config: FeedbackConfig) -> Self:
        return cls(dataset.interactions, dataset.items.scale, config)

    @cached_property
    def likes(self) -> CSRArray:
        """The degree of Like, or 0 for a dislike, so that a dislike raises no score."""
        is_positive = self._like_degrees > self.config.dislike_threshold
        return self._to_matrix(self._like_degrees * is_positive)

    @cached_property
    def dislikes(self) -> CSRArray:
        """1 for a dislike, and 0 for any other rating."""
        return self._to_matrix(self._like_degrees <= self.config.dislike_threshold)

    @cached_property
    def normalised_likes(self) -> CSRArray:
        """`likes`, scaled down for a long history, whose sum would outweigh the other scorers."""
        factors = (1 + sum_rows(self.likes)) ** -self.config.history_length_exponent
        return scale_rows(self.likes, factors)

    def compute_recency_weights(self, half_life: float) -> CSRArray:
        """Return `likes`, decayed by age and halved for every `half_life` later ratings.

        An undated rating gets 0. Ratings with the same date get the mean of their positions' decay.
        """
        if not self._age_decayed_likes.any():
            return self._to_matrix(self._age_decayed_likes)
        later_counts, tie_counts = self._later_and_tie_counts
        rate = 0.5 ** (1 / half_life)
        decay = rate**later_counts * (1 - rate**tie_counts) / (tie_counts * (1 - rate))
        return self._to_matrix(self._age_decayed_likes * decay)

    @cached_property
    def _like_degrees(self) -> FloatArray:
        return self.scale.to_like_degrees(self.interactions.stars.data)

    @cached_property
    def _age_decayed_likes(self) -> FloatArray:
        last_active_days = self.interactions.last_active_days[get_row_indices(self.likes)]
        age_days = last_active_days - self.interactions.days
        decayed = self.likes.data * (1 + age_days) ** -self.config.age_exponent
        return np.fmax(decayed, 0)  # replaces NaN, for an undated rating, with 0

    @cached_property
    def _later_and_tie_counts(self) -> tuple[IntArray, IntArray]:
        """For each rating, the number of the member's ratings that are later, and of its date."""
        stars = self.interactions.stars
        rows = get_row_indices(stars)
        days = np.nan_to_num(self.interactions.days, nan=_UNDATED_DAY)
        order = np.lexsort((days, rows))
        starts_group = (np.diff(rows, prepend=-1) != 0) | (np.diff(days[order], prepend=0) != 0)
        group_indices = np.cumsum(starts_group) - 1
        group_sizes = np.bincount(group_indices)
        later_counts = np.empty(stars.nnz, np.int64)
        later_counts[order] = stars.indptr[rows + 1] - np.cumsum(group_sizes)[group_indices]
        tie_counts = np.empty(stars.nnz, np.int64)
        tie_counts[order] = group_sizes[group_indices]
        return later_counts, tie_counts

    def _to_matrix(self, values: FloatArray | BoolArray) -> CSRArray:
        return replace_data(self.interactions.stars, values.astype(np.float32))


def compute_member_weights(stars: CSRArray, activity_exponent: float) -> FloatArray:
    """Return each member's training weight: (median count / rating count) ** `activity_exponent`.

    A very active member is atypical. A member with one rating relates no items, and gets 0.
    """
    rating_counts = np.diff(stars.indptr)
    has_several = rating_counts > 1
    median_count = np.median(rating_counts[has_several]) if has_several.any() else 1
    weights: FloatArray = (
        has_several * (median_count / np.maximum(rating_counts, 1)) ** activity_exponent
    )
    return weights
