"""The most-rated items: the head of the popularity distribution, as opposed to its long tail.

Only they have dense item-to-item matrices, so memory is never quadratic in the catalogue's size.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.types import CSRArray, FloatArray, IntArray


@dataclass(frozen=True)
class HeadItems:
    """Converts between the item axis and the head axis. `weights` is always (head, head)."""

    item_indices: IntArray
    """Sorted."""

    @classmethod
    def select(cls, stars: CSRArray, max_items: int) -> Self:
        """Select the `max_items` items with the most ratings. An unrated item is never selected."""
        rating_counts = np.bincount(stars.indices, minlength=stars.shape[1])
        top_indices = np.argsort(-rating_counts, kind="stable")[:max_items]
        return cls(np.sort(top_indices[rating_counts[top_indices] > 0]))

    def __len__(self) -> int:
        return len(self.item_indices)

    def restrict_columns(self, matrix: CSRArray) -> CSRArray:
        """Return the head items' columns of `matrix`, without explicit zeros."""
        columns = self._column_by_item.take(matrix.indices, mode="clip")
        entries = np.flatnonzero((columns >= 0) & (matrix.data != 0))
        indptr = entries.searchsorted(matrix.indptr).astype(np.int32)
        return csr_array(
            (matrix.data[entries], columns[entries], indptr), shape=(matrix.shape[0], len(self))
        )

    def compute_similarities(self, features: CSRArray) -> FloatArray:
        """Return the dot product of each pair of head items' rows of `features`."""
        head_features = features[self.item_indices]
        similarities: FloatArray = (head_features @ head_features.T).toarray()
        return similarities

    def apply_weights(
        self, inputs: CSRArray, weights: FloatArray, max_weight: float | None = None
    ) -> FloatArray:
        """Return `inputs @ weights`, in the shape of `inputs`, with 0 for items outside the head.

        Weights are clipped to `max_weight`, if it is given. Only the rows in use are copied for it.
        """
        head_inputs = self.restrict_columns(inputs)
        scores = np.zeros(inputs.shape, np.float32)
        if not head_inputs.nnz:
            return scores
        if max_weight is not None:
            used_rows, columns = np.unique(head_inputs.indices, return_inverse=True)
            head_inputs = csr_array(
                (head_inputs.data, columns, head_inputs.indptr), shape=(len(scores), len(used_rows))
            )
            weights = np.minimum(weights[used_rows], max_weight)
        scores[:, self.item_indices] = head_inputs @ weights
        return scores

    def get_weight_block(
        self, weights: FloatArray, source_indices: IntArray, target_indices: IntArray
    ) -> FloatArray:
        """Return `weights` between two lists of item indices, with 0 for items outside the head."""
        if not len(self):
            return np.zeros((len(source_indices), len(target_indices)))
        rows, is_head_source = find_indices(self.item_indices, source_indices)
        columns, is_head_target = find_indices(self.item_indices, target_indices)
        block: FloatArray = weights[rows[:, None], columns] * (
            is_head_source[:, None] & is_head_target
        )
        return block

    @cached_property
    def _column_by_item(self) -> IntArray:
        """Each item's index on the head axis, or -1. The last element is for all later items."""
        columns = np.full(self.item_indices.max(initial=-1) + 2, -1, np.int32)
        columns[self.item_indices] = np.arange(len(self))
        return columns
