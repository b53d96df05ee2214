"""The query that a ranker scores: some members, and the candidate items of each."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.dataset import Interactions
from reviewsite.numeric.sparse import get_row_indices
from reviewsite.numeric.types import BoolArray


@dataclass(frozen=True)
class RankingQuery:
    interactions: Interactions
    candidate_mask: BoolArray
    """Whether an item may be recommended to a member. Shape (member_count, item_count)."""
    min_length: int
    """A model may backfill from weaker evidence if it scores fewer candidates than this."""

    @classmethod
    def from_interactions(
        cls, interactions: Interactions, allowed_mask: BoolArray, min_length: int
    ) -> Self:
        """Make candidates of the items in `allowed_mask`, of shape (item_count,)."""
        return cls(interactions, build_candidate_mask(interactions, allowed_mask), min_length)


def build_candidate_mask(
    interactions: Interactions, allowed_mask: BoolArray | None = None
) -> BoolArray:
    """Return, for each member, the items in `allowed_mask` (by default all) not yet reviewed.

    Every model's candidates come from here, so none recommends a reviewed or dismissed item.
    """
    reviewed = interactions.reviewed
    if allowed_mask is None:
        allowed_mask = np.ones(reviewed.shape[1], bool)
    candidate_mask = np.tile(allowed_mask, (len(interactions), 1))
    candidate_mask[get_row_indices(reviewed), reviewed.indices] = False
    return candidate_mask
