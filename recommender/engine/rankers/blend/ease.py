"""EASE (Steck, 2019): item-to-item collaborative filtering by ridge regression."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.dataset import Dataset
from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.config import HybridConfig
from recommender.engine.rankers.blend.feedback_weights import (
    FeedbackWeights,
    compute_member_weights,
)
from recommender.engine.rankers.blend.head_items import HeadItems
from recommender.engine.rankers.blend.scorer import DenseScorer
from reviewsite.numeric.products import multiply_columns
from reviewsite.numeric.ridge import invert_regularised_gram
from reviewsite.numeric.sparse import replace_data, scale_rows
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


class EASEScorer(DenseScorer):
    """Regresses each head item's degree of Like on the likes of every other head item."""

    @classmethod
    def fit_path(
        cls,
        dataset: Dataset,
        features: ItemFeatures,
        l2_penalties: Iterable[float],
        config: HybridConfig,
    ) -> Iterator[Self]:
        """Lazily yield a scorer for each of `l2_penalties`. They share one Gram matrix.

        The inputs X are the likes. The targets Y also hold the small degrees of Like of dislikes.
        Each label acts as a pseudo-member who likes all its items, which helps items with few
        ratings: S is the label similarity times `label_weight`. Then

            P = inv(X.T @ X + S + penalty)
            B = P @ (X.T @ Y + S)
            W = B - P * diag(B) / diag(P)

        where the last term enforces diag(W) = 0, so that no item predicts itself.
        """
        head = HeadItems.select(dataset.stars, config.max_head_items)
        member_weights = compute_member_weights(dataset.stars, config.ease.activity_exponent)
        likes = FeedbackWeights.from_dataset(dataset, config.feedback).likes
        dislike_degrees = replace_data(likes, dataset.like_degrees.data - likes.data)
        inputs = head.restrict_columns(scale_rows(likes, member_weights))
        extra_targets = head.restrict_columns(scale_rows(dislike_degrees, member_weights))
        gram = config.ease.label_weight * head.compute_similarities(features.label_tf_idf)
        gram += multiply_columns(inputs, inputs)
        cross_products = gram + multiply_columns(inputs, extra_targets)
        for l2_penalty in l2_penalties:
            inverse = invert_regularised_gram(gram, l2_penalty, config.ease.penalty_exponent)
            weights = inverse @ cross_products
            weights -= inverse * (weights.diagonal() / inverse.diagonal())
            yield cls(head, weights)

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return feedback.likes


@dataclass(frozen=True)
class NegativeFeedbackScorer:
    """Applies dislikes to only the negative weights of `ease`, so that they never raise a score."""

    ease: EASEScorer
    dislike_weight: float

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return replace_data(feedback.dislikes, self.dislike_weight * feedback.dislikes.data)

    def score_all(self, inputs: CSRArray) -> FloatArray:
        return self.ease.head.apply_weights(inputs, self.ease.weights, max_weight=0)

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        return np.minimum(self.ease.get_weight_block(source_indices, target_indices), 0)
