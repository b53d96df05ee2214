"""The two ways to apply a `LinearScorer`: to all items, for ranking; or to a few, to explain."""

from typing import Protocol

import numpy as np

from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.scorer import LinearScorer
from reviewsite.numeric.sparse import get_row_indices
from reviewsite.numeric.types import FloatArray, IntArray


class CandidateSet(Protocol):
    @property
    def item_indices(self) -> IntArray | slice: ...

    def score(self, scorer: LinearScorer, feedback: FeedbackWeights) -> FloatArray:
        """Return scores that broadcast to shape (member_count, candidate_count)."""


class AllItems:
    item_indices = slice(None)

    def score(self, scorer: LinearScorer, feedback: FeedbackWeights) -> FloatArray:
        inputs = scorer.get_inputs(feedback)
        return scorer.score_all(inputs) if inputs.data.any() else np.zeros((1, inputs.shape[1]))


class ItemSubset:
    """Scores `item_indices` for members who have rated only items among `source_indices`.

    Both arrays are sorted. Each scorer's block of weights is fetched once.
    """

    def __init__(self, source_indices: IntArray, item_indices: IntArray) -> None:
        self.source_indices = source_indices
        self.item_indices = item_indices
        self._blocks_by_scorer_id: dict[int, FloatArray] = {}

    def score(self, scorer: LinearScorer, feedback: FeedbackWeights) -> FloatArray:
        inputs = scorer.get_inputs(feedback)
        if not inputs.data.any():
            return np.zeros((1, len(self.item_indices)))
        dense_inputs = np.zeros((inputs.shape[0], len(self.source_indices)))
        columns = self.source_indices.searchsorted(inputs.indices)
        dense_inputs[get_row_indices(inputs), columns] = inputs.data
        scores: FloatArray = dense_inputs @ self._get_weight_block(scorer)
        return scores

    def compute_contributions(self, scorer: LinearScorer, feedback: FeedbackWeights) -> FloatArray:
        """Return what each source adds to each score. Shape (source_count, candidate_count).

        `feedback` must have one member, who has rated exactly the sources.
        """
        inputs = scorer.get_inputs(feedback).data[:, None]
        if not inputs.any():
            return np.zeros((len(inputs), len(self.item_indices)))
        return inputs * self._get_weight_block(scorer)

    def _get_weight_block(self, scorer: LinearScorer) -> FloatArray:
        # Scorers hold arrays, so they are not hashable. The model keeps them alive.
        if id(scorer) not in self._blocks_by_scorer_id:
            block = scorer.get_weight_block(self.source_indices, self.item_indices)
            self._blocks_by_scorer_id[id(scorer)] = block
        return self._blocks_by_scorer_id[id(scorer)]
