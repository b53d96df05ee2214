"""The interface of the personalised scorers."""

from dataclasses import dataclass
from typing import Protocol

from recommender.engine.rankers.blend.feedback_weights import FeedbackWeights
from recommender.engine.rankers.blend.head_items import HeadItems
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


class LinearScorer(Protocol):
    """Computes X @ W, for input weights X and an item-to-item matrix W, which may be implicit.

    The contribution of one rating is therefore its input weight times its row of W.
    """

    def get_inputs(self, feedback: FeedbackWeights) -> CSRArray:
        """Return X, with the sparsity structure of `feedback.interactions.stars`."""

    def score_all(self, inputs: CSRArray) -> FloatArray:
        """Return `inputs` @ W. It and `inputs` have shape (member_count, item_count)."""

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        """Return the rows `source_indices`, which are sorted, and columns `target_indices` of W."""


@dataclass(frozen=True)
class DenseScorer:
    """The base of a `LinearScorer` whose W is dense between head items, and 0 elsewhere."""

    head: HeadItems
    weights: FloatArray
    """Sources by targets. Shape (head_count, head_count)."""

    def score_all(self, inputs: CSRArray) -> FloatArray:
        return self.head.apply_weights(inputs, self.weights)

    def get_weight_block(self, source_indices: IntArray, target_indices: IntArray) -> FloatArray:
        return self.head.get_weight_block(self.weights, source_indices, target_indices)
