"""Non-personalised baseline rankers."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, ItemIndex
from recommender.engine.explanation import Explanation, ExplanationType
from reviewsite.numeric.config import ModelConfig
from reviewsite.numeric.types import FloatArray, IntArray


@dataclass(frozen=True)
class PopularityRanker:
    """Ranks items by their number of likes. Items with none follow, in id order."""

    items: ItemIndex
    like_counts: FloatArray

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        like_counts = dataset.items.scale.mark_liked(dataset.stars).sum(axis=0)
        return cls(dataset.items, like_counts.astype(float))

    def score(self, query: RankingQuery) -> FloatArray:
        return np.broadcast_to(self.like_counts + 1, query.candidate_mask.shape)

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        return [Explanation(self._get_explanation_type(index)) for index in item_indices.tolist()]

    def _get_explanation_type(self, item_index: int) -> ExplanationType:
        if self.like_counts[item_index] >= 1:
            return ExplanationType.POPULAR
        return ExplanationType.NEW_ITEM if self.items.is_new[item_index] else ExplanationType.RANDOM


@dataclass(frozen=True)
class RandomRanker:
    """Ranks items at random. The seed is the member's id, so a member's ranking is stable."""

    items: ItemIndex

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        return cls(dataset.items)

    def score(self, query: RankingQuery) -> FloatArray:
        return np.array(
            [
                1 - np.random.default_rng(member_id).random(len(self.items))
                for member_id in query.interactions.member_ids.tolist()
            ]
        )

    def explain(self, query: RankingQuery, item_indices: IntArray) -> list[Explanation]:
        return [Explanation(ExplanationType.RANDOM)] * len(item_indices)
