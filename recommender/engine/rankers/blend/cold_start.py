"""Item cold start: scoring items that have no ratings, from their content features."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.dataset import Dataset
from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.config import ColdStartConfig, HybridConfig
from recommender.engine.rankers.blend.ease import EASEScorer
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.head_items import HeadItems
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.products import multiply_to_dense
from reviewsite.numeric.ridge import invert_regularised_gram
from reviewsite.numeric.sparse import filter_entries, get_row_indices, take_rows
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray

_MAX_CACHED_ITEMS = 500
_MIN_TOP_SCORE = 1e-6


@dataclass(frozen=True)
class ColdStartScorer:
    """Kernel ridge regression from the features of the head items to one member's likes.

    With K the linear kernel of the head items, and y the member's likes smoothed by EASE, a new
    item x scores k(x, head) @ inv(K + l2_penalty * I) @ y. The dual coefficients are computed per
    member at query time, so a new item needs only its features.
    """

    head: HeadItems
    likes_to_coefficients: FloatArray
    """Maps a member's likes to dual coefficients. Shape (head_count, head_count)."""
    prior_coefficients: FloatArray
    """The dual coefficients of the mean member. A visitor without ratings has only these."""
    head_features: CSRArray
    """Shape (head_count, feature_count)."""
    new_item_features: CSRArray
    """Shape (item_count, feature_count). Only the rows of new items have entries."""

    @staticmethod
    def invert_kernel(features: ItemFeatures, config: HybridConfig) -> FloatArray:
        """Return inv(K + l2_penalty * I): the slow step of `fit`. It needs no tuned value."""
        head = HeadItems.select(features.dataset.stars, config.max_head_items)
        kernel = head.compute_similarities(features.crossed)
        return invert_regularised_gram(kernel, config.cold_start.l2_penalty)

    @classmethod
    def fit(
        cls,
        features: ItemFeatures,
        ease: EASEScorer,
        inverse_kernel: FloatArray,
        config: ColdStartConfig,
    ) -> Self:
        dataset = features.dataset
        like_sums = ease.head.restrict_columns(dataset.like_degrees).sum(axis=0)
        mean_likes = like_sums / max(len(dataset.interactions), 1)
        return cls(
            head=ease.head,
            likes_to_coefficients=(
                config.raw_like_weight * inverse_kernel + ease.weights @ inverse_kernel
            ),
            prior_coefficients=config.prior_weight * mean_likes @ inverse_kernel,
            head_features=features.crossed[ease.head.item_indices],
            new_item_features=_filter_new_items(features),
        )

    def fold_in_items(self, features: ItemFeatures) -> Self:
        """Return a copy that scores the new items of `features`."""
        return replace(self, new_item_features=_filter_new_items(features))

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return feedback.likes

    def score_all(self, inputs: CSRArray) -> FloatArray:
        """Use a cached dense W for a few new items. For many, it would outgrow the model."""
        head_inputs = self.head.restrict_columns(inputs)
        if len(self._new_item_indices) > _MAX_CACHED_ITEMS:
            return self._score_coefficients(head_inputs @ self.likes_to_coefficients)
        scores = np.zeros(inputs.shape, np.float32)
        scores[:, self._new_item_indices] = head_inputs @ self._new_item_weights
        return scores

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        rows, is_head_source = find_indices(self.head.item_indices, source_indices)
        kernel_rows = [self._get_kernel_row(index) for index in target_indices.tolist()]
        block = np.zeros((len(source_indices), len(target_indices)))
        block[is_head_source] = self.likes_to_coefficients[rows[is_head_source]] @ np.transpose(
            kernel_rows
        )
        return block

    @cached_property
    def prior_scores(self) -> FloatArray:
        """The scores from `prior_coefficients`, to add to `score_all`. Shape (item_count,)."""
        return self._score_coefficients(self.prior_coefficients)

    def estimate_top_score(self, dataset: Dataset, config: HybridConfig) -> float:
        """Return the mean over sampled members of their top score, scoring head items as new."""
        member_count = len(dataset.interactions)
        stride = member_count // config.cold_start.calibration_member_count + 1
        sample = dataset.take_members(np.arange(0, member_count, stride))
        likes = FeedbackWeights.from_dataset(sample, config.feedback).likes
        coefficients = self.head.restrict_columns(likes) @ self.likes_to_coefficients
        feature_weights = self.head_features.T @ (coefficients + self.prior_coefficients).T
        top_scores = (self.head_features @ feature_weights).max(axis=0, initial=0)
        return max(float(top_scores.sum()) / max(len(sample.interactions), 1), _MIN_TOP_SCORE)

    def _score_coefficients(self, coefficients: FloatArray) -> FloatArray:
        scores: FloatArray = (self.new_item_features @ (self._head_by_feature @ coefficients.T)).T
        return scores

    @cached_property
    def _new_item_indices(self) -> IntArray:
        return np.flatnonzero(np.diff(self.new_item_features.indptr))

    @cached_property
    def _new_item_weights(self) -> FloatArray:
        """W, restricted to shape (head_count, new_item_count)."""
        kernel = (self.new_item_features[self._new_item_indices] @ self._head_by_feature).toarray()
        weights: FloatArray = self.likes_to_coefficients @ kernel.T
        return weights

    @cached_property
    def _head_by_feature(self) -> CSRArray:
        return csr_array(self.head_features.T)

    @cached_property
    def _get_kernel_row(self) -> Callable[[int], FloatArray]:
        compute = partial(_compute_kernel_row, self.new_item_features, self._head_by_feature)
        return lru_cache(_MAX_CACHED_ITEMS)(compute)


def _compute_kernel_row(
    new_item_features: CSRArray, head_by_feature: CSRArray, item_index: int
) -> FloatArray:
    """Return the item's similarity to each head item. It is all zeros unless the item is new."""
    item_features = take_rows(new_item_features, np.array([item_index]))
    return multiply_to_dense(item_features, head_by_feature).ravel()


def _filter_new_items(features: ItemFeatures) -> CSRArray:
    is_new = features.dataset.items.is_new
    return filter_entries(features.crossed, is_new[get_row_indices(features.crossed)])
