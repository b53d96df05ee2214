"""The baseline predictors M7 and M8."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from recommender.engine.dataset import Dataset, Interactions, ItemIndex
from reviewsite.numeric.config import ModelConfig
from reviewsite.numeric.types import FloatArray, IntArray


@dataclass(frozen=True)
class MajorityPredictor:
    """M7: the most frequent rating, to the nearest half star."""

    items: ItemIndex
    stars: float

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        ratings, counts = np.unique(_round_to_half_stars(dataset.stars.data), return_counts=True)
        return cls(dataset.items, float(ratings[counts.argmax()]) if len(ratings) else np.nan)

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        return np.full(len(member_rows), self.stars)


@dataclass(frozen=True)
class RandomPredictor:
    """M8: a uniform draw from the distinct ratings, seeded by the member's and the item's id."""

    items: ItemIndex
    distinct_ratings: FloatArray

    @classmethod
    def fit(cls, dataset: Dataset, config: ModelConfig | None = None) -> Self:
        ratings = np.unique(_round_to_half_stars(dataset.stars.data))
        return cls(dataset.items, ratings if len(ratings) else np.full(1, np.nan))

    def predict(
        self, interactions: Interactions, member_rows: IntArray, item_indices: IntArray
    ) -> FloatArray:
        member_ids = interactions.member_ids[member_rows].tolist()
        item_ids = self.items.ids[item_indices].tolist()
        return np.array(
            [
                np.random.default_rng(seed).choice(self.distinct_ratings)
                for seed in zip(member_ids, item_ids, strict=True)
            ]
        )


def _round_to_half_stars(stars: FloatArray) -> FloatArray:
    return (stars * 2).round() / 2
