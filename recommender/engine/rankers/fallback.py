"""Backfilling one scorer's rankings from another's."""

from dataclasses import dataclass

import numpy as np

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import ItemIndex
from recommender.engine.explanation import Explanation
from recommender.engine.protocols import Scorer
from reviewsite.numeric.types import FloatArray, IntArray


@dataclass(frozen=True)
class FallbackScorer:
    """Ranks the items that `primary` scores first, then the others by `fallback`.

    Both must have the same item index. The site uses it to back a model that staff have selected
    with the default model.
    """

    primary: Scorer
    fallback: Scorer

    @property
    def items(self) -> ItemIndex:
        return self.primary.items

    def score(self, query: RankingQuery) -> FloatArray:
        """Map the positive scores of `primary` above 1, and the scores of `fallback` below 1."""
        primary_scores = self.primary.score(query)
        fallback_scores = self.fallback.score(query)
        return np.where(
            primary_scores > 0, 1 + primary_scores, fallback_scores / (1 + fallback_scores)
        )

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        primary_mask = self.primary.score(query)[0, item_indices] > 0
        from_primary = iter(self.primary.explain(query, item_indices[primary_mask]))
        from_fallback = iter(self.fallback.explain(query, item_indices[~primary_mask]))
        return [next(from_primary if is_primary else from_fallback) for is_primary in primary_mask]
