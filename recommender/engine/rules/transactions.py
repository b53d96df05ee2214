"""Encoding ratings as transactions: the membership degrees from which rules are mined (3.3.1)."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from recommender.engine.fuzzy import LIKE_THRESHOLD, Memberships, RatingScale
from reviewsite.numeric.arrays import safe_divide
from reviewsite.numeric.sparse import get_row_indices, replace_data
from reviewsite.numeric.types import CSRArray, FloatArray

_ROUNDING_TOLERANCE = 1e-6


@dataclass(frozen=True)
class TransactionEncoder:
    """Each method takes `stars` of shape (member_count, item_count)."""

    scale: RatingScale
    is_crisp: bool = False
    """Every degree is 0 or 1."""
    is_liked_above_mean: bool = False
    """A crisp like is a rating above the member's mean, and not one above a fixed threshold."""
    includes_dislikes: bool = False
    """Bodies have `item_count` columns for each of Like, Neutral and Dislike, in that order."""

    def encode_heads(self, stars: CSRArray) -> CSRArray:
        """Return the degrees of Like. No other fuzzy set is the head of a rule."""
        return replace_data(stars, self._compute_memberships(stars).like)

    def encode_bodies(self, stars: CSRArray) -> CSRArray:
        return self._stack_fuzzy_sets(stars, self._compute_memberships(stars))

    def encode_fired_bodies(self, stars: CSRArray) -> CSRArray:
        """Return 1 for each body that a member fires. Firing is crisp, even if mining is not."""
        return self._stack_fuzzy_sets(stars, self._compute_crisp_memberships(stars))

    def mark_liked_entries(self, stars: CSRArray) -> FloatArray:
        """Return 1 for each entry of `stars` that is a crisp like, and 0 for the others."""
        return self._compute_crisp_memberships(stars).like

    def _compute_memberships(self, stars: CSRArray) -> Memberships:
        if self.is_crisp:
            return self._compute_crisp_memberships(stars)
        return self.scale.to_memberships(stars.data)

    def _compute_crisp_memberships(self, stars: CSRArray) -> Memberships:
        if self.is_liked_above_mean:
            member_means = safe_divide(stars.sum(axis=1), np.diff(stars.indptr))
            is_liked = stars.data > member_means[get_row_indices(stars)] + _ROUNDING_TOLERANCE
        else:
            is_liked = self.scale.is_liked(stars.data)
        is_disliked = ~is_liked & (self.scale.to_like_degrees(stars.data) <= 1 - LIKE_THRESHOLD)
        return Memberships(
            like=is_liked.astype(np.float32),
            neutral=(~is_liked & ~is_disliked).astype(np.float32),
            dislike=is_disliked.astype(np.float32),
        )

    def _stack_fuzzy_sets(self, stars: CSRArray, memberships: Memberships) -> CSRArray:
        if not self.includes_dislikes:
            return replace_data(stars, memberships.like)
        matrices = [replace_data(stars, degrees) for degrees in memberships]
        return csr_array(hstack(matrices, format="csr"))
