"""The thesis's item-to-item association rules, as a linear scorer."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.rankers.blend.config import AssociationRuleConfig
from recommender.engine.rankers.blend.feedback_weights import (
    FeedbackWeights,
    compute_member_weights,
)
from recommender.engine.rules.mining import mine_rules
from reviewsite.numeric.products import multiply_to_dense
from reviewsite.numeric.sparse import pad_matrix, replace_data, scale_rows, take_dense_block
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True)
class AssociationRuleScorer:
    """Its weights are sparse, so it also covers the long tail, which the dense scorers omit."""

    weights: CSRArray
    """Bodies by heads. Shape (item_count, item_count)."""
    weights_by_head: CSRArray
    """The transpose. It is faster to slice: a head has few rules, but a body may have many."""

    @classmethod
    def fit(cls, likes: CSRArray, config: AssociationRuleConfig) -> Self:
        """Mine rules from `FeedbackWeights.likes`, and weight them by discounted support count.

        Likes are binarised: where few members relate two items, their degrees are mostly noise.
        """
        member_count, item_count = likes.shape
        member_weights = compute_member_weights(likes, config.activity_exponent)
        binary_likes = scale_rows(replace_data(likes, np.sign(likes.data)), member_weights)
        rules = mine_rules(binary_likes, max_rules_per_head=config.max_rules_per_head)
        like_counts = binary_likes.sum(axis=0) + 1
        discounted_support = (
            rules.support
            / like_counts[rules.bodies] ** config.body_popularity_exponent
            / like_counts[rules.heads] ** config.head_popularity_exponent
        )
        weights = rules.to_weight_matrix(
            discounted_support * member_count, (item_count, item_count)
        )
        return cls(weights, csr_array(weights.T))

    def pad_items(self, item_count: int) -> Self:
        """Return a copy for `item_count` items. The added items have no rules."""
        return type(self)(
            pad_matrix(self.weights, item_count, item_count),
            pad_matrix(self.weights_by_head, item_count, item_count),
        )

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return feedback.normalised_likes

    def score_all(self, inputs: CSRArray) -> FloatArray:
        return multiply_to_dense(inputs, self.weights)

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        return take_dense_block(self.weights_by_head, target_indices, source_indices).T
