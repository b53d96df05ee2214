"""Content-based scorers: similarity of labels, titles and years."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.item_features import ItemFeatures
from recommender.engine.rankers.blend.config import ContentConfig
from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.head_items import HeadItems
from recommender.engine.rankers.blend.scorer import DenseScorer
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.products import multiply_rows, multiply_to_dense
from reviewsite.numeric.sparse import replace_data
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


class ContentScorer(DenseScorer):
    """Scores head items by shared rare labels and title words: a sequel, or the same director."""

    @classmethod
    def fit(
        cls,
        features: ItemFeatures,
        head: HeadItems,
        log_popularity: FloatArray,
        config: ContentConfig,
    ) -> Self:
        weights = head.compute_similarities(features.label_tf_idf) + (
            config.title_weight * head.compute_similarities(features.title_tf_idf)
        )
        weights **= config.similarity_exponent
        weights *= np.exp(config.popularity_exponent * log_popularity[head.item_indices])
        np.fill_diagonal(weights, 0)
        return cls(head, weights)

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        return feedback.normalised_likes


@dataclass(frozen=True)
class LongTailContentScorer:
    """Scores all items by their similarity to a member's liked items outside the head.

    The dense scorers have no row for those ratings. W is `features @ features.T`, left implicit.
    """

    head: HeadItems
    features: CSRArray
    """`ItemFeatures.balanced`."""

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        likes = feedback.normalised_likes
        _, is_head_item = find_indices(self.head.item_indices, likes.indices)
        return replace_data(likes, likes.data * ~is_head_item)

    def score_all(self, inputs: CSRArray) -> FloatArray:
        member_profiles = multiply_to_dense(inputs, self.features)
        scores: FloatArray = (self.features @ member_profiles.T).T
        return scores

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        return multiply_rows(self.features, source_indices, target_indices)
